//! A solution that is ready to run, with its limits.

use super::input::Input;
use super::language::{
    Build, Built, EXECUTABLE_LIMITS, Language, build, find_program, known_extensions,
};
use super::launcher::{Check, Program, StartError, launch};
use super::limits::{LimitFlags, Limits};
use super::verdict::Verdict;
use super::workspace::Workspace;
use crate::diagnostic::Diagnostic;
use crate::disk::is_absent;
use crate::outcome::Status;
use crate::quote::{pasteable, shown};
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Java needs memory beyond its heap. Past this much more, it is a runaway all the same.
const BEYOND_THE_HEAP: u64 = 512 << 20;

pub struct Solution {
    /// The file or the program, as the user named it.
    name: PathBuf,
    program: Program,
    limits: Limits,
    /// The limit as the user knows it. For Java, it is the limit on the heap.
    memory_limit: Option<u64>,
    built: Option<Built>,
    /// It is built and run here. The folder goes when the solution is dropped.
    folder: Option<TempDir>,
}

pub enum Prepared {
    Ready(Box<Solution>),
    CompileError(Diagnostic),
}

impl Solution {
    /// A ready command, which runs in the user's folder.
    pub fn of_command(command: &[OsString], flags: LimitFlags) -> Self {
        Self {
            name: command.first().map(PathBuf::from).unwrap_or_default(),
            program: Program { command: command.to_vec(), ..Program::default() },
            limits: Limits::for_command(flags),
            memory_limit: flags.memory_limit,
            built: None,
            folder: None,
        }
    }

    /// A source or an executable, which runs in a scratch folder under a judge's limits.
    /// `crowding` is how many solutions share each core.
    pub fn of_file(
        path: &Path,
        flags: LimitFlags,
        crowding: u32,
        workspace: &Workspace,
    ) -> Result<Prepared> {
        let language = Language::of(path);
        let usual = language.map_or(EXECUTABLE_LIMITS, |language| language.limits);
        let memory_limit = flags.memory_limit.unwrap_or(usual.memory_bytes);
        let folder = workspace.new_folder()?;
        let built = match language {
            None => None,
            Some(language) => match build(path, language, folder.path(), memory_limit, crowding)? {
                Build::Done(built) => Some(built),
                Build::Failed(diagnostic) => return Ok(Prepared::CompileError(diagnostic)),
            },
        };
        let command = match &built {
            Some(built) => built.command.clone(),
            None => vec![executable(path)?.into()],
        };
        let has_heap_limit = built.as_ref().is_some_and(|built| built.has_heap_limit);
        let memory_bytes =
            if has_heap_limit { memory_limit + BEYOND_THE_HEAP } else { memory_limit };
        let scratch = Some(OsString::from(folder.path()));
        Ok(Prepared::Ready(Box::new(Self {
            name: path.to_owned(),
            program: Program { command, folder: scratch.clone(), temporary_folder: scratch },
            limits: Limits::as_on_a_judge(
                flags.time_limit.unwrap_or(usual.cpu_time),
                memory_bytes,
                crowding,
            ),
            memory_limit: Some(memory_limit),
            built,
            folder: Some(folder),
        })))
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The compiler's warnings, as lines to show.
    pub fn compiler_warnings(&self) -> &[String] {
        self.built.as_ref().map_or(&[], |built| &built.warnings)
    }

    /// A warning that only an older dialect of its language would build it.
    pub fn dialect_warning(&self) -> Option<String> {
        let dialect = self.built.as_ref()?.older_dialect?;
        Some(format!(
            "today's compilers refuse this, so it was built as older ones would, as {dialect}"
        ))
    }

    /// Runs it once. An error means that it cannot be run at all.
    pub fn judge(&self, input: &Input) -> Result<Verdict> {
        self.judge_under(self.limits, input)
    }

    pub fn judge_under(&self, limits: Limits, input: &Input) -> Result<Verdict> {
        let check = Check { input: input.path().into(), output_limit: input.output_limit() };
        let mut run = launch(&self.program, limits, Some(check))?
            .map_err(|error| self.cannot_start(&error))?;
        if let Some(built) = &self.built {
            run.stderr =
                run.stderr.replace(&*built.copy.to_string_lossy(), &self.name.to_string_lossy());
        }
        let mut verdict = Verdict::of(run, input, limits, self.memory_limit);
        let lacks_a_return = self.built.as_ref().is_some_and(|built| built.lacks_a_return);
        if let Some(diagnostic) = &mut verdict.diagnostic
            && lacks_a_return
            && verdict.status != Status::WrongAnswer
        {
            diagnostic.hint = Some(
                "a function lacks its `return`, and with -O2 the program then runs wild".to_owned(),
            );
        }
        Ok(verdict)
    }

    fn cannot_start(&self, error: &StartError) -> Diagnostic {
        let path = &self.name;
        let is_command = self.folder.is_none();
        let hint = if !is_command {
            "is it a program for this system?".to_owned()
        } else if Language::of(path).is_some() {
            format!("this is a source; to build and judge it: ignatius grade {}", pasteable(path))
        } else if !path.is_file() {
            "build it first; no shell is used, so give the program and its arguments as separate words".to_owned()
        } else if error.is_not_found && path.iter().count() == 1 {
            format!(
                "a program in this folder needs its path: {}",
                pasteable(Path::new(".").join(path))
            )
        } else {
            "compile it first, or name its interpreter, as in: -- python3 sol.py".to_owned()
        };
        Diagnostic::new(format!("cannot start {}: {error}", shown(path))).with_hint(hint)
    }
}

/// The full path of an executable, because it will run in another folder.
fn executable(path: &Path) -> Result<PathBuf> {
    if let Some(program) = find_program(Path::new(".").join(path).as_os_str()) {
        return Ok(program);
    }
    if is_absent(path) {
        bail!("{} does not exist", shown(path));
    }
    let message = format!("{} is neither a source nor an executable", shown(path));
    let hint = format!(
        "sources end in {}; for another language: ignatius judge -- COMMAND",
        known_extensions()
    );
    bail!(Diagnostic::new(message).with_hint(hint))
}
