//! Running a language's tools in the folder of a build, and reading what they say.

use super::source::Source;
use super::table::{Dialect, Language};
use super::tools::Toolchain;
use crate::console::{Diagnostic, excerpt, shown};
use crate::sandbox::launcher::{Ending, Program, Run};
use crate::sandbox::limits::Limits;
use crate::sandbox::workspace::Workspace;
use crate::sys::shell::quote;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::Path;

/// The source does not build.
#[derive(Debug, thiserror::Error)]
#[error("{diagnostic}")]
pub struct CompileError {
    pub diagnostic: Diagnostic,
    /// Whether the compiler has found no entry point in it.
    pub lacks_main: bool,
}

impl CompileError {
    pub(super) fn new(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, lacks_main: false }
    }

    pub(super) fn no_main() -> Self {
        Self { diagnostic: Diagnostic::new("has no `main`"), lacks_main: true }
    }
}

pub struct Compiler<'a> {
    pub language: &'static Language,
    /// The way in which it builds now. That is the current one at first.
    pub(super) dialect: &'static Dialect,
    pub(super) tools: Toolchain,
    pub workspace: &'a Workspace,
    pub folder: &'a Path,
}

impl<'a> Compiler<'a> {
    pub fn new(
        language: &'static Language,
        workspace: &'a Workspace,
        folder: &'a Path,
    ) -> Result<Self> {
        let tools = Toolchain::of(language, workspace)?;
        Ok(Self { language, dialect: &language.dialects[0], tools, workspace, folder })
    }

    /// Runs it with our flags, the user's, and then these arguments.
    pub fn compile(&self, arguments: &[String]) -> Result<Run> {
        let mut command = self.tools.compiler.clone();
        command.extend(self.language.flags.iter().chain(self.dialect.flags).map(OsString::from));
        command.extend(self.tools.users_flags.clone());
        command.extend(arguments.iter().map(OsString::from));
        self.run(command)
    }

    /// What it prints for a flag such as `--version`.
    pub fn ask(&self, flag: &str) -> Result<String> {
        Ok(self.run([&self.tools.compiler[..], &[flag.into()]].concat())?.output.text)
    }

    /// Runs one of its tools. It is the source's fault if that passes a limit.
    pub fn run(&self, command: Vec<OsString>) -> Result<Run> {
        let program = self.workspace.compiler(command, self.folder, &self.tools.paths);
        let run = start(&program, self.workspace)?;
        let message = match run.ending {
            Ending::Success | Ending::Failure { .. } => return Ok(run),
            Ending::MemoryLimit => "makes the compiler need more than 2 GiB of memory",
            Ending::OutputLimit => "makes the compiler write more than 1 GiB",
            Ending::ProcessLimit => "makes the compiler start too many processes",
            Ending::CpuTimeLimit | Ending::WallTimeLimit => "takes too long to compile",
        };
        bail!(CompileError::new(Diagnostic::new(message)))
    }
}

pub fn start(program: &Program, workspace: &Workspace) -> Result<Run> {
    let command = &program.command;
    log::debug!("run: {}", Vec::from_iter(command.iter().map(|word| quote(word))).join(" "));
    workspace
        .launch(program, Limits::for_compiler(), None)?
        .with_context(|| format!("cannot start {}", shown(&command[0])))
}

pub fn executable_name() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

/// Compilers indent the lines that they quote from a source.
pub fn is_message(line: &str) -> bool {
    // `cc1` warns of our own flags, which not every version of GCC knows for C.
    !line.starts_with([' ', '\t']) && !line.starts_with("cc1: warning")
}

pub fn is_error(line: &str) -> bool {
    let signs = ["error:", "Error:", "error[", "undefined reference"];
    is_message(line) && signs.iter().any(|sign| line.contains(sign))
}

/// A compiler's lines from the first that `is_wanted`. That is asked before the user's path is put
/// in, as a path may hold any word.
pub fn messages_from(run: &Run, source: &Source, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let lines = run.stderr.lines().chain(run.output.text.lines());
    let wanted = lines.skip_while(|line| !is_wanted(line)).filter(|line| !line.trim().is_empty());
    wanted.map(|line| source.in_users_terms(line)).collect()
}

pub fn errors(run: &Run, source: &Source) -> Diagnostic {
    let mut detail = excerpt::quoted(&messages_from(run, source, is_error));
    let message = match detail.first() {
        Some(line) => format!("does not compile: {}", line.trim_start_matches("| ")),
        None => "does not compile".to_owned(),
    };
    // Python names the error last.
    if detail.len() <= 1 {
        detail = excerpt::of_stderr(&messages_from(run, source, |_| true).join("\n"));
    }
    Diagnostic { detail, ..Diagnostic::new(message) }
}
