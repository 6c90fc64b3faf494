//! A scratch folder, and commands that run to their end in it.

use super::IGNATIUS;
use super::deadline::{LONGEST_COMMAND, output_within};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// These would change what the program prints or builds.
const UNWANTED_VARIABLES: [&str; 9] = [
    "IGNATIUS_LOG",
    "NO_COLOR",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "CI",
    "CFLAGS",
    "CXXFLAGS",
    "RUSTFLAGS",
    "RUST_BACKTRACE",
];

/// Whether solutions can be confined here. The program must agree with the kernel: it refuses a class
/// if they cannot, and only then.
pub static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let can_confine = has_landlock();
    let scratch = Scratch::with(&[("subs/.keep", "")]);
    let output = finish(scratch.program(IGNATIUS).args(["grade", "subs"]), 2);
    output.says(if can_confine { "there are no solutions" } else { "cannot confine" });
    can_confine
});

/// A kernel makes a set of rules only if it has Landlock.
#[cfg(target_os = "linux")]
fn has_landlock() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let is_hidden = std::env::var_os("IGNATIUS_TEST_LANDLOCK").is_some_and(|it| it == "0");
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    !is_hidden && rules.handle_access(AccessFs::Execute).and_then(Ruleset::create).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_landlock() -> bool {
    false
}

pub struct Scratch {
    folder: tempfile::TempDir,
    /// This stands in for the user's cache folder.
    pub cache: tempfile::TempDir,
}

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch =
            Self { folder: tempfile::tempdir().unwrap(), cache: tempfile::tempdir().unwrap() };
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes a file in one step, so that a daemon cannot see half of it.
    pub fn save(&self, name: &str, text: &str) {
        self.write(".staged", text);
        self.rename(".staged", name);
    }

    /// The text is empty if the file is missing.
    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).symlink_metadata().is_ok()
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        // Windows refuses for as long as the daemon is reading there.
        super::eventually(|| fs::rename(self.path(from), self.path(to)).is_ok());
    }

    /// Takes the lock on a folder as the program does, until the result is dropped.
    pub fn lock_folder(&self, name: &str) -> fs::File {
        let mut options = fs::File::options();
        options.read(true);
        let mut path = self.path(name);
        #[cfg(windows)]
        {
            use std::os::windows::fs::OpenOptionsExt;
            options.write(true).create(true).share_mode(0);
        }
        if cfg!(windows) {
            path.push(".ignatius.lock");
        }
        let lock = options.open(path).unwrap();
        lock.lock().unwrap();
        lock
    }

    /// Every file with its text, except those of git itself, and our locks and ledgers.
    pub fn files(&self) -> BTreeMap<String, String> {
        let entries = walkdir::WalkDir::new(self.folder.path()).into_iter();
        let is_shown = |name: &std::ffi::OsStr| {
            [".git", ".ignatius", ".ignatius.lock"].iter().all(|it| name != *it)
        };
        let entries = entries.filter_entry(|entry| is_shown(entry.file_name())).flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        let name =
            |entry: &walkdir::DirEntry| with_slashes(&entry.relative_path().to_string_lossy());
        files.map(|entry| (name(&entry), self.read(entry.path()))).collect()
    }

    /// Every folder that is called `.ignatius`.
    pub fn hidden_folders(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.folder.path()).into_iter().flatten();
        entries.filter(|entry| entry.file_name() == ".ignatius").map(|it| it.into_path()).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.files().into_keys().collect()
    }

    /// Some program, to be run in this folder.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).stdin(Stdio::null());
        // A program that a test kills cannot clear its own scratch folder away.
        command.env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
        command.env("XDG_CACHE_HOME", self.cache.path());
        #[cfg(target_os = "linux")]
        if let Some(version) = std::env::var_os("IGNATIUS_TEST_LANDLOCK") {
            super::imitate_landlock(&mut command, version);
        }
        for name in UNWANTED_VARIABLES {
            command.env_remove(name);
        }
        command
    }

    /// Our program with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(IGNATIUS);
        let mut words = Vec::from_iter(arguments.split_whitespace());
        // Where solutions cannot be confined, a class is refused without this.
        if words.first() == Some(&"grade") && !words.contains(&"--unconfined") && !*CAN_CONFINE {
            words.insert(1, "--unconfined");
        }
        command.args(words);
        command
    }

    /// A line for the shell, in which `"$0"` is our program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.program("bash");
        command.args(["-c", script, IGNATIUS]);
        command
    }

    /// Runs our program, and asserts its exit code.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Output {
        finish(&mut self.command(arguments), code)
    }
}

/// Runs a command, and asserts its exit code.
#[track_caller]
pub fn finish(command: &mut Command, code: i32) -> Output {
    finish_into(command, Stdio::piped(), code)
}

/// Like [`finish`], for a command whose standard output goes elsewhere.
#[track_caller]
pub fn finish_into(command: &mut Command, stdout: impl Into<Stdio>, code: i32) -> Output {
    let output = output_within(command.stdout(stdout), LONGEST_COMMAND);
    let stdout = with_slashes(&String::from_utf8(output.stdout).unwrap());
    let stderr = with_slashes(&String::from_utf8(output.stderr).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{stdout}{stderr}");
    Output { stdout, stderr }
}

/// Writes the paths of Windows as on Unix, so that one expected text serves both.
pub fn with_slashes(text: &str) -> String {
    if !cfg!(windows) {
        text.to_owned()
    } else if text.starts_with('{') {
        text.replace(r"\\", "/")
    } else {
        text.replace('\\', "/")
    }
}

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.text().contains(text), "`{text}` is not in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.text().contains(text), "`{text}` is in:\n{}", self.text());
        self
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A text such as "ok cases/x.in" for each result of a JSON report.
    pub fn results(&self) -> Vec<String> {
        self.json().iter().filter(|line| line.get("status").is_some()).map(gist).collect()
    }
}

/// The status of a JSON line, or else its type; and then its path, or for a test its case.
pub(super) fn gist(line: &Value) -> String {
    let subject = if line["type"] == "test" { "case" } else { "path" };
    let words = [line.get("status").unwrap_or(&line["type"]), &line[subject]];
    words.iter().filter_map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
}
