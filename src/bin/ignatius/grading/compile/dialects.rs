//! Building a program: first as a current compiler does, and then as older ones would.

use super::compiler::{CompileError, Compiler, errors, executable_name};
use super::compiler::{is_error, is_message, messages_from, start};
use super::source::{Project, Source};
use super::table::{Dialect, Language, Target};
use super::{c, java, python, rust, text};
use crate::console::{Diagnostic, clipped, excerpt, shown};
use crate::disk::{folder_of, real_path};
use crate::sandbox::confinement;
use crate::sandbox::launcher::Run;
use crate::sandbox::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The message about a source in which the compiler finds no entry point.
pub const NO_MAIN: &str = "has no `main`";

const HINT_FOR_A_LOOSE_PROGRAM: &str = "it lies loose among other programs, so no other source is \
    linked with it; if it needs one, give it a folder of its own with its parts";

/// The languages whose tools have been seen to work.
static PROVEN: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// A source that has compiled, with the command that runs it.
pub struct Built {
    pub source: Source,
    pub command: Vec<OsString>,
    /// For Java: the command with the stack that a JVM has by default.
    pub plain_command: Option<Vec<OsString>>,
    /// The compiler's warnings, as lines to show.
    pub warnings: Vec<String>,
}

/// Fails unless a trivial program in this language can be built and run. If it cannot, no failure
/// of a solution says anything about that solution.
pub fn check_tools(language: &'static Language, workspace: &Workspace, heap: u64) -> Result<()> {
    let mut proven = PROVEN.lock().unwrap_or_else(PoisonError::into_inner);
    if proven.contains(&language.name) {
        return Ok(());
    }
    let folder = workspace.new_folder()?;
    let compiler = Compiler::new(language, workspace, &folder.path)?;
    let name = Path::new("trivial").with_extension(language.extensions[0]);
    let project = Project { top: real_path(Path::new(".")), ..Project::default() };
    let text = language.trivial_program.to_owned();
    let tried = build(&compiler, text, &name, project, heap).and_then(|built| {
        let run_folder = workspace.new_folder()?;
        start(&workspace.solution(built.command, &run_folder.path, &compiler.needs), workspace)
    });
    let cause = match tried {
        Ok(run) if run.has_succeeded() && run.output.text.trim() == "ok" => {
            proven.push(language.name);
            return Ok(());
        }
        Ok(run) => Diagnostic {
            detail: excerpt::of_stderr(&format!("{}{}", run.output.text, run.stderr)),
            ..Diagnostic::new("does not run")
        },
        Err(error) => error.downcast().map_or_else(Diagnostic::from, |CompileError(cause)| cause),
    };
    let program = shown(&compiler.command[0]);
    let tool = &language.compiler;
    let mut hint = format!(
        "this is not the solution's fault: check your flags, install {}, or name another in the variable {}",
        tool.install, tool.variable
    );
    if workspace.is_confined {
        hint += "; if it fails only because it is confined, give --unconfined";
    }
    bail!(Diagnostic {
        message: format!("with {program}, even a trivial program fails: {}", cause.message),
        hint: Some(hint),
        ..cause
    })
}

