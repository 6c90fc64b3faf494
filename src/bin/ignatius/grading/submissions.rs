//! Finding the solutions that the arguments of `grade` name, so that nobody is left out.

use super::language::{Language, files_beside, known_extensions};
use super::results::{Grade, Verdict};
use crate::console::{Diagnostic, FileError, shown};
use crate::corpus::find::{Found, walk};
use crate::corpus::layout::{Role, has_extension, is_archive, natural_key};
use crate::disk::{self, folder_of};
use crate::ownership;
use crate::sys::process::is_executable;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// One row of the coming table.
pub struct Submission {
    /// A solution, or what somebody sent in place of one.
    pub path: PathBuf,
    /// The entry directly below the graded folder that it is or lies in.
    pub entry: PathBuf,
    /// Its path from the folder that holds all that is graded. It has no `..`.
    pub relative: PathBuf,
    /// What is said of it, if it cannot be graded.
    pub obstacle: Option<Grade>,
}

impl Submission {
    /// The row of a ready command, if there is one.
    pub fn of_command(words: &[OsString]) -> Option<Self> {
        let entry =
            PathBuf::from(Path::new(words.last()?).file_name().unwrap_or("command".as_ref()));
        let path = words.join(" ".as_ref()).into();
        Some(Self { path, relative: entry.clone(), entry, obstacle: None })
    }
}

#[derive(Default)]
pub struct Submissions {
    /// In the order of the arguments, and in natural order within a folder.
    pub all: Vec<Submission>,
    /// The other files beside somebody's solution. One may be newer work, so they are mentioned.
    pub others: Vec<PathBuf>,
}

/// What one entry of a graded folder holds.
#[derive(Default)]
struct Sent {
    files: Vec<PathBuf>,
    errors: Vec<FileError>,
    /// Whether it holds our own table or feedback.
    is_ours: bool,
}

