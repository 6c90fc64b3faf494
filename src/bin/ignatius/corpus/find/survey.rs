//! One look at all the PATHs of a command, before any work is done.

use super::kind::{Kind, Namesakes};
use super::named::{files_named_like, inputs_named_by, is_snapshot, refusal_of_named};
use super::orphans::{StaleFile, unclaimed};
use super::strays::{Stray, lone_answer_error};
use super::walk::{Found, walk, walk_corpus};
use crate::console::FileError;
use crate::corpus::layout::{Case, Listings, Role, Root, natural_key};
use crate::corpus::snapshot::header;
use crate::corpus::{Outcome, Status, Task, git};
use crate::disk::{RealNames, is_absent, or_here};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// Something that a survey has found, and that gets a line in the report.
pub enum Entry {
    Case(Box<Case>),
    Orphan(PathBuf),
    Error(Box<FileError>),
}

impl Entry {
    pub fn is_orphan(&self) -> bool {
        matches!(self, Self::Orphan(_))
    }

    pub fn case(&self) -> Option<&Case> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Case(case) => &case.input,
            Self::Orphan(path) => path,
            Self::Error(error) => &error.path,
        }
    }

    /// The outcome of an orphan or an error. That of a case is known only once it is solved.
    pub fn known_outcome(&self) -> Option<Outcome> {
        match self {
            Self::Case(_) => None,
            Self::Orphan(path) => Some(Outcome::new(path, Status::Orphan)),
            Self::Error(error) => Some(FileError::clone(error).into()),
        }
    }
}

/// All that was found under the PATHs of a command, before any input is solved.
#[derive(Default)]
pub struct Survey {
    /// In natural order.
    pub entries: Vec<Entry>,
    pub strays: BTreeMap<PathBuf, Stray>,
    pub stale_files: Vec<StaleFile>,
    /// Every `.snap` that the walks met.
    snapshots: Vec<PathBuf>,
    /// Every file that they met and that is named as an expected answer.
    answers: Vec<PathBuf>,
    /// The links that they met and that lead to folders of snapshots.
    linked_snapshots: Vec<PathBuf>,
    has_errors: bool,
    /// How many PATHs are files of a corpus, as a hook lists them for `verify`.
    pub listed_files: usize,
}

impl Survey {
    pub fn of(roots: &[Root], task: Task) -> Self {
        Self::showing(roots, task, &mut Listings::default(), &mut |_| {})
    }

    /// Finds the inputs, and does not look for orphans or unused answers.
    pub fn of_inputs(roots: &[Root]) -> Self {
        Self::of_paths(roots, Task::Run, &mut Listings::default(), &mut |_| {}).sorted(roots)
    }

    /// Like [`Survey::of`], but it shows `observe` all that it finds. A folder is shown before it
    /// is read.
    pub fn showing(
        roots: &[Root],
        task: Task,
        listings: &mut Listings,
        observe: &mut dyn FnMut(&Found),
    ) -> Self {
        let mut survey = Self::of_paths(roots, task, listings, observe);
        for root in roots.iter().filter(|root| or_here(root.path()).is_dir()) {
            survey.add_snapshot_folders(root, listings, observe);
        }
        survey.add_orphans();
        survey.add_unused_answers(task);
        survey.sorted(roots)
    }

    fn of_paths(
        roots: &[Root],
        task: Task,
        listings: &mut Listings,
        observe: &mut dyn FnMut(&Found),
    ) -> Self {
        let mut survey = Self::default();
        let is_alone = roots.len() == 1;
        for root in roots {
            let is_folder = or_here(root.path()).is_dir();
            let mut steps = root.path().ancestors();
            let is_ignored = Role::of(root.path()) != Role::Snapshot
                && steps.any(|it| listings.ignores.names(it, is_folder || it != root.path()));
            if task == Task::Verify && !is_folder && root.is_near_snapshots(listings) {
                survey.add_listed_file(root, is_ignored, listings);
            } else if is_ignored && !is_alone {
                // Several PATHs may come from a shell, so each counts as it does in its folder.
            } else if is_folder {
                survey.add_folder(root, listings, observe);
            } else {
                survey.add_named_file(root, is_alone, listings);
            }
        }
        // Repeats go first, because a case that is dropped must not claim a snapshot.
        if !is_alone || survey.listed_files > 0 {
            survey.drop_repeats();
        }
        survey
    }

