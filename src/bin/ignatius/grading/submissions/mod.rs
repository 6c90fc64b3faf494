//! Finding the solutions that the arguments of `grade` name.
//!
//! A class is a list of entries: those of one folder, or else the arguments themselves. `sent` says
//! what an entry holds, `programs` which sources are programs, `rows` what gets a row, and
//! `projects` which files each program may see.

mod programs;
mod projects;
mod rows;
mod sent;

pub use projects::project_of_file;

use super::compile::{Language, Project};
use super::results::Grade;
use crate::answers::holds_mazes;
use crate::console::{Diagnostic, FileError, pasteable, shown};
use crate::corpus::find::walk;
use crate::corpus::layout::{Ignores, has_extension, natural_key, parent};
use crate::disk::{self, real_path, unfollowed};
use anyhow::{Result, ensure};
use programs::has_program_of_its_name;
use projects::{project_in_class, reaches_out_of, word_for, words_of};
use rows::{rows_of, skipped};
use sent::{IsReport, Sent, entries_of, is_from_a_tool, is_left_out, is_solution};
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// A solution, or what a student sent in place of one. It gets one row of the report.
#[derive(Default)]
pub struct Submission {
    pub path: PathBuf,
    /// The entry of the class that it is or lies in, as a path from the folder of the class.
    pub entry: PathBuf,
    /// Its own path from there, which names its feedback.
    pub relative: PathBuf,
    /// The row that it gets if it cannot be graded, as for an archive.
    pub obstacle: Option<Grade>,
    pub project: Project,
    /// The row that it gets under confinement, if it is a link to what its sender did not send.
    pub refusal_of_link: Option<Grade>,
}

impl Submission {
    /// The row of a ready command, if there is one.
    pub fn of_command(words: &[OsString]) -> Option<Self> {
        let entry =
            PathBuf::from(Path::new(words.last()?).file_name().unwrap_or("command".as_ref()));
        let path = words.join(" ".as_ref()).into();
        Some(Self { path, relative: entry.clone(), entry, ..Self::default() })
    }
}

#[derive(Default)]
pub struct Submissions {
    /// In natural order.
    pub all: Vec<Submission>,
    /// The warnings about files that get no row.
    pub remarks: Vec<Remark>,
    /// Those that leave the teacher nothing to do.
    pub details: Vec<Remark>,
    /// The real path of the folder that holds all that is graded.
    top: PathBuf,
    /// The folders that were searched, as paths from `top`.
    searched: Vec<PathBuf>,
    entries: Vec<Sent>,
}

pub struct Remark {
    pub path: PathBuf,
    pub message: String,
}

