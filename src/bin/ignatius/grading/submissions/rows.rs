//! The rows and the warnings that the entries of a class get, so that nobody is left out.

use super::owner::{Owner, has_program_of_its_name};
use super::sent::{Sent, is_built, is_solution};
use crate::console::{Diagnostic, shown};
use crate::corpus::layout::{Role, has_extension, is_archive, is_passed_over};
use crate::disk::real_path;
use crate::grading::compile::{Language, files_of, is_header, known_extensions};
use crate::grading::results::{Grade, Verdict};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A warning names every source and executable, and only so many other files.
const OTHERS_NAMED: usize = 3;

/// A file or a folder of a class.
pub struct Entry {
    pub path: PathBuf,
    pub sent: Sent,
}

/// What one entry gets.
#[derive(Default)]
pub struct Rows {
    pub solutions: Vec<PathBuf>,
    /// The rows of what cannot be graded.
    pub obstacles: Vec<Grade>,
    pub warning: Option<String>,
}

/// The real paths of all the parts in a class, which get no rows.
pub fn parts_in(entries: &[Entry]) -> HashSet<PathBuf> {
    let mut parts = HashSet::new();
    for Entry { path, sent } in entries {
        // With no program, each source has a row, and only its headers have none.
        let sources = if sent.programs.is_empty() { &sent.files } else { &sent.programs };
        for source in sources.iter().filter(|it| Language::of(it).is_some()) {
            let owner = Owner::in_class(source, path);
            let files = files_of(source, &|file| owner.owns(file)).into_iter();
            parts.extend(files.filter(|file| !sent.programs.is_empty() || is_header(file)));
        }
    }
    parts
}

pub fn rows_of(entry: Entry, parts: &HashSet<PathBuf>) -> Rows {
    let Entry { path: entry, sent } = entry;
    let mut rows = Rows::default();
    for error in sent.errors {
        rows.obstacles.push(Grade::new(&error.path, Verdict::Error, Some(error.diagnostic)));
    }
    let mut has_parts = false;
    let mut others = Vec::new();
    for file in sent.files {
        if sent.programs.contains(&file) {
            rows.solutions.push(file);
        } else if parts.contains(&real_path(&file)) && !file.is_symlink() {
            has_parts = true;
        } else if is_archive(&file) {
            rows.obstacles.push(skipped(&file, "it is an archive", "unpack it"));
        } else if is_solution(&file) && sent.programs.is_empty() && !is_built_from_source(&file) {
            rows.solutions.push(file);
        } else {
            others.push(file);
        }
    }
    if has_parts || !rows.solutions.is_empty() {
        others.extend(sent.dead_ends);
        rows.warning = warning_about(others, &entry);
    } else if !rows.obstacles.is_empty() {
        // Its row says all that there is to say.
    } else if is_built_from_source(&entry) {
        rows.warning = Some("not graded, as its source lies beside it".into());
    } else if has_name_of_test_data(&entry) {
        rows.warning = Some("not graded, as it is named like test data".into());
    } else if sent.is_ours && others.is_empty() {
        rows.warning = Some("not graded, as it holds only what `grade` wrote".into());
    } else {
        rows.obstacles.push(without_solution(&entry, &others));
    }
    rows
}

fn is_built_from_source(file: &Path) -> bool {
    is_built(file) && has_program_of_its_name(file)
}

/// One of these files may be newer work, or that of somebody else.
fn warning_about(mut files: Vec<PathBuf>, entry: &Path) -> Option<String> {
    files.retain(|it| is_solution(it) || !(has_name_of_test_data(it) || is_header(it)));
    let may_be_work = |file: &PathBuf| is_solution(file) || is_misnamed(file);
    let (mut named, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(may_be_work);
    named.extend(others.drain(..others.len().min(OTHERS_NAMED)));
    let mut names =
        Vec::from_iter(named.iter().map(|it| shown(it.strip_prefix(entry).unwrap_or(it))));
    if !others.is_empty() {
        names.push(format!("and {} more", others.len()));
    }
    let list = names.join(", ");
    (!names.is_empty())
        .then(|| format!("not graded, as neither a program nor a part of one: {list}"))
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
        skipped(
            entry,
            "it is a link to a folder",
            "name it as an argument, or copy the folder here",
        )
    } else {
        let is_empty = entry
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .all(|it| is_passed_over(&it.file_name()));
        let reason =
            if is_empty { "the folder is empty" } else { "the folder holds no source of its own" };
        skipped(entry, reason, "put the source in it")
    }
}

fn has_name_of_test_data(path: &Path) -> bool {
    let may_be_work = matches!(Role::of(path), Role::Other | Role::Bare);
    path.is_file() && !may_be_work && !has_extension(path, "txt")
}
