//! A scratch folder to run the program in, and ways to wait for it that need no fixed time.

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub use rustix::process::Signal;

pub const SAMPLE: &str = include_str!("../../cases/sample.in");
pub const SAMPLE_ANSWER: &str = include_str!("../../cases/sample.ans");

/// Only a test that fails waits this long.
const DEADLINE: Duration = Duration::from_secs(60);

/// A maze with one route, of so many seconds.
pub fn corridor(seconds: usize) -> String {
    format!("1 {}\n{}\n", seconds + 1, ".".repeat(seconds + 1))
}

pub fn corridor_answer(seconds: usize) -> String {
    let steps = (1..=seconds).map(|at| format!("{at}s:(0,{})->(0,{at})\n", at - 1));
    let total = format!("It takes {seconds} seconds to reach the target position");
    format!("{total}, let me show you the way.\n{}FINISH\n", steps.collect::<String>())
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < DEADLINE, "the condition never held");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The program of `tests/fixtures/solution.rs`.
pub static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join("solution");
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "-Copt-level=1", "tests/fixtures/solution.rs", "-o"]).arg(&built);
    assert!(rustc.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    // Renamed into place, as another test process may be running the last one.
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution");
    fs::rename(built, &program).unwrap();
    program
});

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Empty if the file is missing.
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
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Every file with its text.
    pub fn files(&self) -> BTreeMap<String, String> {
        let entries = walkdir::WalkDir::new(self.0.path()).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|it| (it.relative_path().display().to_string(), self.read(it.path()))).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.files().into_keys().collect()
    }

    /// The program with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ignatius"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }

    /// Runs the program, and asserts its exit code.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Output {
        finish(&mut self.command(arguments), code)
    }

    /// Starts the daemon, and waits for its first pass.
    pub fn watch(&self, flags: &str) -> Running {
        let daemon = Running::start(&mut self.command(&format!("watch --format json {flags}")));
        daemon.until("ready");
        daemon
    }
}

#[track_caller]
pub fn finish(command: &mut Command, code: i32) -> Output {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{stdout}{stderr}");
    Output { stdout, stderr }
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

    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// "ok cases/x.in" for each file of a JSON report.
    pub fn results(&self) -> Vec<String> {
        self.json().iter().filter(|line| line["type"] == "file").map(gist).collect()
    }
}

/// The status of a JSON line, or else its type; then its path.
fn gist(line: &Value) -> String {
    let words = [line.get("status").unwrap_or(&line["type"]), &line["path"]];
    words.iter().filter_map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
}

/// A program that goes on running. It is killed when this is dropped.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = lines_of(child.stdout.take().unwrap());
        Self { child, lines }
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(DEADLINE).expect("a line")
    }

    /// Asserts the gist of the very next JSON line.
    #[track_caller]
    pub fn next_is(&self, expected: &str) -> Value {
        let line = serde_json::from_str(&self.line()).unwrap();
        assert_eq!(gist(&line), expected, "{line}");
        line
    }

    /// Waits for a JSON line with this gist, and gives the gists of those before it.
    #[track_caller]
    pub fn until(&self, expected: &str) -> Vec<String> {
        let gists = std::iter::repeat_with(|| gist(&serde_json::from_str(&self.line()).unwrap()));
        gists.take_while(|gist| gist != expected).collect()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn lines_of(source: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    let forward = move || {
        BufReader::new(source).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    };
    std::thread::spawn(forward);
    lines
}
