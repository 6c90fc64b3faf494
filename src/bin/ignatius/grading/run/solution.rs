//! A solution that is ready to run, with its limits.

use crate::console::{Diagnostic, pasteable, shown};
use crate::disk::is_absent;
use crate::grading::compile::java::{LARGE_STACK, PLAIN_STACK};
use crate::grading::compile::{
    Built, CompileError, Compiler, EXECUTABLE_LIMITS, Language, Project, Target, build,
    check_tools, find_program, known_extensions, tools_of,
};
use crate::grading::limits::GivenLimits;
use crate::grading::suite::input::TestInput;
use crate::sandbox::confinement;
use crate::sandbox::launcher::{OutputCheck, Program, Run, StartError, Surroundings};
use crate::sandbox::limits::Limits;
use crate::sandbox::workspace::{Folder, Workspace};
use crate::sys::process::{HAS_SANITIZER, is_executable};
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Java needs memory beyond its heap. Past this much more, it is a runaway all the same.
const BEYOND_THE_HEAP: u64 = 512 << 20;

pub struct Solution<'a> {
    /// The file or the program, as the user named it.
    pub name: PathBuf,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
    /// These stand under its result line.
    pub compiler_warnings: String,
    /// For Java: whether it has overflowed the stack that a JVM has by default.
    pub needs_large_stack: bool,
    pub limits: Limits,
    /// The limit as the user knows it. For Java, it is the limit on the heap.
    pub memory_limit: Option<u64>,
    pub workspace: &'a Workspace,
    command: Vec<OsString>,
    /// What it needs to read when it is confined: its tools, and its own build.
    needs: Vec<PathBuf>,
    built: Option<Built>,
    /// The folder of the build. A ready command has none.
    folder: Option<Folder>,
}

impl<'a> Solution<'a> {
    /// The `command` if that has any word. It runs in the user's folder. Else the source or
    /// executable at `path`, which runs in a scratch folder. The error is a [`CompileError`] if the
    /// source is at fault.
    pub fn new(
        path: &Path,
        command: &[OsString],
        project: &Project,
        given: GivenLimits,
        workspace: &'a Workspace,
    ) -> Result<Self> {
        let mut solution = Self {
            name: command.first().map_or(path, Path::new).to_owned(),
            notes: Vec::new(),
            compiler_warnings: String::new(),
            needs_large_stack: false,
            limits: given.for_command(),
            memory_limit: given.memory_limit,
            workspace,
            command: command.to_vec(),
            needs: Vec::new(),
            built: None,
            folder: None,
        };
        if command.is_empty() {
            solution.prepare(path, project, given)?;
        }
        Ok(solution)
    }

    /// Builds the file at `path` if it is a source, and sets the limits of a judge.
    fn prepare(&mut self, path: &Path, project: &Project, given: GivenLimits) -> Result<()> {
        let workspace = self.workspace;
        let language = Language::of(path);
        let usual = language.map_or(EXECUTABLE_LIMITS, |language| language.limits);
        let memory = *self.memory_limit.get_or_insert(usual.memory_bytes);
        let folder = self.folder.insert(workspace.new_folder()?);
        if let Some(language) = language {
            let mut compiler = Compiler::new(language, workspace, &folder.path)?;
            let result = build(&mut compiler, path, project.clone(), memory);
            if result.as_ref().is_err_and(|error| error.is::<CompileError>()) {
                check_tools(language, workspace, memory)?;
            }
            let built = self.built.insert(result?);
            self.command = built.command.clone();
            self.notes = built.source.notes.clone();
            self.compiler_warnings = built.warnings.clone();
        } else {
            self.command = vec![executable(path)?.into()];
        }
        if workspace.is_filtered && confinement::is_32_bit(self.command[0].as_ref()) {
            let message = format!("{} is a 32-bit program, which cannot be confined", shown(path));
            let hint = "build it for 64 bits, or give --unconfined for code that you trust";
            bail!(Diagnostic::new(message).with_hint(hint));
        }
        self.needs = tools_of(path, workspace);
        self.needs.extend([folder.path.clone(), PathBuf::from(&self.command[0])]);
        let memory = if self.is_java() { memory + BEYOND_THE_HEAP } else { memory };
        self.limits = Limits::as_on_a_judge(given.time_limit.unwrap_or(usual.cpu_time), memory);
        self.limits.children = workspace.is_confined.then_some(confinement::MOST_CHILDREN);
        Ok(())
    }

    pub fn is_java(&self) -> bool {
        self.built.as_ref().is_some_and(|built| built.language.target == Target::JavaClasses)
    }