impl Submissions {
    pub fn find(arguments: &[PathBuf], is_report: IsReport) -> Self {
        let mut found = Self::default();
        match arguments {
            [] => {}
            [folder] if folder.is_dir() => {
                found.top = real_path(folder);
                found.searched.push(PathBuf::new());
                match entries_of(folder) {
                    Ok(entries) => found.add_class(entries, false, folder, is_report),
                    Err(error) => found.add_error(FileError::new(folder, error)),
                }
            }
            [file] => {
                found.top = parent(&unfollowed(file)).to_owned();
                found.add(file, file, project_of_file(file), None);
            }
            [first, ..] => {
                let places: Vec<_> = arguments.iter().map(|it| unfollowed(it)).collect();
                let holds_all =
                    |folder: &&Path| places.iter().all(|it| parent(it).starts_with(folder));
                found.top = places[0].ancestors().find(holds_all).unwrap_or(Path::new("")).into();
                found.searched = arguments.iter().map(|it| found.place_of(it)).collect();
                found.add_class(arguments.to_vec(), true, disk::folder_of(first), is_report);
            }
        }
        found
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Submission> {
        self.all.iter().filter(|submission| submission.obstacle.is_none())
    }

    /// Fails if one of the `arguments` is test data. After a pattern such as `--private exam/*.in`,
    /// all but the first test would be taken for solutions, and stay public.
    pub fn ensure_no_test(&self, arguments: &[PathBuf], tests: &[&PathBuf]) -> Result<()> {
        let folder_of = |path: &Path| parent(&unfollowed(path)).to_owned();
        let holds_a_solution = |argument: &&PathBuf| {
            self.solutions().any(|it| it.path.starts_with(argument) && is_solution(&it.path))
        };
        let (with_solution, others): (Vec<_>, Vec<_>) =
            arguments.iter().partition(holds_a_solution);
        // In a class that lies apart from the tests, it is only what one student has sent.
        let mut classes: HashSet<_> = with_solution.iter().map(|it| folder_of(it)).collect();
        classes.retain(|class| tests.iter().all(|test| folder_of(test) != *class));
        for argument in others.into_iter().filter(|it| !classes.contains(&folder_of(it))) {
            let is_test = |path: &Path| has_extension(path, "in") || holds_mazes(path);
            let has_test = is_test(argument) || walk(argument).any(|found| is_test(found.path()));
            let message =
                format!("{} is named as a solution, but it is test data", shown(argument));
            let hint = "--cases and --private each take one PATH, so name the folder of the tests";
            ensure!(!has_test, Diagnostic::new(message).with_hint(hint));
        }
        Ok(())
    }

    /// Whether code that `submission` does not see lies loose beside it, and could be its own. Another
    /// program counts only if the `errors` of the submission name it.
    pub fn has_loose_code_beside(&self, submission: &Submission, errors: &str) -> bool {
        let program = &submission.path;
        let Some(language) = Language::of(program) else { return false };
        let mut names = words_of(errors);
        // Errors often hold these words by chance.
        names.retain(|word| word.len() > 2 && word != "main");
        let is_open = |sent: &&Sent| sent.programs.iter().all(|it| *it == sent.entry);
        let files = self.entries.iter().filter(is_open).flat_map(|sent| &sent.files);
        let mut code = files.filter(|it| language.takes(it) && word_for(it) != word_for(program));
        !submission.project.is_alone
            && reaches_out_of(program, &self.top.join(&submission.entry))
            && code.any(|file| names.contains(&word_for(file)) || !has_program_of_its_name(file))
    }

    /// Whether this path from `top` would have a row, if a submission were there.
    pub fn would_include(&self, relative: &Path) -> bool {
        let is_searched = self.searched.iter().any(|folder| relative.starts_with(folder));
        is_searched || disk::is_absent(&self.top.join(relative))
    }

    /// Adds the entries of the class in `folder`. A link to a folder is followed only if the entries
    /// `are_arguments`.
    fn add_class(
        &mut self,
        mut paths: Vec<PathBuf>,
        are_arguments: bool,
        folder: &Path,
        is_report: IsReport,
    ) {
        paths.sort_by_cached_key(|path| natural_key(path));
        let mut ignores = Ignores::default();
        let mut entries = Vec::new();
        for path in paths {
            let is_folder = path.is_dir() && (are_arguments || !path.is_symlink());
            if disk::is_absent(&path) {
                // Its row says that it does not exist.
                self.add(&path, &path, Project::default(), None);
            } else if is_left_out(&path, is_folder, &mut ignores) {
                continue;
            } else if is_folder && is_from_a_tool(&path) {
                self.remark(&path, "not graded, as a tool made this folder");
            } else {
                entries.push(Sent::of(&path, is_folder, &mut ignores, is_report));
            }
        }
        let programs: usize = entries.iter().map(|sent| sent.programs.len()).sum();
        // The entries with programs go first, as the rows of the others depend on what those see.
        entries.sort_by_key(|sent| sent.programs.is_empty());
        let mut shared = HashSet::new();
        for sent in &entries {
            let path = &sent.entry;
            let rows = rows_of(sent, &shared);
            for solution in rows.solutions {
                let is_only = programs == 1 && !sent.programs.is_empty();
                let project = project_in_class(&solution, sent, is_only, &mut ignores);
                if !sent.programs.is_empty() {
                    shared.extend(project.parts.iter().cloned());
                }
                self.add(&solution, path, project, None);
            }
            for grade in rows.obstacles {
                self.add(&grade.path.clone(), path, Project::default(), Some(grade));
            }
            rows.warning.iter().for_each(|warning| self.remark(path, warning));
            self.details.extend(rows.detail.map(|message| Remark { path: path.clone(), message }));
        }
        self.remarks.sort_by_cached_key(|remark| natural_key(&remark.path));
        self.all.sort_by_cached_key(|it| [natural_key(&it.entry), natural_key(&it.relative)]);
        self.all.dedup_by(|later, earlier| later.relative == earlier.relative);
        ignores.errors.into_iter().for_each(|error| self.add_error(error));
        self.check_the_whole(folder);
        self.entries = entries;
    }

    /// Says so if the class in `folder` has no solution, or seems to lie one folder deeper.
    fn check_the_whole(&mut self, folder: &Path) {
        let solutions: Vec<_> = self.solutions().collect();
        let Some(first) = solutions.first() else {
            let diagnostic =
                Diagnostic::new(format!("there are no solutions in {}", shown(folder)))
                    .with_hint("a solution is a source file or an executable");
            return self.add_error(FileError::new(folder, diagnostic));
        };
        let holds_all = |above: &&Path| solutions.iter().all(|it| it.path.starts_with(above));
        if solutions.len() > 1
            && solutions.iter().all(|it| it.entry == first.entry)
            && let Some(wrapper) = first.path.ancestors().find(holds_all).map(Path::to_owned)
        {
            let message = format!(
                "all the solutions are in this folder, and so count as one submission; if it holds \
                 a class, give it instead: ignatius grade {}",
                pasteable(&wrapper)
            );
            self.remark(&wrapper, &message);
        }
    }

    /// Adds `path`, which is the `entry` or lies in it.
    fn add(&mut self, path: &Path, entry: &Path, project: Project, obstacle: Option<Grade>) {
        let below = path.strip_prefix(entry).unwrap_or(Path::new(""));
        let leads_out = path.is_symlink() && path.exists() && {
            let target = real_path(path);
            let is_in_folder = path != entry && target.starts_with(real_path(entry));
            !is_in_folder && !project.parts.contains(&target)
        };
        let reason = "it is a link that leads outside";
        let refusal_of_link = leads_out.then(|| skipped(path, reason, "copy the file here"));
        let entry = self.place_of(entry);
        let relative = entry.components().chain(below.components()).collect();
        let path = path.to_owned();
        self.all.push(Submission { path, entry, relative, obstacle, project, refusal_of_link });
    }

    /// Adds a row that is no student's.
    fn add_error(&mut self, error: FileError) {
        let row = Grade::of_file_error(error);
        self.all.push(Submission {
            path: row.path.clone(),
            obstacle: Some(row),
            ..Submission::default()
        });
    }

    /// The path of an entry from `top`.
    fn place_of(&self, entry: &Path) -> PathBuf {
        let real = unfollowed(entry);
        let steps = real.strip_prefix(&self.top).unwrap_or(&real).components();
        steps.filter(|step| matches!(step, Component::Normal(_))).collect()
    }

    fn remark(&mut self, path: &Path, message: &str) {
        self.remarks.push(Remark { path: path.to_owned(), message: message.to_owned() });
    }
}
