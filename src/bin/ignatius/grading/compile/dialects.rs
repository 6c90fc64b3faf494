//! Building a program: first as a current compiler does, and then as older ones would.

use super::compiler::{CompileError, Compiler, errors, executable_name};
use super::compiler::{is_error, is_message, messages_from, start};
use super::source::{Project, Source};
use super::table::{Dialect, Era, Language, Target};
use super::{c, hdu, java, link, python, rust, text};
use crate::console::{Diagnostic, clipped, excerpt, shown};
use crate::disk::{folder_of, real_path};
use crate::sandbox::confinement;
use crate::sandbox::launcher::Run;
use crate::sandbox::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The languages whose tools have been seen to work.
static PROVEN: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// A source that has compiled, with the command that runs it.
pub struct Built {
    pub language: &'static Language,
    pub source: Source,
    pub command: Vec<OsString>,
    /// The compiler's warnings, as they stand under a result line.
    pub warnings: String,
}

/// Fails unless a trivial program in this language can be built and run. If it cannot, no failure
/// of a solution says anything about that solution.
pub fn check_tools(language: &'static Language, workspace: &Workspace, heap: u64) -> Result<()> {
    let mut proven = PROVEN.lock().unwrap_or_else(PoisonError::into_inner);
    if proven.contains(&language.name) {
        return Ok(());
    }
    let folder = workspace.new_folder()?;
    let mut compiler = Compiler::new(language, workspace, &folder.path)?;
    let path = folder.path.join("trivial");
    let project = Project { top: real_path(&folder.path), ..Project::default() };
    text::write(&path, language.trivial_program)?;
    let tried = build(&mut compiler, &path, project, heap).and_then(|built| {
        let run_folder = workspace.new_folder()?;
        let needs = [&compiler.tools.paths[..], std::slice::from_ref(&folder.path)].concat();
        start(&workspace.solution(built.command, &run_folder.path, &needs), workspace)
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
        Err(error) => match error.downcast::<CompileError>() {
            Ok(error) => error.diagnostic,
            Err(error) => error.into(),
        },
    };
    let program = shown(&compiler.tools.compiler[0]);
    let remedy = language.compiler.remedy();
    let mut hint = format!("this is not the solution's fault: check your flags, {remedy}");
    if workspace.is_confined {
        hint += "; if it fails only because it is confined, give --unconfined";
    }
    bail!(Diagnostic {
        message: format!("with {program}, even a trivial program fails: {}", cause.message),
        hint: Some(hint),
        ..cause
    })
}

/// Builds the program at `path` in the empty folder of the `compiler`.
pub fn build(
    compiler: &mut Compiler<'_>,
    path: &Path,
    project: Project,
    heap: u64,
) -> Result<Built> {
    let language = compiler.language;
    let mut source = Source { path: path.to_owned(), project, ..Source::default() };
    source.text = text::read(path)?;
    source.home = real_path(folder_of(path));
    source.folder = compiler.folder.to_owned();
    // No part is likely to have this name.
    let mut stem = "ignatius-source";
    if language.target == Target::JavaClasses {
        let is_taken = source.project.parts.contains(&source.home.join("Main.java"));
        stem = java::public_class(&source.text).unwrap_or(if is_taken { stem } else { "Main" });
    }
    source.copy = source.copy_of(&source.home.join(format!("{stem}.{}", language.extensions[0])));
    let own_text = language.tidy(&source.text);
    match language.target {
        Target::C => c::prepare(language, &mut source)?,
        _ => source.copy_parts(language),
    }
    text::write(&source.folder.join(&source.copy), &own_text)?;
    let run = try_dialects(compiler, &mut source)?;
    let command = match language.target {
        Target::C | Target::Rust => vec![source.folder.join(executable_name()).into()],
        Target::Python => python::command(compiler, &mut source)?,
        Target::JavaClasses => {
            let class = java::main_class(&mut source);
            java::command(compiler, &class.ok_or(CompileError::no_main())?, heap)
        }
    };
    ensure!(
        Path::new(&command[0]).exists(),
        CompileError::new(Diagnostic::new("gives no executable"))
    );
    source.used.sort();
    source.used.dedup();
    if !source.used.is_empty() {
        let names = source.names_of(&source.used).join(", ");
        source.notes.push(format!("it needs {names}, but HDU takes only one file"));
    }
    let is_warning = |line: &str| is_message(line) && line.contains("warning:");
    let detail = excerpt::quoted(&messages_from(&run, &source, is_warning));
    let warning = Diagnostic { detail, ..Diagnostic::new("the compiler warns:") };
    let warnings = if warning.detail.is_empty() { String::new() } else { warning.indented() };
    Ok(Built { language, source, command, warnings })
}

fn attempt(
    compiler: &mut Compiler<'_>,
    dialect: &'static Dialect,
    source: &mut Source,
) -> Result<Run> {
    compiler.dialect = dialect;
    match compiler.language.target {
        Target::C => c::attempt(compiler, source),
        Target::JavaClasses => java::attempt(compiler, source),
        Target::Python => compiler.compile(std::slice::from_ref(&source.copy)),
        Target::Rust => rust::attempt(compiler, source),
    }
}

/// Gives the run of the first attempt that builds the source soundly.
fn try_dialects(compiler: &mut Compiler<'_>, source: &mut Source) -> Result<Run> {
    let language = compiler.language;
    let mut dialects = Vec::from_iter(language.dialects);
    if let Some(year) = rust::setting(source, "package", "edition") {
        dialects.sort_by_key(|dialect| !matches!(dialect.era, Era::Edition(it) if it == year));
    }
    let [current, older @ ..] = &dialects[..] else { bail!("there is no dialect") };
    let first = attempt(compiler, current, source)?;
    let objection = if first.has_succeeded() {
        let Some(risk) = risk_in(&first, language, source) else { return Ok(first) };
        risk
    } else {
        format!("with a current compiler it {}", errors(&first, source).message)
    };
    let mut failures = Vec::new();
    for dialect in older {
        let run = attempt(compiler, dialect, source)?;
        if run.has_succeeded() {
            source.notes.push(format!("built as {}; {objection}", dialect.era.words()));
            return Ok(run);
        }
        failures.push(run);
    }
    if first.has_succeeded() {
        source.notes.push(objection);
        return attempt(compiler, current, source);
    }
    ensure!(!link::lacks_main(&first), CompileError::no_main());
    if let Some(doubt) = source.doubt.take() {
        bail!(doubt);
    }
    // What the most lenient build still refuses is surely wrong. An error that lies in our own
    // files would only confuse.
    let is_about_our_file = |run: &Run| {
        run.stderr.lines().find(|it| is_error(it)).is_some_and(|it| it.contains(hdu::WRAPPER))
    };
    failures.retain(|run| !is_about_our_file(run));
    let count_errors = |run: &&Run| run.stderr.lines().filter(|it| is_error(it)).count();
    let run = failures.iter().min_by_key(count_errors).unwrap_or(&first);
    let mut error = errors(run, source);
    let mut includes = source.text.lines().filter_map(text::included);
    let is_cpp = source.text.contains("namespace std") || includes.any(|it| !it.contains('.'));
    if language.is_c() && is_cpp {
        error = error.with_hint("this looks like C++, and a .c file is built as C: name it .cpp");
    } else if compiler.workspace.is_confined && confinement::hint_for(&first.stderr).is_some() {
        error = error.with_hint(confinement::HINT);
    }
    bail!(CompileError::new(error))
}

/// What a build of C or C++ warns of that an older compiler would have let work.
fn risk_in(run: &Run, language: &Language, source: &Source) -> Option<String> {
    let (warning, risk) = match language.target {
        Target::C if language.is_c() => ("[-Wmain", "its `main` is not standard"),
        Target::C => ("[-Wreturn-type]", "a function lacks its `return`"),
        Target::Rust | Target::JavaClasses | Target::Python => return None,
    };
    let line = run.stderr.lines().find(|line| line.contains(warning))?;
    let line = clipped(&source.in_users_terms(line));
    Some(format!("{risk}, so with a current compiler it may crash or never end: {line}"))
}
