//! The rows and the warnings that the entries of a class get, so that nobody is left out.

use super::programs::has_program_of_its_name;
use super::sent::{Sent, entries_of, is_built, is_solution};
use crate::console::{Diagnostic, shown};
use crate::corpus::layout::{Role, has_extension, is_archive};
use crate::disk::unfollowed;
use crate::grading::compile::{Language, is_header, known_extensions};
use crate::grading::results::{Grade, Verdict};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// What one entry gets.
#[derive(Default)]
pub struct Rows {
    pub solutions: Vec<PathBuf>,
    /// The rows of what cannot be graded.
    pub obstacles: Vec<Grade>,
    /// What the teacher may have to act on.
    pub warning: Option<String>,
    /// What only a verbose report tells.
    pub detail: Option<String>,
}

/// `shared` holds the files that the programs of the class see.
pub fn rows_of(sent: &Sent, shared: &HashSet<PathBuf>) -> Rows {
    let entry = sent.entry.as_path();
    let mut rows = Rows { obstacles: sent.errors.clone(), ..Rows::default() };
    let is_shared = |file: &Path| shared.contains(&unfollowed(file));
    let mut others = Vec::new();
    for file in sent.files.iter().cloned() {
        let is_source = Language::of(&file).is_some();
        if sent.programs.contains(&file) {
            rows.solutions.push(file);
        } else if is_archive(&file) {
            rows.obstacles.push(skipped(&file, "it is an archive", "unpack it"));
        } else if !sent.programs.is_empty() {
            others.extend((!is_source).then_some(file));
        } else if is_source && (file == entry || is_shared(&file)) {
            let remedy = "a program needs a `main`, or in Python a statement that starts it";
            rows.obstacles.push(skipped(&file, "it is no program", remedy));
        } else if is_solution(&file) && !is_built_from_source(&file) {
            rows.solutions.push(file);
        } else if !is_shared(&file) {
            others.push(file);
        }
    }
    if !rows.solutions.is_empty() || sent.files.iter().any(|file| is_shared(file)) {
        others.extend_from_slice(&sent.dead_ends);
        others.retain(|it| !has_name_of_test_data(it) && !is_header(it));
        // A source with a second ending may be newer work than the one that is graded.
        let misnamed = others.extract_if(.., |file| is_misnamed(file)).collect();
        rows.warning = not_graded(misnamed, "it has a second ending", entry);
        rows.detail = not_graded(others, "neither a program nor a part of one", entry);
    } else if !rows.obstacles.is_empty() {
        // Its row says all that there is to say.
    } else if is_built_from_source(entry) {
        rows.warning = Some("not graded, as its source lies beside it".into());
    } else if has_name_of_test_data(entry) {
        rows.warning = Some("not graded, as it is named like test data".into());
    } else if sent.is_ours && others.is_empty() {
        rows.warning = Some("not graded, as it holds only what `grade` wrote".into());
    } else {
        rows.obstacles.push(without_solution(entry, &others));
    }
    rows
}

fn is_built_from_source(file: &Path) -> bool {
    is_built(file) && has_program_of_its_name(file)
}

fn not_graded(files: Vec<PathBuf>, reason: &str, entry: &Path) -> Option<String> {
    let names = Vec::from_iter(files.iter().map(|it| shown(it.strip_prefix(entry).unwrap_or(it))));
    (!names.is_empty()).then(|| format!("not graded, as {reason}: {}", names.join(", ")))
}

/// Whether it is a source with a second ending, such as `sol.cpp.txt`.
fn is_misnamed(file: &Path) -> bool {
    Language::of(&file.with_extension("")).is_some()
}

pub fn skipped(path: &Path, reason: &str, remedy: &str) -> Grade {
    let diagnostic = Diagnostic::new(format!("not graded, as {reason}")).with_hint(remedy);
    Grade::new(path, Verdict::Skipped, Some(diagnostic))
}

/// The row of an entry that holds these files and no solution. It is about the likeliest one.
fn without_solution(entry: &Path, files: &[PathBuf]) -> Grade {
    let endings = known_extensions();
    if let Some(file) = files.iter().find(|file| is_misnamed(file)) {
        let name = shown(file.file_stem().unwrap_or_default());
        skipped(file, "it has a second ending", &format!("rename it to {name}"))
    } else if let Some(file) = files.iter().find(|file| file.extension().is_none()) {
        skipped(file, "it has no ending", &format!("give it that of its language: {endings}"))
    } else if !files.is_empty() || !entry.is_dir() {
        let file = files.first().map_or(entry, PathBuf::as_path);
        let remedy = format!("a source ends in {endings}");
        skipped(file, "it is neither a source nor an executable", &remedy)
    } else if entry.is_symlink() {
        let remedy = "name it as an argument, or copy the folder here";
        skipped(entry, "it is a link to a folder", remedy)
    } else {
        let is_empty = entries_of(entry).is_ok_and(|entries| entries.is_empty());
        let reason =
            if is_empty { "the folder is empty" } else { "the folder holds no source of its own" };
        skipped(entry, reason, "put the source in it")
    }
}

fn has_name_of_test_data(path: &Path) -> bool {
    let may_be_work = matches!(Role::of(path), Role::Other | Role::Bare);
    path.is_file() && !may_be_work && !has_extension(path, "txt")
}
