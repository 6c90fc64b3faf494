//! Finding compilers and other programs, as a shell would.

use super::table::{JAVA_RUNTIME, Language, Target, Tool};
use crate::console::{Diagnostic, shown};
use crate::disk;
use crate::sandbox::confinement::{installation, tools_part};
use crate::sandbox::limits::Limits;
use crate::sandbox::workspace::Workspace;
use crate::sys::process::is_executable;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The toolchain of each language that has been needed, by the name of the language.
static FOUND: Mutex<BTreeMap<&str, Toolchain>> = Mutex::new(BTreeMap::new());

/// The tools of one language on this machine.
#[derive(Clone)]
pub(super) struct Toolchain {
    /// The program, with any arguments that the user gave with it.
    pub compiler: Vec<OsString>,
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
        let mut compiler = locate(&language.compiler, language)?;
        let places = ask_where(&compiler, language, workspace)?;
        // A wrapper is slow, and needs the user's home folder, so we start the real program.
        if let ([wrapper], Some(place)) = (&mut compiler[..], places.first()) {
            let inside = place.join("bin").join(language.compiler.names[0]);
            let real = find_program(place.as_ref()).or_else(|| find_program(inside.as_ref()));
            *wrapper = real.map_or(wrapper.clone(), OsString::from);
        }
        let mut paths = Vec::from_iter(places.iter().flat_map(|place| tools_part(place)));
        let mut words = compiler.clone();
        match language.target {
            Target::JavaClasses => {
                words.extend(locate(&JAVA_RUNTIME, language).unwrap_or_default())
            }
            // This is its linker.
            Target::Rust => words.push("cc".into()),
            Target::C | Target::Python => {}
        }
        for program in words.iter().filter_map(|word| find_program(word)) {
            paths.extend(installation(&program));
        }
        for variable in language.flag_variables.iter().chain([&language.compiler.variable]) {
            paths.extend(words_in(variable).iter().filter_map(|word| Some(path_in(word)?.path)));
        }
        Ok(Self { compiler, paths })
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

/// The command for a tool: what its variable says, or else the first of its names on PATH.
pub(super) fn locate(tool: &Tool, language: &Language) -> Result<Vec<OsString>> {
    let hint =
        format!("install {}, or name another in the variable {}", tool.install, tool.variable);
    let chosen = env::var_os(tool.variable).unwrap_or_default();
    // The variable holds a path, which may have spaces in it, or a command such as `ccache g++`.
    let mut command =
        if find_program(&chosen).is_some() { vec![chosen] } else { flags_in(tool.variable) };
    if let Some(name) = command.first_mut() {
        let message = format!("{} names {}, which was not found", tool.variable, shown(&*name));
        *name = find_program(name).ok_or_else(|| Diagnostic::new(message).with_hint(hint))?.into();
        return Ok(command);
    }
    match tool.names.iter().find_map(|name| find_program(name.as_ref())) {
        Some(program) => Ok(vec![program.into()]),
        None => bail!(
            Diagnostic::new(format!(
                "{} needs {}, which was not found",
                language.name, tool.names[0]
            ))
            .with_hint(hint)
        ),
    }
}

/// The words of a variable. No shell is involved, so quotes have no meaning.
fn words_in(variable: &str) -> Vec<String> {
    let text = env::var_os(variable).unwrap_or_default();
    text.to_string_lossy().split_whitespace().map(str::to_owned).collect()
}

/// The words of a variable, with their paths in full, as a compiler runs in a scratch folder.
pub(super) fn flags_in(variable: &str) -> Vec<OsString> {
    let with_full_path = |word: String| {
        let Some(PathFlag { flag, path }) = path_in(&word) else { return word.into() };
        [flag.as_ref(), path.as_os_str()].join(OsStr::new(""))
    };
    words_in(variable).into_iter().map(with_full_path).collect()
}

/// A word such as `-Iinclude`, which names something that exists.
struct PathFlag {
    flag: &'static str,
    path: PathBuf,
}

fn path_in(word: &str) -> Option<PathFlag> {
    for flag in ["-I", "-L", "-include", "-isystem", "@", ""] {
        if let Some(path) = word.strip_prefix(flag).filter(|path| Path::new(path).exists()) {
            return Some(PathFlag { flag, path: std::path::absolute(path).ok()? });
        }
    }
    None
}

/// The full path of the program that a command would start: `name` itself if it has a folder in it,
/// and else the first of that name on PATH. On Windows, `.exe` may be left out.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}
