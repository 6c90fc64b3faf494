//! Finding the solutions that the arguments of `grade` name, so that nobody is left out.

use super::build::{Language, files_beside, known_extensions};
use super::results::{Grade, Verdict};
use crate::answers::holds_mazes;
use crate::console::{Diagnostic, FileError, pasteable, shown};
use crate::corpus::find::{Found, walk};
use crate::corpus::layout::{Role, has_extension, is_archive, is_passed_over, natural_key};
use crate::disk::export::is_from_grade;
use crate::disk::{self, folder_of, real_path};
use crate::sys::process::is_executable;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

/// A solution, or what a student sent in place of one. It gets one row of the report.
pub struct Submission {
    /// A solution, or what somebody sent in place of one.
    pub path: PathBuf,
    /// The entry directly below the graded folder that it is or lies in.
    pub entry: PathBuf,
    /// The path from the folder that holds all that is graded, which names its feedback.
    pub relative: PathBuf,
    /// The row that it gets if it cannot be graded, as for an archive.
    pub obstacle: Option<Grade>,
    /// The real path of its entry. The entry itself is not followed if it is a link.
    real_entry: PathBuf,
}

impl Submission {
    /// The row of a ready command, if there is one.
    pub fn of_command(words: &[OsString]) -> Option<Self> {
        let entry =
            PathBuf::from(Path::new(words.last()?).file_name().unwrap_or("command".as_ref()));
        let path = words.join(" ".as_ref()).into();
        Some(Self {
            path,
            relative: entry.clone(),
            entry,
            obstacle: None,
            real_entry: PathBuf::new(),
        })
    }
}

#[derive(Default)]
pub struct Submissions {
    /// In the order of the arguments, and in natural order within a folder.
    pub all: Vec<Submission>,
    /// The warnings about files that get no row.
    pub remarks: Vec<Remark>,
    /// The real path of the folder that holds all that is graded.
    top: PathBuf,
    /// The folders that were searched, as paths from `top`.
    searched: Vec<PathBuf>,
}

pub struct Remark {
    pub path: PathBuf,
    pub message: String,
}

/// What one entry of a graded folder holds.
#[derive(Default)]
struct Sent {
    files: Vec<PathBuf>,
    /// The folders in it that are empty, or are links.
    dead_ends: Vec<PathBuf>,
    errors: Vec<FileError>,
    /// Whether it holds our own table or feedback.
    is_ours: bool,
}

