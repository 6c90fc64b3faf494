//! Finding compilers and other programs, as a shell would.

use super::table::{JAVA_RUNTIME, Language, Target, Tool};
use crate::console::{Diagnostic, shown};
use crate::disk;
use crate::sandbox::confinement::{installation, tools_part};
use crate::sandbox::limits::Limits;
use crate::sandbox::workspace::Workspace;
use crate::sys::process::is_executable;
use anyhow::Result;
use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const FLAGS_WITH_A_PATH: [&str; 6] = ["-I", "-L", "-include", "-isystem", "@", ""];

/// The toolchain of each language that has been needed, by the name of the language.
static FOUND: Mutex<BTreeMap<&str, Toolchain>> = Mutex::new(BTreeMap::new());

/// The tools of one language on this machine. A command holds any arguments that the user gave.
#[derive(Clone, Default)]
pub(super) struct Toolchain {
    pub compiler: Vec<OsString>,
    /// For Java: the command that starts a program.
    pub runtime: Vec<OsString>,
    pub users_flags: Vec<OsString>,
    /// What a confined build or solution must be able to read.
    pub paths: Vec<PathBuf>,
}

impl Toolchain {
    pub fn of(language: &'static Language, workspace: &Workspace) -> Result<Self> {
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if !found.contains_key(language.name) {
            found.insert(language.name, Self::find(language, workspace)?);
        }
        Ok(found[language.name].clone())
    }

    fn find(language: &Language, workspace: &Workspace) -> Result<Self> {
        let mut tools = Self::default();
        tools.compiler = tools.locate(&language.compiler, language)?;
        let places = ask_where(&tools.compiler, language, workspace)?;
        tools.paths.extend(places.iter().flat_map(|place| tools_part(place)));
        // A wrapper is slow, and needs the user's home folder, so we start the real program.
        if let ([wrapper], Some(place)) = (&mut tools.compiler[..], places.first()) {
            let inside = place.join("bin").join(language.compiler.names[0]);
            let real = find_program(place.as_ref()).or_else(|| find_program(inside.as_ref()));
            *wrapper = real.map_or(wrapper.clone(), OsString::from);
        }
        if language.target == Target::JavaClasses {
            // The runtime must be as new as the compiler, so the one beside it is the first choice.
            let beside = Path::new(&tools.compiler[0]).with_file_name("java");
            tools.runtime = match find_program(beside.as_ref()) {
                Some(java) if env::var_os(JAVA_RUNTIME.variable).is_none() => vec![java.into()],
                _ => tools.locate(&JAVA_RUNTIME, language)?,
            };
        }
        let linker = (language.target == Target::Rust).then(|| OsString::from("cc"));
        let words = tools.compiler.iter().chain(&tools.runtime).chain(&linker);
        for program in words.filter_map(|word| find_program(word)) {
            tools.paths.extend(installation(&program));
        }
        let flags = language.flag_variables.iter().flat_map(|variable| tools.words_in(variable));
        tools.users_flags = flags.collect();
        Ok(tools)
    }

    /// The command for a tool: what its variable says, or else the first of its names on PATH.
    fn locate(&mut self, tool: &Tool, language: &Language) -> Result<Vec<OsString>> {
        let chosen = env::var_os(tool.variable).unwrap_or_default();
        // The variable holds a command such as `ccache g++`, or a path that may have spaces in it.
        let mut command = self.words_in(tool.variable);
        if find_program(&chosen).is_some() {
            command = vec![chosen];
        }
        let mut program = tool.names.iter().find_map(|name| find_program(name.as_ref()));
        let mut wanted = format!("{} needs {}", language.name, tool.names[0]);
        if !command.is_empty() {
            let name = command.remove(0);
            program = find_program(&name);
            wanted = format!("{} names {}", tool.variable, shown(&name));
        }
        let error = Diagnostic::new(format!("{wanted}, which was not found"));
        command.insert(0, program.ok_or(error.with_hint(tool.remedy()))?.into());
        Ok(command)
    }

    /// The words of a variable. No shell is involved, so quotes have no meaning. A word such as
    /// `-Iinclude` gets its path in full, as a compiler runs in a scratch folder.
    fn words_in(&mut self, variable: &str) -> Vec<OsString> {
        let text = env::var_os(variable).unwrap_or_default();
        let mut words = Vec::new();
        for word in text.to_string_lossy().split_whitespace() {
            let mut endings = FLAGS_WITH_A_PATH.iter().filter_map(|flag| word.strip_prefix(flag));
            let path = endings.find(|it| Path::new(it).exists()).unwrap_or_default();
            let mut full_word = OsString::from(&word[..word.len() - path.len()]);
            // This fails for the empty path of a word that names none.
            if let Ok(full_path) = std::path::absolute(path) {
                full_word.push(&full_path);
                self.paths.push(full_path);
            }
            words.push(full_word);
        }
        words
    }
}

/// The paths that the compiler prints for the query of its language. A broken compiler prints none,
/// and its first build tells why.
///
/// A version manager chooses by the files in the user's folder, which may be a student's. So the
/// program that answers may be that student's own.
fn ask_where(
    compiler: &[OsString],
    language: &Language,
    workspace: &Workspace,
) -> Result<Vec<PathBuf>> {
    if language.query.is_empty() {
        return Ok(Vec::new());
    }
    let mut command = compiler.to_vec();
    command.extend(language.query.iter().map(OsString::from));
    let scratch = workspace.new_folder()?;
    // rustup would try to download the version that a project names.
    let folder = if language.target == Target::Rust { &scratch.path } else { Path::new(".") };
    let program = workspace.query(command, folder, &scratch.path);
    let Ok(run) = workspace.launch(&program, Limits::for_compiler(), None)? else {
        return Ok(Vec::new());
    };
    let mut places = Vec::from_iter(run.output.text.lines().map(PathBuf::from));
    if let Some((_, rest)) = run.stderr.split_once("java.home = ") {
        let home = rest.lines().next().unwrap_or_default();
        // Java 8 names the runtime inside its JDK.
        places.push(home.strip_suffix("jre").unwrap_or(home).into());
    }
    // An answer must not open just any file or folder to the solutions.
    let is_installation = |place: &Path| is_executable(place) || place.join("bin").is_dir();
    places.retain(|place| place.is_absolute() && is_installation(place));
    Ok(places)
}

/// The installations that a confined `solution` needs: those of its language, or for a script that
/// of its interpreter.
pub fn tools_of(solution: &Path, workspace: &Workspace) -> Vec<PathBuf> {
    if let Some(language) = Language::of(solution) {
        return Toolchain::of(language, workspace).map(|it| it.paths).unwrap_or_default();
    }
    let start = disk::read_start(solution, 256).ok().flatten().unwrap_or_default();
    let text = String::from_utf8_lossy(&start);
    let shebang = text.lines().next().and_then(|line| line.strip_prefix("#!"));
    let words = shebang.unwrap_or_default().split_whitespace();
    // The script chooses these words, so only a program on the user's own PATH counts.
    let names = words.filter_map(|word| Path::new(word).file_name());
    let interpreter = names.filter(|name| *name != "env").find_map(find_program);
    interpreter.map(|program| installation(&program)).unwrap_or_default()
}

/// The full path of the program that a command would start: `name` itself if it has a folder in it,
/// and else the first of that name on PATH. On Windows, `.exe` may be left out.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}