/// Builds the program that has this `text`, and that the user knows as `path`.
pub fn build(
    compiler: &Compiler<'_>,
    text: String,
    path: &Path,
    project: Project,
    heap: u64,
) -> Result<Built> {
    let Compiler { language, folder, .. } = *compiler;
    let home = real_path(folder_of(path));
    // No part is likely to have this name.
    let mut stem = "ignatius-source";
    if language.target == Target::JavaClasses {
        let is_taken = project.parts.contains(&home.join("Main.java"));
        stem = java::public_class(&text).unwrap_or(if is_taken { stem } else { "Main" });
    }
    let place = home.join(format!("{stem}.{}", language.extensions[0]));
    let path = path.to_owned();
    let folder = folder.to_owned();
    let mut source = Source {
        language,
        path,
        home,
        text,
        project,
        folder,
        copy: String::new(),
        notes: Vec::new(),
    };
    source.copy = source.copy_of(&place);
    if language.target != Target::C {
        source.copy_parts();
    }
    source.write(&source.copy, &source.text)?;

    let mut dialects = Vec::from_iter(language.dialects);
    let mut plain_command = None;
    let mut command = vec![source.folder.join(executable_name()).into()];
    let run;
    match language.target {
        Target::C => {
            let mut build = c::Build::new(compiler, &mut source)?;
            run = try_dialects(compiler, &dialects, &mut source, |it, to| build.attempt(it, to))?;
        }
        Target::JavaClasses => {
            let attempt = |it: &Dialect, to: &mut Source| java::attempt(compiler, it, to);
            run = try_dialects(compiler, &dialects, &mut source, attempt)?;
            let class =
                java::main_class(&mut source).ok_or(CompileError(Diagnostic::new(NO_MAIN)))?;
            plain_command = Some(java::command(compiler, &class, heap, java::PLAIN_STACK)?);
            command = java::command(compiler, &class, heap, java::LARGE_STACK)?;
        }
        Target::Python => {
            let check = |it: &Dialect, to: &mut Source| {
                compiler.compile(it, std::slice::from_ref(&to.copy))
            };
            run = try_dialects(compiler, &dialects, &mut source, check)?;
            command = python::command(compiler, &source)?;
        }
        Target::Rust => {
            let manifest = rust::Manifest::of(&source);
            let edition = manifest.get("package", "edition").unwrap_or_default();
            dialects.sort_by_key(|dialect| !dialect.name.contains(edition));
            let attempt = |it: &Dialect, to: &mut Source| manifest.attempt(compiler, it, to);
            run = try_dialects(compiler, &dialects, &mut source, attempt)?;
        }
    }
    ensure!(Path::new(&command[0]).exists(), CompileError(Diagnostic::new("gives no executable")));
    let is_warning = |line: &str| is_message(line) && line.contains("warning:");
    let warnings = excerpt::quoted(&messages_from(&run, &source, is_warning));
    Ok(Built { source, command, plain_command, warnings })
}

/// Gives the run of the first `attempt` that builds the source soundly.
fn try_dialects(
    compiler: &Compiler<'_>,
    dialects: &[&Dialect],
    source: &mut Source,
    mut attempt: impl FnMut(&Dialect, &mut Source) -> Result<Run>,
) -> Result<Run> {
    let [current, older @ ..] = dialects else { bail!("there is no dialect") };
    let first = attempt(current, source)?;
    let objection = if first.has_succeeded() {
        let Some(risk) = risk_in(&first, source) else { return Ok(first) };
        risk
    } else {
        format!("with a current compiler it {}", errors(&first, source).message)
    };
    let mut failures = Vec::new();
    for dialect in older {
        let run = attempt(dialect, source)?;
        if run.has_succeeded() {
            source.notes.push(format!("built as {}; {objection}", dialect.name));
            return Ok(run);
        }
        failures.push(run);
    }
    if first.has_succeeded() {
        source.notes.push(objection);
        return attempt(current, source);
    }
    ensure!(!c::lacks_main(&first), CompileError(Diagnostic::new(NO_MAIN)));
    // What the most lenient build still refuses is surely wrong. An error that lies in our own
    // files would only confuse.
    failures.retain(|run| !errors(run, source).message.contains("ignatius-wrapper"));
    let count_errors = |run: &&Run| run.stderr.lines().filter(|it| is_error(it)).count();
    let run = failures.iter().min_by_key(count_errors).unwrap_or(&first);
    let mut error = errors(run, source);
    let mut includes = source.text.lines().filter_map(text::included);
    let is_cpp = source.text.contains("namespace std") || includes.any(|it| !it.contains('.'));
    if source.language.is_c() && is_cpp {
        error = error.with_hint("this looks like C++, and a .c file is built as C: name it .cpp");
    } else if source.project.loose_parts.is_some() && c::lacks_a_name(run) {
        error = error.with_hint(HINT_FOR_A_LOOSE_PROGRAM);
    } else if compiler.workspace.is_confined && confinement::hint_for(&first.stderr).is_some() {
        error = error.with_hint(confinement::HINT);
    }
    bail!(CompileError(error))
}

/// What a build warns of that an older compiler would have let work.
fn risk_in(run: &Run, source: &Source) -> Option<String> {
    let risk = source.language.risk.as_ref()?;
    let line = run.stderr.lines().find(|line| line.contains(risk.warning))?;
    let line = clipped(&source.in_users_terms(line));
    Some(format!("{}, so with a current compiler it may crash or never end: {line}", risk.meaning))
}