    fn sorted(mut self, roots: &[Root]) -> Self {
        // A link is followed if it is a PATH itself.
        let is_path = |link: &Path| roots.iter().any(|root| root.path() == link);
        self.strays.retain(|path, stray| *stray != Stray::LinkedFolder || !is_path(path));
        self.entries.sort_by_cached_key(|entry| natural_key(entry.path()));
        let mut namesakes = Namesakes::default();
        for entry in &mut self.entries {
            if let Entry::Case(case) = entry {
                namesakes.mark(case);
            }
        }
        self
    }

    /// Whether nothing was hidden from the walk, so that what it did not find is absent.
    pub fn is_complete(&self) -> bool {
        !self.has_errors
    }

    /// A file that cannot be removed is harmless, and is tried again next time.
    pub fn remove_stale_files(&self) {
        self.stale_files.iter().for_each(|file| drop(file.remove()));
    }

    pub fn warn_of_strays(&self, mut warn: impl FnMut(&Path, &str)) {
        for (path, stray) in &self.strays {
            warn(path, stray.warning());
        }
    }

    fn add_error(&mut self, error: FileError) {
        self.has_errors = true;
        self.entries.push(Entry::Error(Box::new(error)));
    }

    /// A hook gives `verify` whatever a commit touches. So a file counts as it does in its corpus
    /// even if it is alone, and one that was deleted stands for what it has left behind.
    fn add_listed_file(&mut self, root: &Root, is_ignored: bool, listings: &mut Listings) {
        self.listed_files += 1;
        let path = root.path();
        let snapshot = root.snapshot_of(path, listings).path;
        let is_accepted = Role::of(path).may_be_input() && snapshot.is_file();
        if (is_ignored || root.is_hidden()) && !is_accepted {
            return;
        }
        if !is_absent(path) {
            return self.add_file_or_inputs(root, false, listings);
        }
        let mut left = files_named_like(path, root, listings);
        if left.is_empty() && !is_accepted && !git::has_held(path) {
            return self.add_error(FileError::new(path, refusal_of_named(path)));
        }
        left.extend(is_accepted.then_some(snapshot));
        for file in left {
            self.add_file_or_inputs(&root.beside(&file), false, listings);
        }
    }

    fn add_named_file(&mut self, root: &Root, is_alone: bool, listings: &mut Listings) {
        let path = root.path();
        let names_nothing =
            is_alone && !is_snapshot(root) && inputs_named_by(root, listings).is_empty();
        if !path.is_file() || names_nothing {
            return self.add_error(FileError::new(path, refusal_of_named(path)));
        }
        self.add_file_or_inputs(root, is_alone, listings);
    }

    fn add_file_or_inputs(&mut self, root: &Root, is_alone: bool, listings: &mut Listings) {
        let path = root.path();
        let mut inputs = inputs_named_by(root, listings);
        if is_snapshot(root) {
            self.snapshots.push(path.to_owned());
            // A file of the same name beside `cases` comes second, and does not own it.
            inputs.truncate(1);
        } else if inputs.is_empty() {
            self.add_file(path.to_owned(), root, listings);
        }
        for input in inputs {
            let mut case = Case::locate(&input, &root.beside(&input), listings);
            case.is_named = is_alone && input == path;
            self.entries.push(Entry::Case(Box::new(case)));
        }
    }

    fn add_folder(
        &mut self,
        root: &Root,
        listings: &mut Listings,
        observe: &mut dyn FnMut(&Found),
    ) {
        walk_corpus(root.path(), root, |found| {
            observe(&found);
            match found {
                Found::File(path) => self.add_file(path, root, listings),
                Found::FolderLink(path) if root.keeps_snapshots_at(&path) => {
                    self.linked_snapshots.push(path);
                }
                Found::FolderLink(path) => {
                    self.strays.insert(path, Stray::LinkedFolder);
                }
                Found::Folder(_) => {}
                Found::Unreadable(error) => self.add_error(*error),
            }
        });
    }