impl Submissions {
    pub fn find(arguments: &[PathBuf]) -> Self {
        let places: Vec<_> = arguments.iter().map(|argument| real_folder(argument)).collect();
        let holds_all = |folder: &&Path| places.iter().all(|place| place.starts_with(folder));
        let top = places.first().and_then(|first| first.ancestors().find(holds_all));
        let top = top.unwrap_or(Path::new(""));
        let mut submissions = Self { top: top.to_owned(), ..Self::default() };
        for (argument, place) in arguments.iter().zip(&places) {
            let place = place.strip_prefix(top).unwrap_or(place);
            if argument.is_dir() {
                submissions.add_folder(argument, place);
            } else {
                let folder = argument.parent().unwrap_or(argument);
                submissions.add(argument, folder, place, None);
            }
        }
        let mut seen = HashSet::new();
        submissions.all.retain(|submission| seen.insert(submission.path.clone()));
        submissions
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Path> {
        let gradable = self.all.iter().filter(|submission| submission.obstacle.is_none());
        gradable.map(|submission| submission.path.as_path())
    }

    /// Whether the file `part` is the work of the one who sent `submission`. A folder owns all that
    /// really lies in it. A loose file owns the code beside it that is nobody else's.
    pub fn is_own_work(&self, submission: &Submission, part: &Path) -> bool {
        let real = real_path(part);
        if submission.real_entry.is_dir() {
            return real.starts_with(&submission.real_entry);
        }
        let is_namesake =
            |of: &Submission| of.real_entry.with_extension("") == real.with_extension("");
        let is_theirs = |other: &Submission| {
            real.starts_with(&other.real_entry) || (is_namesake(other) && !is_namesake(submission))
        };
        let mut others = self.all.iter().filter(|other| other.path != submission.path);
        is_code_beside(&submission.path, part) && !others.any(is_theirs)
    }

    /// The row of a solution that is a link to something else than its sender's work.
    pub fn refusal_of_link(&self, submission: &Submission) -> Option<Grade> {
        let path = &submission.path;
        let leads_out = path.is_symlink() && path.exists() && !self.is_own_work(submission, path);
        leads_out.then(|| skipped(path, "it is a link that leads outside", "copy the file here"))
    }

    /// Fails if an `argument` is test data. After a pattern such as `--private exam/*.in`, all but
    /// the first test would be taken for solutions, and stay public.
    pub fn ensure_no_test(&self, argument: &Path) -> Result<()> {
        if self.solutions().any(|it| it.starts_with(argument) && is_solution(it)) {
            return Ok(());
        }
        let is_test = |path: &Path| has_extension(path, "in") || holds_mazes(path);
        let has_test = is_test(argument) || walk(argument).any(|found| is_test(found.path()));
        let message = format!("{} is named as a solution, but it is test data", shown(argument));
        let hint = "--cases and --private each take one PATH, so name the folder of the tests";
        ensure!(!has_test, Diagnostic::new(message).with_hint(hint));
        Ok(())
    }

    /// Whether this path from `top` would have a row, if a submission were there.
    pub fn would_include(&self, relative: &Path) -> bool {
        let is_searched = self.searched.iter().any(|folder| relative.starts_with(folder));
        is_searched || disk::is_absent(&self.top.join(relative))
    }

    /// Adds `path`, which lies in `folder`. That folder is at `place` among all that is graded.
    fn add(&mut self, path: &Path, folder: &Path, place: &Path, obstacle: Option<Grade>) {
        let below = path.strip_prefix(folder).unwrap_or(path);
        let whole = place.join(below);
        let is_name = |part: &Component<'_>| matches!(part, Component::Normal(_));
        let entry: PathBuf = below.iter().take(1).collect();
        self.all.push(Submission {
            path: path.to_owned(),
            real_entry: real_path(folder).join(&entry),
            entry,
            relative: whole.components().filter(is_name).collect(),
            obstacle,
        });
    }

    fn add_folder(&mut self, folder: &Path, place: &Path) {
        self.searched.push(place.to_owned());
        let before = self.solutions().count();
        let mut entries: Vec<_> = entries_of(folder).into_iter().collect();
        entries.sort_by_cached_key(|(entry, _)| natural_key(entry));
        let mut parts = HashSet::new();
        for (entry, sent) in &entries {
            // Nobody may lose a row because somebody else's source names their file.
            let named = sent.files.iter().flat_map(|source| files_beside(source));
            parts.extend(named.filter(|part| part.starts_with(entry) || is_header(part)));
        }
        for (entry, sent) in entries {
            for Row { path, obstacle } in self.rows_of(&entry, sent, &parts) {
                self.add(&path, folder, place, obstacle);
            }
        }
        let solutions: Vec<_> = self.solutions().skip(before).collect();
        let Some(first) = solutions.first() else {
            let diagnostic =
                Diagnostic::new(format!("there are no solutions in {}", shown(folder)))
                    .with_hint("a solution is a source file or an executable");
            let grade = Grade::new(folder, Verdict::Error, Some(diagnostic));
            return self.add(folder, folder, Path::new(""), Some(grade));
        };
        let holds_all = |above: &&Path| solutions.iter().all(|it| it.starts_with(above));
        let wrapper = first.ancestors().find(holds_all).map(Path::to_owned);
        if let Some(wrapper) = wrapper.filter(|it| it != folder && it.is_dir()) {
            let message = format!(
                "all the solutions are in this folder, and so count as one submission; if it holds \
                 a class, give it instead: ignatius grade {}",
                pasteable(&wrapper)
            );
            self.remark(&wrapper, &message);
        }
    }

    /// The rows of one entry of a folder, with their obstacles. It has a row or a remark, unless it
    /// is one of the `parts` that a source needs.
    fn rows_of(&mut self, entry: &Path, mut sent: Sent, parts: &HashSet<PathBuf>) -> Vec<Row> {
        let mut rows = Vec::new();
        for error in sent.errors {
            rows.push(Row::of(Grade::new(&error.path, Verdict::Error, Some(error.diagnostic))));
        }
        sent.files.sort_by_cached_key(|path| natural_key(path));
        let mut others = Vec::new();
        for path in sent.files {
            if is_solution(&path) {
                rows.push(Row { path, obstacle: None });
            } else if is_archive(&path) {
                rows.push(Row::of(skipped(&path, "it is an archive", "unpack it")));
            } else if !parts.contains(&path) {
                others.push(path);
            }
        }
        if rows.iter().any(|row| row.obstacle.is_none()) {
            // One of these may be newer work, or that of somebody else.
            others.retain(|it| !has_name_of_test_data(it) && !is_header(it));
            for path in others.iter().chain(&sent.dead_ends) {
                self.remark(path, "not graded, as it is neither a source nor an executable");
            }
        }
        if !rows.is_empty() {
            return rows;
        }
        if has_name_of_test_data(entry) {
            self.remark(entry, "not graded, as it is named like test data");
        } else if sent.is_ours && others.is_empty() {
            self.remark(entry, "not graded, as it holds only what `grade` wrote");
        } else if !parts.contains(entry) {
            rows.push(Row::of(without_solution(entry, &others)));
        }
        rows
    }

    fn remark(&mut self, path: &Path, message: &str) {
        self.remarks.push(Remark { path: path.to_owned(), message: message.to_owned() });
    }
}

struct Row {
    path: PathBuf,
    obstacle: Option<Grade>,
}

impl Row {
    fn of(obstacle: Grade) -> Self {
        Self { path: obstacle.path.clone(), obstacle: Some(obstacle) }
    }
}

/// The folder that an argument is or lies in, with no links and no `..` in its path.
fn real_folder(argument: &Path) -> PathBuf {
    real_path(if argument.is_dir() { argument } else { folder_of(argument) })
}

fn entries_of(folder: &Path) -> BTreeMap<PathBuf, Sent> {
    let mut entries = BTreeMap::<PathBuf, Sent>::new();
    // The walk leaves out such things as pipes.
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if !is_hidden(&entry.file_name()) {
            entries.insert(entry.path(), Sent::default());
        }
    }
    for found in walk(folder) {
        let below = found.path().strip_prefix(folder).unwrap_or(found.path());
        if below.iter().any(is_hidden) {
            continue;
        }
        let entry = folder.join(below.iter().take(1).collect::<PathBuf>());
        let sent = entries.entry(entry).or_default();
        sent.dead_ends.pop_if(|last| found.path().starts_with(last));
        match found {
            Found::File(path) if !is_solution(&path) && is_from_grade(&path) => {
                sent.is_ours = true;
            }
            Found::File(path) => sent.files.push(path),
            Found::Folder(path) | Found::FolderLink(path) => sent.dead_ends.push(path),
            Found::Unreadable(error) => sent.errors.push(*error),
        }
    }
    entries
}

