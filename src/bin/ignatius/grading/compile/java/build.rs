//! Building Java in up to three steps, of which the first that compiles is final.

use super::outline::{has_main, is_test, package_of, root_of, top_level_classes};
use crate::console::{Diagnostic, shown};
use crate::corpus::layout::parent;
use crate::grading::compile::compiler::{Compiler, errors, is_error};
use crate::grading::compile::source::Source;
use crate::grading::compile::{doubt, text};
use crate::sandbox::launcher::Run;
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The folder of the build that `javac` writes to.
pub const CLASSES: &str = "classes";

/// `javac` finds a class only in a file of its name, in the folder of its package. If the program
/// fails so, it gets the other sources of its folder too, and then those of its whole project.
pub fn attempt(compiler: &Compiler<'_>, source: &mut Source) -> Result<Run> {
    source.used.clear();
    let mut failure = javac(compiler, source, &[])?;
    if failure.has_succeeded() {
        return Ok(failure);
    }
    // Our copy of the program may have taken the name of a part.
    let own_name = source.home.join(source.file_name_of_copy());
    let may_join = |part: &Path| {
        part != own_name && !text::read(part).is_ok_and(|text| has_main(&text) || is_test(&text))
    };
    for step in source.steps(may_join) {
        if let Some(doubt) = second_definition(source, &step) {
            source
                .doubt
                .get_or_insert(Diagnostic { detail: errors(&failure, source).detail, ..doubt });
            break;
        }
        let run = javac(compiler, source, &step)?;
        if run.has_succeeded() {
            source.used = step;
            return Ok(run);
        }
        ensure_needed(compiler, source, &step, &run)?;
        // The errors in another folder may well be those of another exercise.
        if step.iter().all(|part| parent(part) == source.home) {
            failure = run;
        }
    }
    Ok(failure)
}

fn javac(compiler: &Compiler<'_>, source: &Source, others: &[PathBuf]) -> Result<Run> {
    let classes = source.folder.join(CLASSES);
    // A build that fails can leave some of its classes.
    if classes.exists() {
        std::fs::remove_dir_all(&classes)?;
    }
    std::fs::create_dir(&classes)?;
    let root = source.copy_of(&root_of(&source.text, &source.home));
    let arguments = ["-d", CLASSES, "-cp", CLASSES, "-sourcepath", &root, &source.copy];
    let mut arguments = arguments.map(str::to_owned).to_vec();
    arguments.extend(others.iter().map(|part| source.copy_of(part)));
    compiler.compile(&arguments)
}

/// Fails if the program builds without the sources of `step` that `javac` has `refused`.
fn ensure_needed(
    compiler: &Compiler<'_>,
    source: &Source,
    step: &[PathBuf],
    refused: &Run,
) -> Result<()> {
    let mut rest = step.to_vec();
    let mut broken = Vec::new();
    let mut messages = refused.stderr.clone();
    // `javac` tells of other errors only once there is none of syntax.
    loop {
        let lines = String::from_iter(messages.lines().filter(|line| is_error(line)));
        let lines = lines.replace('\\', "/");
        let named = Vec::from_iter(rest.extract_if(.., |it| lines.contains(&source.copy_of(it))));
        if named.is_empty() || rest.is_empty() {
            return Ok(());
        }
        broken.extend(named);
        let run = javac(compiler, source, &rest)?;
        if run.has_succeeded() {
            let broken = source.names_of(&broken);
            bail!(doubt::broken(&broken, &source.names_of(&rest), errors(refused, source)));
        }
        messages = run.stderr;
    }
}

/// `javac` names only the second of two sources that declare one class, and neither if one of them
/// has an error of syntax.
fn second_definition(source: &Source, step: &[PathBuf]) -> Option<Diagnostic> {
    let mut first_sources = HashMap::new();
    for copy in [source.copy.clone()].into_iter().chain(step.iter().map(|it| source.copy_of(it))) {
        let text = text::read(&source.folder.join(&copy)).unwrap_or_default();
        let package = package_of(&text);
        for class in top_level_classes(&text) {
            let first = first_sources.entry(package.join(class.name)).or_insert(copy.clone());
            if *first != copy {
                let how = format!("declare the class {}", shown(class.name));
                return Some(doubt::rivals(&[source.name_of(first), source.name_of(&copy)], &how));
            }
        }
    }
    None
}