    /// Adds a note about HDU, unless it has that one already, or HDU lacks its language.
    pub fn note(&mut self, note: &str) {
        let is_on_hdu = self.built.as_ref().is_none_or(|built| built.language.is_on_hdu());
        if is_on_hdu && !self.notes.iter().any(|earlier| earlier == note) {
            self.notes.push(note.to_owned());
        }
    }

    /// The command that grades it with a sanitizer, if its language has one and it is not in use.
    pub fn sanitizer_command(&self) -> Option<String> {
        let language = self.built.as_ref()?.language;
        let variable = if language.is_c() { "CFLAGS" } else { "CXXFLAGS" };
        let flags = std::env::var(variable).unwrap_or_default();
        if language.target != Target::C || !HAS_SANITIZER || flags.contains("-fsanitize=address") {
            return None;
        }
        let name = pasteable(&self.name);
        Some(format!(
            "{variable}='-g -fsanitize=address' ignatius grade {name} --memory-limit 1GiB"
        ))
    }

    /// Fails if the machine cannot run any program in its language.
    pub fn check_tools(&self) -> Result<()> {
        let Some(built) = &self.built else { return Ok(()) };
        check_tools(built.language, self.workspace, self.memory_limit.unwrap_or_default())
    }

    /// Runs it once. An error means that it cannot be run at all.
    pub fn run(&self, input: &TestInput, limits: Limits) -> Result<Run> {
        self.run_as(self.command.clone(), input, limits)
    }

    /// For Java: runs it once with the stack that a JVM has by default.
    pub fn run_with_plain_stack(&self, input: &TestInput) -> Result<Run> {
        let plain =
            |word: &OsString| if word == LARGE_STACK { PLAIN_STACK.into() } else { word.clone() };
        self.run_as(self.command.iter().map(plain).collect(), input, self.limits)
    }

    fn run_as(&self, command: Vec<OsString>, input: &TestInput, limits: Limits) -> Result<Run> {
        let folder = self.folder.as_ref().map(|_| self.workspace.new_folder()).transpose()?;
        // A program that reads `/dev/stdin` opens its input anew.
        let needs = [&self.needs[..], &[input.path.to_path_buf()]].concat();
        let program = match &folder {
            Some(folder) => self.workspace.solution(command, &folder.path, &needs),
            None => Program { command, surroundings: Surroundings::Inherited, access: None },
        };
        let check = OutputCheck {
            input: input.path.as_os_str().into(),
            output_limit: input.output_limit(),
        };
        let mut run = self
            .workspace
            .launch(&program, limits, Some(check))?
            .map_err(|error| self.cannot_start(&error))?;
        if let Some(built) = &self.built {
            run.stderr = built.source.in_users_terms(&run.stderr);
        }
        Ok(run)
    }

    fn cannot_start(&self, error: &StartError) -> Diagnostic {
        let path = &self.name;
        let is_command = self.folder.is_none();
        let mut hint = if error.is_denied && self.built.is_some() {
            let folder = shown(std::env::temp_dir());
            format!(
                "the temporary folder {folder} is probably mounted noexec; name another in TMPDIR"
            )
        } else if error.is_denied && is_executable(path) {
            "is its folder mounted noexec?".to_owned()
        } else if !is_command {
            "is it a program for this system?".to_owned()
        } else if Language::of(path).is_some() {
            format!("this is a source; to build and judge it: ignatius grade {}", pasteable(path))
        } else if !path.is_file() {
            "build it first; no shell is used, so give the program and its arguments as separate words".to_owned()
        } else if error.is_not_found && path.iter().count() == 1 {
            let here = pasteable(Path::new(".").join(path));
            format!("a program in this folder needs its path: {here}")
        } else {
            "compile it first, or name its interpreter, as in `python3 sol.py`".to_owned()
        };
        if error.is_denied && self.workspace.is_confined {
            hint += "; if it needs a tool that a confined solution cannot read, give --unconfined";
        }
        Diagnostic::new(format!("cannot start {}: {error}", shown(path))).with_hint(hint)
    }
}

/// The full path of an executable, because it will run in another folder.
fn executable(path: &Path) -> Result<PathBuf> {
    if let Some(program) = find_program(Path::new(".").join(path).as_os_str())
        && is_executable(&program)
    {
        return Ok(program);
    }
    if is_absent(path) {
        let mut error = Diagnostic::new(format!("{} does not exist", shown(path)));
        let hint = "if this is a word of a command, put --exec before that command";
        error.hint = Language::of(path).is_none().then(|| hint.to_owned());
        bail!(error);
    }
    let message = format!("{} is neither a source nor an executable", shown(path));
    let endings = known_extensions();
    let hint =
        format!("sources end in {endings}; for another language: ignatius grade --exec COMMAND");
    bail!(Diagnostic::new(message).with_hint(hint))
}
