//! What a solution is made of.
//!
//! A **program** is a source with an entry point. Its **parts** are the headers, modules and
//! classes that it names, directly or through other parts. Each language has a file here that says
//! what an entry point is, and where a name may lead.

pub(super) mod c;
pub(super) mod java;
mod python;
pub(super) mod rust;

use super::table::{Language, Target};
use super::text::read;
use crate::console::shown;
use crate::corpus::layout::has_extension;
use crate::disk::{folder_of, real_path};
use anyhow::{Result, ensure};
use std::collections::{HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

/// Links to folders could otherwise give one file ever new names.
const MOST_PARTS: usize = 1000;

/// We read no more tokens than this of the parameters of a `main`.
const LONGEST_PARAMETERS: usize = 32;

/// A program in a folder of such a name belongs to the project in the folder above.
const SOURCE_FOLDERS: [&str; 3] = ["src", "source", "app"];

/// Which files a solution may use as parts of itself.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub is_own: &'a dyn Fn(&Path) -> bool,
    /// If this is false, it also gets the files that it names outright, whoever owns them.
    pub is_confined: bool,
}

/// The paths of a part lead from the folder of the program, and may begin with `..`.
pub struct Part {
    pub path: PathBuf,
    /// Where its copy must lie.
    pub copy: PathBuf,
    pub text: String,
    /// Whether it is compiled by itself, and then linked with the program.
    pub is_unit: bool,
}

#[derive(Default)]
pub struct Parts {
    pub all: Vec<Part>,
    /// Whether the program names a file that it may not use.
    pub lacks_one: bool,
}

/// A name in a source that may mean a part. Most lead to no file.
struct Reference {
    /// The paths that it may mean. The first is where the language itself would look.
    paths: Vec<PathBuf>,
    /// Where the copy must lie, if that is not where the file was found.
    copy: Option<PathBuf>,
    is_unit: bool,
}

/// The parts of the source at `program` that has this `text`.
pub fn parts(program: &Path, text: &str, language: &Language, reach: Reach<'_>) -> Result<Parts> {
    let folder = real_path(folder_of(program));
    let own_name = PathBuf::from(program.file_name().unwrap_or_default());
    let references_in = |part: &Part| match language.target {
        Target::C => c::references(part, language),
        Target::Python => python::references(part),
        Target::Rust => rust::references(part, &folder),
        Target::JavaClasses => java::references(part, &folder),
    };
    let whole = Part { path: own_name.clone(), copy: own_name, text: text.into(), is_unit: false };
    let mut waiting = VecDeque::from(references_in(&whole));
    // A source such as `heapq.py` means the library of that name.
    waiting.retain(|reference| reference.copy.as_ref() != Some(&whole.copy));
    let mut parts = Parts::default();
    let mut copies = HashSet::new();
    while let Some(reference) = waiting.pop_front() {
        let Some(path) = resolve(&reference, &folder, reach, &mut parts.lacks_one) else {
            continue;
        };
        let copy = reference.copy.unwrap_or_else(|| path.clone());
        // Only Python can take its own program as a module too.
        if (path == whole.path && language.target != Target::Python) || !copies.insert(copy.clone())
        {
            continue;
        }
        ensure!(copies.len() <= MOST_PARTS, "{} has over {MOST_PARTS} parts", shown(program));
        let text = read(&folder.join(&path))?;
        let part = Part { path, copy, text, is_unit: reference.is_unit };
        waiting.extend(references_in(&part));
        parts.all.push(part);
    }
    if language.target == Target::C {
        c::leave_included_sources_unlinked(text, &mut parts.all);
    }
    Ok(parts)
}

/// The first path of `reference` at which the solution has a file.
fn resolve(
    reference: &Reference,
    folder: &Path,
    reach: Reach<'_>,
    lacks_one: &mut bool,
) -> Option<PathBuf> {
    for (place, path) in reference.paths.iter().enumerate() {
        let Some(path) = shortest_form(path, folder) else { continue };
        let file = folder.join(&path);
        if !file.is_file() || (reference.is_unit && is_program(&file)) {
            continue;
        }
        let is_named_outright = place == 0 && !reference.is_unit;
        if (reach.is_own)(&file) || (is_named_outright && !reach.is_confined) {
            return Some(path);
        }
        *lacks_one |= is_named_outright;
    }
    None
}

/// The path from `folder` with no step that it could do without. A full path has none.
fn shortest_form(path: &Path, folder: &Path) -> Option<PathBuf> {
    let mut full = folder.to_owned();
    for step in path.components() {
        match step {
            Component::Normal(name) => full.push(name),
            Component::ParentDir => drop(full.pop()),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    let climbs = folder.ancestors().position(|above| full.starts_with(above))?;
    let below = full.strip_prefix(folder.ancestors().nth(climbs)?).ok()?;
    Some(PathBuf::from("../".repeat(climbs)).join(below))
}

/// The real paths of the parts of a source. It has none if it cannot be read.
pub fn files_of(source: &Path, is_own: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let Some(language) = Language::of(source) else { return Vec::new() };
    let reach = Reach { is_own, is_confined: true };
    let parts = read(source).and_then(|text| parts(source, &text, language, reach));
    let folder = real_path(folder_of(source));
    parts.unwrap_or_default().all.iter().map(|part| real_path(&folder.join(&part.path))).collect()
}

/// Whether `path` is a source with an entry point. One that cannot be read counts, so that it gets
/// a row that says so.
pub fn is_program(path: &Path) -> bool {
    let Some(language) = Language::of(path) else { return false };
    let Ok(text) = read(path) else { return true };
    match language.target {
        Target::C => c::is_program(&text, path),
        Target::Python => python::has_entry_point(&text),
        Target::Rust => rust::has_main(&text),
        Target::JavaClasses => java::main_class(&text, "Main").is_some(),
    }
}

pub fn is_header(path: &Path) -> bool {
    ["h", "hpp", "hh", "hxx", "inc", "inl", "tpp"].iter().any(|it| has_extension(path, it))
}

/// The real path of the folder that holds all the code of a program, as its layout shows.
pub fn project_folder(program: &Path) -> PathBuf {
    let mut folder = real_path(folder_of(program));
    if has_extension(program, "java") {
        let climbs = java::depth_in_packages(&read(program).unwrap_or_default(), &folder);
        return folder.ancestors().nth(climbs).unwrap_or(&folder).to_owned();
    }
    if folder.ends_with("src/bin") || SOURCE_FOLDERS.iter().any(|name| folder.ends_with(name)) {
        folder.pop();
    }
    folder
}