/// A zip file from a Mac has a folder of that system's own notes, which the Mac hides.
fn is_hidden(name: &OsStr) -> bool {
    is_passed_over(name) || name == "__MACOSX"
}

fn skipped(path: &Path, reason: &str, remedy: &str) -> Grade {
    let diagnostic = Diagnostic::new(format!("not graded, as {reason}")).with_hint(remedy);
    Grade::new(path, Verdict::Skipped, Some(diagnostic))
}

/// The row of an entry that holds these files and no solution. It is about the likeliest one.
fn without_solution(entry: &Path, files: &[PathBuf]) -> Grade {
    let is_misnamed = |file: &&PathBuf| Language::of(&file.with_extension("")).is_some();
    let endings = known_extensions();
    if let Some(file) = files.iter().find(is_misnamed) {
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
        skipped(entry, "the folder is empty", "put the source in it")
    }
}

fn has_name_of_test_data(path: &Path) -> bool {
    let may_be_work = matches!(Role::of(path), Role::Other | Role::Bare);
    path.is_file() && !may_be_work && !has_extension(path, "txt")
}

fn is_header(path: &Path) -> bool {
    ["h", "hpp", "hh", "hxx", "inc", "inl"].iter().any(|extension| has_extension(path, extension))
}

/// Whether `part` is a source or a header that really lies in or below the folder of `source`.
pub fn is_code_beside(source: &Path, part: &Path) -> bool {
    let real = real_path(part);
    let is_code = is_header(&real) || Language::of(&real).is_some();
    is_code && real.starts_with(real_path(folder_of(source)))
}

fn is_solution(path: &Path) -> bool {
    Language::of(path).is_some() || is_program(path)
}

/// On a USB stick or a share every file may be marked executable, so we look at its first bytes
/// too.
fn is_program(path: &Path) -> bool {
    // These open a script, and a program of Linux, Windows or macOS.
    const OPENINGS: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"];
    let Ok(Some(start)) = disk::read_start(path, 8) else { return false };
    is_executable(path) && OPENINGS.iter().any(|opening| start.starts_with(opening))
}