    /// Snapshots are read through links to folders, so orphans are sought through them too.
    fn add_snapshot_folders(
        &mut self,
        root: &Root,
        listings: &mut Listings,
        observe: &mut dyn FnMut(&Found),
    ) {
        let mut snapshot_folders = vec![root.snapshots().to_owned()];
        snapshot_folders.extend(self.linked_snapshots.extract_if(.., |link| root.holds(link)));
        let mut walked = HashSet::new();
        while let Some(folder) = snapshot_folders.pop() {
            if !walked.insert(or_here(&folder).canonicalize().ok()) {
                continue;
            }
            for found in walk(&folder) {
                observe(&found);
                match found {
                    Found::File(path) => self.add_snapshot(path, root, listings),
                    Found::FolderLink(path) => snapshot_folders.push(path),
                    Found::Folder(_) => {}
                    Found::Unreadable(error) => self.add_error(*error),
                }
            }
        }
    }

    fn add_file(&mut self, path: PathBuf, root: &Root, listings: &mut Listings) {
        match Kind::of(&path, root, listings) {
            Kind::Input(case) => self.entries.push(Entry::Case(case)),
            Kind::Answer => self.answers.push(path),
            Kind::Unknown => self.strays.extend(Stray::of(&path).map(|it| (path, it))),
            Kind::Generated if matches!(Role::of(&path), Role::Temporary | Role::ErrorFile) => {
                self.stale_files.extend(StaleFile::of(&path, root, listings))
            }
            // With `--snapshots`, the user has said where the snapshots are.
            Kind::Generated if root.has_given_snapshots() || root.holds_snapshot(&path) => {}
            Kind::Generated => self.add_snapshot(path, root, listings),
        }
    }

    fn add_snapshot(&mut self, path: PathBuf, root: &Root, listings: &mut Listings) {
        match Role::of(&path) {
            Role::Temporary | Role::Pending => {
                self.stale_files.extend(StaleFile::of(&path, root, listings))
            }
            Role::Snapshot => self.snapshots.push(path),
            _ => {}
        }
    }

    /// Every snapshot of ours is either compared with a case or an orphan. No look at the disk may
    /// excuse one, or `verify` could pass with a snapshot unchecked.
    fn add_orphans(&mut self) {
        let snapshots = std::mem::take(&mut self.snapshots);
        let claimed = self
            .entries
            .iter()
            .filter_map(Entry::case)
            .map(|case| case.snapshot.as_path())
            .collect();
        let mut real_names = RealNames::default();
        let mut seen = HashSet::new();
        for path in unclaimed(snapshots, &claimed) {
            if !seen.insert(real_names.of(&path)) {
                continue;
            }
            match header::is_our_snapshot(&path) {
                Ok(true) => self.entries.push(Entry::Orphan(path)),
                Ok(false) => {}
                Err(error) => self.add_error(FileError::new(&path, error)),
            }
        }
    }

    /// `verify` must not pass while an expected answer is unchecked.
    fn add_unused_answers(&mut self, task: Task) {
        let answers = std::mem::take(&mut self.answers);
        let claimed = self
            .entries
            .iter()
            .filter_map(Entry::case)
            .flat_map(|case| &case.expected)
            .map(PathBuf::as_path)
            .collect();
        for path in unclaimed(answers, &claimed) {
            let Some(stray) = Stray::of_unused_answer(&path) else { continue };
            let is_new = self.strays.insert(path.clone(), stray).is_none();
            if is_new && stray == Stray::LoneAnswer && task == Task::Verify {
                let error = FileError::new(&path, lone_answer_error(&path));
                self.entries.push(Entry::Error(Box::new(error)));
            }
        }
        if task == Task::Verify {
            self.strays.retain(|_, stray| *stray != Stray::LoneAnswer);
        }
    }

    /// PATHs may overlap, and may reach one folder by several names.
    fn drop_repeats(&mut self) {
        let mut real_names = RealNames::default();
        let mut seen = HashSet::new();
        self.entries.retain(|entry| seen.insert(real_names.of(entry.path())));
    }
}
