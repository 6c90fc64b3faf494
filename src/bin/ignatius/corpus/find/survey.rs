//! One look at all the PATHs of a command, before any work is done.

use super::orphans::{Litter, is_abandoned};
use super::strays::Stray;
use super::walk::{Found, walk};
use crate::corpus::content::is_expected_answer;
use crate::corpus::layout::{CASES, Case, Listings, Role, Root, SNAPSHOTS, natural_key};
use crate::diagnostic::Diagnostic;
use crate::disk::{folder_of, is_absence, or_here, ownership, unreadable};
use crate::outcome::{Outcome, Status, Task};
use crate::quote::{pasteable, shown};
use crate::sys;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// One line of the coming report.
pub enum Entry {
    Case(Case),
    /// An orphan, or an error that the walk met.
    Known(Outcome),
}

impl Entry {
    pub fn path(&self) -> &Path {
        match self {
            Self::Case(case) => &case.input,
            Self::Known(outcome) => &outcome.path,
        }
    }
}

#[derive(Default)]
pub struct Survey {
    /// In natural order.
    pub entries: Vec<Entry>,
    /// Files that hold mazes but are not named as inputs.
    misnamed: Vec<PathBuf>,
    archives: Vec<PathBuf>,
    litter: Vec<Litter>,
    has_errors: bool,
}

impl Survey {
    pub fn of(roots: &[Root], task: Task) -> Self {
        let mut survey = Self::default();
        let mut listings = Listings::default();
        for root in roots {
            if or_here(root.path()).is_dir() {
                survey.add_folder(root, task, &mut listings);
            } else {
                survey.add_named_file(root, &mut listings);
            }
        }
        survey.entries.sort_by_cached_key(|entry| natural_key(entry.path()));
        survey.misnamed.sort_by_cached_key(|path| natural_key(path));
        survey.archives.sort_by_cached_key(|path| natural_key(path));
        if roots.len() > 1 {
            survey.drop_repeats();
        }
        survey
    }

    /// Whether nothing was hidden from the walk, so that what it did not find is absent.
    pub fn is_complete(&self) -> bool {
        !self.has_errors
    }

    pub fn clear_litter(&self) {
        self.litter.iter().for_each(Litter::clear);
    }

    /// Gives `warn` a warning for each archive, and one for all the misnamed files together.
    pub fn warn_of_strays(&self, mut warn: impl FnMut(&Path, &str)) {
        if let Some((first, others)) = self.misnamed.split_first() {
            warn(first, &Stray::Misnamed.warning(others.len()));
        }
        for archive in &self.archives {
            warn(archive, &Stray::Archive.warning(0));
        }
    }

    fn add_error(&mut self, outcome: Outcome) {
        self.has_errors = true;
        self.entries.push(Entry::Known(outcome));
    }

    fn add_named_file(&mut self, root: &Root, listings: &mut Listings) {
        let path = root.path();
        if let Some(diagnostic) = refusal_of_named(path, listings) {
            return self.add_error(Outcome::error(path, diagnostic));
        }
        let case = Case::locate(path, root, listings);
        if !is_expected_answer(&case) {
            return self.entries.push(Entry::Case(case));
        }
        // A pattern such as `*.txt` names the answers too. Each stands for its input.
        let snapshots = root.has_given_snapshots().then(|| root.snapshots());
        for input in &case.answers_to {
            self.entries.push(Entry::Case(Case::locate(
                input,
                &Root::new(input, snapshots),
                listings,
            )));
        }
    }

    fn add_folder(&mut self, root: &Root, task: Task, listings: &mut Listings) {
        let mut snapshot_folders = vec![root.snapshots().to_owned()];
        if root.is_in_cases() && !root.path().ends_with(CASES) {
            snapshot_folders.push(root.path().join(SNAPSHOTS));
        }
        for found in walk(root.path()) {
            match found {
                Found::File(path) => self.add_file(path, root, listings),
                Found::Folder(path) => {
                    if sys::is_same_name(path.file_name().unwrap_or_default(), CASES) {
                        snapshot_folders.push(root.mirror(&path));
                    }
                }
                Found::Unreadable(outcome) => self.add_error(*outcome),
            }
        }
        if matches!(task, Task::Judge | Task::Grade) {
            return;
        }
        snapshot_folders.sort();
        snapshot_folders.dedup_by(|inner, outer| inner.starts_with(outer));
        for found in snapshot_folders.iter().flat_map(|folder| walk(folder)) {
            match found {
                Found::File(path) => self.add_snapshot(&path, root, listings),
                Found::Folder(_) => {}
                Found::Unreadable(outcome) => self.add_error(*outcome),
            }
        }
    }

    fn add_file(&mut self, path: PathBuf, root: &Root, listings: &mut Listings) {
        if listings.is_input(&path) {
            let case = Case::locate(&path, root, listings);
            if !is_expected_answer(&case) {
                self.entries.push(Entry::Case(case));
            }
            return;
        }
        match Role::of(&path) {
            Role::Temporary | Role::ErrorFile => {
                self.litter.extend(Litter::of(&path, root, listings))
            }
            Role::Bare | Role::Other => match Stray::of(&path) {
                Some(Stray::Archive) => self.archives.push(path),
                Some(Stray::Misnamed) => self.misnamed.push(path),
                None => {}
            },
            _ => {}
        }
    }

    fn add_snapshot(&mut self, path: &Path, root: &Root, listings: &mut Listings) {
        match Role::of(path) {
            Role::Temporary | Role::Pending => self.litter.extend(Litter::of(path, root, listings)),
            Role::Snapshot if is_abandoned(path, root, listings) => {
                match ownership::is_our_snapshot(path) {
                    Ok(true) => self.entries.push(Entry::Known(Outcome::new(path, Status::Orphan))),
                    Ok(false) => {}
                    Err(error) => self.add_error(Outcome::error(path, error)),
                }
            }
            _ => {}
        }
    }

    /// PATHs may overlap, and may reach one folder by several names.
    fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        self.entries.retain(|entry| {
            let folder = folder_of(entry.path());
            let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
            seen.insert(folder.join(entry.path().file_name().unwrap_or_default()))
        });
    }
}

/// Why a PATH that is not a folder cannot be taken as an input.
fn refusal_of_named(path: &Path, listings: &mut Listings) -> Option<Diagnostic> {
    let name = shown(path);
    let diagnostic = match path.metadata() {
        Ok(metadata) if metadata.is_file() && listings.is_input(path) => return None,
        Ok(_) if Stray::of(path) == Some(Stray::Archive) => {
            Diagnostic::new(format!("{name} is an archive"))
                .with_hint("unpack it, and name its folder")
        }
        Ok(_) => {
            Diagnostic::new(format!("{name} is not a folder or a *.in or *.txt file")).with_hint(
                format!("rename it, or print its answer: ignatius solve {}", pasteable(path)),
            )
        }
        Err(error) if is_absence(&error) => {
            let hint = if path == CASES {
                "`ignatius init` makes it, with examples; or name a folder of *.in files"
            } else {
                "name a folder of *.in files, or one such file; the default is ./cases"
            };
            Diagnostic::new(format!("{name} does not exist")).with_hint(hint)
        }
        Err(error) => Diagnostic::new(format!("{}: {error}", unreadable(path))),
    };
    Some(diagnostic)
}
