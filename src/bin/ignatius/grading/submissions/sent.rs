//! The files in one entry of a class, less what tools have made and what the teacher leaves out.

use super::programs::is_program;
use crate::console::unreadable;
use crate::corpus::find::{Found, walk_except};
use crate::corpus::layout::{Ignores, is_passed_over, natural_key};
use crate::disk::{self, is_absent};
use crate::grading::compile::Language;
use crate::grading::results::Grade;
use crate::sys::process::is_executable;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// A tool's folder holds one of these.
const MARKS: [&str; 4] = ["pyvenv.cfg", "CMakeCache.txt", "CACHEDIR.TAG", "conda-meta"];

/// A folder of such a name is a tool's wherever it lies.
const TOOLS_FOLDERS: [&str; 3] = ["node_modules", "__pycache__", "CMakeFiles"];

/// A virtual environment that was made in the project's own folder has these there.
const ENVIRONMENTS_FOLDERS: [&str; 7] =
    ["bin", "Scripts", "lib", "Lib", "lib64", "include", "share"];

/// Says whether a file is one that `grade` wrote.
pub type IsReport = fn(&Path) -> bool;

/// What one entry of a class is or holds.
#[derive(Default)]
pub struct Sent {
    pub entry: PathBuf,
    /// In natural order.
    pub files: Vec<PathBuf>,
    /// Those of the files that are sources with an entry point.
    pub programs: Vec<PathBuf>,
    /// The folders in it that are empty, or are links.
    pub dead_ends: Vec<PathBuf>,
    /// The rows of what cannot be read.
    pub errors: Vec<Grade>,
    /// Whether it holds our own table or feedback.
    pub is_ours: bool,
}

impl Sent {
    /// What `entry` is, if it is taken as a file, and else what it holds.
    pub fn of(entry: &Path, is_folder: bool, ignores: &mut Ignores, is_report: IsReport) -> Self {
        let mut sent = Self { entry: entry.to_owned(), ..Self::default() };
        if is_folder {
            let is_left_out = |path: &Path, is_folder: bool| {
                is_left_out(path, is_folder, ignores) || (is_folder && is_from_a_tool(path))
            };
            walk_except(entry, is_left_out).for_each(|found| sent.add(found));
        } else if entry.is_file() || !entry.exists() {
            sent.add(Found::File(entry.to_owned()));
        }
        let reports = sent.files.extract_if(.., |path| !is_solution(path) && is_report(path));
        sent.is_ours = reports.count() > 0;
        sent.files.sort_by_cached_key(|path| natural_key(path));
        sent.programs = sent.files.iter().filter(|path| is_program(path)).cloned().collect();
        sent
    }

    fn add(&mut self, found: Found) {
        self.dead_ends.pop_if(|last| found.path().starts_with(last));
        match found {
            Found::File(path) if disk::is_temporary(path.file_name().unwrap_or_default()) => {}
            Found::File(path) => self.files.push(path),
            Found::Folder(path) | Found::FolderLink(path) => self.dead_ends.push(path),
            Found::Unreadable(error) => self.errors.push(Grade::of_file_error(*error)),
        }
    }
}

/// What lies in this very folder, less the hidden files.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().with_context(|| unreadable(folder))? {
        let entry = entry.with_context(|| unreadable(folder))?;
        if !is_passed_over(&entry.file_name()) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

/// Whether an ignore file names `path`. A zip file from a Mac also has a folder of that system's
/// own notes, and VS Code leaves a copy of the lines that were last run. The other names that a
/// corpus leaves out could be all that a student has sent.
pub fn is_left_out(path: &Path, is_folder: bool, ignores: &mut Ignores) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    ignores
        .users_word(path, is_folder)
        .unwrap_or(stem == "__MACOSX" || stem == "tempCodeRunnerFile")
}

pub fn is_from_a_tool(folder: &Path) -> bool {
    let is_named = |names: &[&str]| names.iter().any(|name| folder.ends_with(name));
    if is_named(&TOOLS_FOLDERS) {
        return true;
    }
    if is_named(&ENVIRONMENTS_FOLDERS) && folder.with_file_name(MARKS[0]).exists() {
        return true;
    }
    // A tool may also be told to work in the project's own folder, which is still the student's.
    let is_marked = MARKS.iter().any(|mark| !is_absent(&folder.join(mark)));
    is_marked && !holds_work(folder) && !holds_work(&folder.join("src"))
}

/// Whether a program, or the recipe to build one, lies in this very folder.
fn holds_work(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else { return false };
    let is_work = |path: PathBuf| is_program(&path) || path.ends_with("CMakeLists.txt");
    entries.flatten().any(|entry| is_work(entry.path()))
}

pub fn is_solution(path: &Path) -> bool {
    Language::of(path).is_some() || is_built(path)
}

/// Whether it is an executable, and no source. On a USB stick or a share every file may be marked
/// as one, so we look at its first bytes too.
pub fn is_built(path: &Path) -> bool {
    // These open a script, and a program of Linux, Windows or macOS.
    const OPENINGS: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"];
    if Language::of(path).is_some() {
        return false;
    }
    let Ok(Some(start)) = disk::read_start(path, 8) else { return false };
    is_executable(path) && OPENINGS.iter().any(|opening| start.starts_with(opening))
}