impl Submissions {
    pub fn find(arguments: &[PathBuf]) -> Self {
        let places: Vec<_> = arguments.iter().map(|argument| real_folder(argument)).collect();
        let holds_all = |folder: &&Path| places.iter().all(|place| place.starts_with(folder));
        let top = places.first().and_then(|first| first.ancestors().find(holds_all));
        let mut submissions = Self::default();
        for (argument, place) in arguments.iter().zip(&places) {
            let place = place.strip_prefix(top.unwrap_or(Path::new(""))).unwrap_or(place);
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

    /// Adds `path`, which lies in `folder`. That folder is at `place` among all that is graded.
    fn add(&mut self, path: &Path, folder: &Path, place: &Path, obstacle: Option<Grade>) {
        let below = path.strip_prefix(folder).unwrap_or(path);
        let whole = place.join(below);
        let is_name = |part: &Component<'_>| matches!(part, Component::Normal(_));
        self.all.push(Submission {
            path: path.to_owned(),
            entry: below.iter().take(1).collect(),
            relative: whole.components().filter(is_name).collect(),
            obstacle,
        });
    }

    fn add_folder(&mut self, folder: &Path, place: &Path) {
        let before = self.solutions().count();
        let mut entries: Vec<_> = entries_of(folder).into_iter().collect();
        entries.sort_by_cached_key(|(entry, _)| natural_key(entry));
        let sources = entries.iter().map(|(entry, _)| entry).filter(|entry| entry.is_file());
        let parts: HashSet<_> = sources.flat_map(|source| files_beside(source)).collect();
        for (entry, mut sent) in entries {
            sent.files.sort_by_cached_key(|path| natural_key(path));
            let (solutions, others): (Vec<_>, Vec<_>) =
                sent.files.into_iter().partition(|file| is_solution(file));
            if solutions.is_empty() && sent.errors.is_empty() {
                let is_aid = has_name_of_test_data(&entry) || parts.contains(&entry);
                let is_only_ours = sent.is_ours && others.is_empty();
                if !is_aid && !is_only_ours {
                    let skipped = skipped(&entry, &others);
                    self.add(&skipped.path.clone(), folder, place, Some(skipped));
                }
                continue;
            }
            for error in sent.errors {
                let grade = Grade::new(&error.path, Verdict::Error, Some(error.diagnostic));
                self.add(&error.path, folder, place, Some(grade));
            }
            solutions.iter().for_each(|solution| self.add(solution, folder, place, None));
            self.others.extend(
                others.into_iter().filter(|it| !has_name_of_test_data(it) && !is_header(it)),
            );
        }
        if self.solutions().count() == before {
            let diagnostic =
                Diagnostic::new(format!("there are no solutions in {}", shown(folder)))
                    .with_hint("a solution is a source file or an executable");
            let grade = Grade::new(folder, Verdict::Error, Some(diagnostic));
            self.add(folder, folder, Path::new(""), Some(grade));
        }
    }
}

/// The folder that an argument is or lies in, with no links and no `..` in its path.
fn real_folder(argument: &Path) -> PathBuf {
    let folder = if argument.is_dir() { argument } else { folder_of(argument) };
    folder.canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_default()
}

fn entries_of(folder: &Path) -> BTreeMap<PathBuf, Sent> {
    let entry_of = |path: &Path| {
        let below = path.strip_prefix(folder).unwrap_or(path);
        folder.join(below.iter().take(1).collect::<PathBuf>())
    };
    let mut entries = BTreeMap::<PathBuf, Sent>::new();
    for found in walk(folder) {
        match found {
            Found::File(path) => {
                let sent = entries.entry(entry_of(&path)).or_default();
                if ownership::is_from_grade(&path) {
                    sent.is_ours = true;
                } else {
                    sent.files.push(path);
                }
            }
            Found::Folder(path) | Found::FolderLink(path) => {
                entries.entry(entry_of(&path)).or_default();
            }
            Found::Unreadable(error) => {
                entries.entry(entry_of(&error.path)).or_default().errors.push(*error);
            }
        }
    }
    entries
}

/// The row of an entry that holds these files and no solution. It is about the likeliest one.
fn skipped(entry: &Path, files: &[PathBuf]) -> Grade {
    let is_misnamed = |file: &&PathBuf| Language::of(&file.with_extension("")).is_some();
    let endings = known_extensions();
    let about = |path: &Path, reason: &str, remedy: &str| {
        let diagnostic = Diagnostic::new(format!("not graded, as {reason}")).with_hint(remedy);
        Grade::new(path, Verdict::Skipped, Some(diagnostic))
    };
    if let Some(file) = files.iter().find(|file| is_archive(file)) {
        about(file, "it is an archive", "unpack it")
    } else if let Some(file) = files.iter().find(is_misnamed) {
        let name = shown(file.file_stem().unwrap_or_default());
        about(file, "it has a second ending", &format!("rename it to {name}"))
    } else if let Some(file) = files.iter().find(|file| file.extension().is_none()) {
        about(file, "it has no ending", &format!("give it that of its language: {endings}"))
    } else if let Some(file) = files.first() {
        about(
            file,
            "it is neither a source nor an executable",
            &format!("a source ends in {endings}"),
        )
    } else if entry.is_symlink() {
        about(entry, "it is a link to a folder", "name it as an argument, or copy the folder here")
    } else {
        about(entry, "the folder is empty", "put the source in it")
    }
}

fn has_name_of_test_data(path: &Path) -> bool {
    let may_be_work = matches!(Role::of(path), Role::Other | Role::Bare);
    path.is_file() && !may_be_work && !has_extension(path, "txt")
}

fn is_header(path: &Path) -> bool {
    ["h", "hpp", "hh", "hxx"].iter().any(|extension| has_extension(path, extension))
}

fn is_solution(path: &Path) -> bool {
    Language::of(path).is_some() || is_program(path)
}

/// On a USB stick or a share every file may be marked executable, so we look at its first bytes too.
fn is_program(path: &Path) -> bool {
    // These open a script, and a program of Linux, Windows or macOS.
    const OPENINGS: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"];
    let Ok(Some(start)) = disk::read_start(path, 8) else { return false };
    is_executable(path) && OPENINGS.iter().any(|opening| start.starts_with(opening))
}
