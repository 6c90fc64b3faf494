//! Which files a program may see. It sees none that could be a classmate's.

use super::sent::{Sent, is_built, is_from_a_tool, is_left_out};
use crate::corpus::layout::{Ignores, has_extension, is_passed_over, parent};
use crate::disk::{folder_of, real_path, unfollowed};
use crate::grading::compile::{HEADER_EXTENSIONS, Language, Project, Target, java, text};
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

/// A search enters no further folder once it has met so many names. It may be in a home folder.
const MOST_NAMES: usize = 10_000;

/// Past so many files, a program that is named alone sees only those whose names it holds.
const MOST_FILES: usize = 1000;

/// C and Rust can include any file, but none that a student wrote is larger than this.
const LARGEST_DATA: u64 = 1 << 20;

/// A program that is named alone sees all the code of its project.
pub fn project_of_file(program: &Path) -> Project {
    let Some(language) = Language::of(program) else { return Project::default() };
    let top = top_of_project(program);
    let files = search(program, &top, language);
    Project { is_alone: true, ..project(program, top, files) }
}

/// The project of a `program` that is the entry of `sent`, or lies in it. If it `is_only` one of its
/// class, that "class" may be its own project.
pub fn project_in_class(
    program: &Path,
    sent: &Sent,
    is_only: bool,
    ignores: &mut Ignores,
) -> Project {
    let Some(language) = Language::of(program) else { return Project::default() };
    let is_loose = program == sent.entry;
    let folder = real_path(if is_loose { folder_of(program) } else { &sent.entry });
    let mut parts = Vec::new();
    if !is_loose {
        let takes_data = matches!(language.target, Target::C | Target::Rust);
        for file in &sent.files {
            let path = folder.join(file.strip_prefix(&sent.entry).unwrap_or(file));
            let is_small = || path.metadata().is_ok_and(|it| it.len() <= LARGEST_DATA);
            let is_wanted = language.takes(&path) || (takes_data && is_small() && !is_built(&path));
            if is_wanted && stays_in(&path, &folder) {
                parts.push(path);
            }
        }
    } else if language.target == Target::C {
        parts.extend(HEADER_EXTENSIONS.map(|it| unfollowed(program).with_extension(it)));
        parts.retain(|it| it.is_file() && !it.is_symlink() && !is_left_out(it, false, ignores));
    }
    if is_only && reaches_out_of(program, &sent.entry) {
        parts.extend(project_of_file(program).parts);
        return Project { is_alone: true, ..project(program, top_of_project(program), parts) };
    }
    project(program, folder, parts)
}

/// Whether the project of `program` would take in more than this entry of its class.
pub fn reaches_out_of(program: &Path, entry: &Path) -> bool {
    !top_of_project(program).starts_with(real_path(entry))
}

/// The words of a text that could be the name of a file, in lower case.
pub fn words_of(text: &str) -> HashSet<String> {
    let text = text.to_lowercase();
    text.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it)).map(str::to_owned).collect()
}

pub fn word_for(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The real path of the folder that holds all the code of a program, as its layout shows.
fn top_of_project(program: &Path) -> PathBuf {
    let folder = real_path(folder_of(program));
    if has_extension(program, "java") {
        return java::root_of(&text::read(program).unwrap_or_default(), &folder);
    }
    for step in folder.ancestors().take(3).filter(|_| has_extension(program, "rs")) {
        let is_cargos = ["src", "examples"].iter().any(|name| step.ends_with(name));
        if is_cargos && step.with_file_name("Cargo.toml").exists() {
            return parent(step).to_owned();
        }
    }
    let mut top = folder.as_path();
    while has_extension(program, "py")
        && top.parent().is_some()
        && top.with_file_name("__init__.py").exists()
    {
        top = parent(top);
    }
    if ["src", "source", "app", "src/bin"].iter().any(|name| top.ends_with(name)) {
        top = parent(top);
    }
    top.to_owned()
}

/// The code in `top` and below it. The folders that are nearest to `program` are read first.
fn search(program: &Path, top: &Path, language: &Language) -> Vec<PathBuf> {
    let folders = [real_path(folder_of(program)), top.to_owned()];
    let words = words_of(&text::read(program).unwrap_or_default());
    let mut ignores = Ignores::default();
    let mut waiting = VecDeque::from(folders.clone());
    let mut entered = HashSet::new();
    let mut files = Vec::new();
    let mut names = 0;
    while names < MOST_NAMES
        && let Some(folder) = waiting.pop_front()
    {
        if !entered.insert(folder.clone())
            || (!folders.contains(&folder) && is_from_a_tool(&folder))
        {
            continue;
        }
        let mut below = Vec::new();
        let mut code = Vec::new();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            names += 1;
            let name = entry.file_name();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if !is_passed_over(&name) && (is_folder || language.takes(name.as_ref())) {
                if is_folder { below.push(name) } else { code.push(name) }
            }
        }
        if files.len() + code.len() > MOST_FILES {
            code.retain(|name| words.contains(&word_for(name.as_ref())));
        }
        below.sort();
        let below = below.iter().map(|name| folder.join(name));
        waiting.extend(below.filter(|it| !is_left_out(it, true, &mut ignores)));
        let code = code.iter().map(|name| folder.join(name));
        files.extend(code.filter(|it| stays_in(it, top) && !is_left_out(it, false, &mut ignores)));
    }
    files
}

/// A link must not bring in a file from elsewhere, which a confined build could not read itself.
fn stays_in(file: &Path, folder: &Path) -> bool {
    file.is_file() && (!file.is_symlink() || real_path(file).starts_with(folder))
}

/// The project of a program with these parts, which all lie in `top`.
fn project(program: &Path, mut top: PathBuf, mut parts: Vec<PathBuf>) -> Project {
    let own = unfollowed(program);
    parts.retain(|part| *part != own);
    parts.sort_by_cached_key(|it| (own.ancestors().position(|up| it.starts_with(up)), it.clone()));
    parts.dedup();
    // The name of that folder may be the name of a package.
    if has_extension(program, "py") {
        top.pop();
    } else if has_extension(program, "java") {
        top = top.min(top_of_project(program));
    }
    Project { top, parts, is_alone: false }
}
