//! One look at all the PATHs of a command, before any work is done.

use super::entry::Entry;
use super::kind::{Kind, Namesakes};
use super::named::{
    inputs_named_by, is_ignored, is_left_out, is_special, refusal_of_named, snapshot_named_by,
};
use super::orphans::{StaleFile, unclaimed};
use super::strays::{Stray, lone_answer_error};
use super::walk::{Found, walk_corpus, walk_snapshots};
use crate::console::FileError;
use crate::corpus::Task;
use crate::corpus::layout::{Listings, Role, Root, header, is_cases, is_snapshots, natural_key};
use crate::disk::{RealNames, or_here};
use crate::sys;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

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
    /// The folders of snapshots that they met, and the links to such folders.
    snapshot_folders: Vec<PathBuf>,
    has_errors: bool,
    /// How many PATHs are files that `verify` takes as they count in their corpus.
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
        let mut may_repeat = !is_alone;
        for root in roots {
            let path = root.path();
            if or_here(path).is_dir() {
                if is_alone || !is_ignored(path, true, listings) {
                    survey.add_folder(root, listings, observe);
                }
                if let Some(folder) = root.path_among_snapshots() {
                    survey.add_inputs_of_snapshots(&folder, listings);
                    may_repeat = true;
                }
            } else if !path.exists() || sys::files::is_stream(path) {
                survey.add_error(FileError::new(path, refusal_of_named(path)));
            } else if is_snapshot(path)
                && let Some(path) = root.path_among_snapshots()
            {
                survey.add_named_file(&root.beside(&path), task, is_alone, listings);
            } else {
                survey.add_named_file(root, task, is_alone, listings);
            }
        }
        // Repeats go first, because a case that is dropped must not claim a snapshot.
        if may_repeat {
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

    /// A folder of snapshots stands for their inputs, as a list of its files does.
    fn add_inputs_of_snapshots(&mut self, folder: &Path, listings: &mut Listings) {
        for found in walk_snapshots(folder) {
            if let Found::File(path) = found
                && is_snapshot(&path)
            {
                self.add_listed_file(&Root::new(&path, None), listings);
            }
        }
    }

    fn add_named_file(&mut self, root: &Root, task: Task, is_alone: bool, listings: &mut Listings) {
        // `verify` takes any file of a corpus, as a commit may change just that one.
        let takes_any = task == Task::Verify && is_file_of_a_corpus(root, listings);
        self.listed_files += usize::from(takes_any);
        if is_alone && (!takes_any || snapshot_named_by(root, listings).is_some()) {
            self.add_only_file(root, listings);
        } else {
            self.add_listed_file(root, listings);
        }
    }

    /// A list of files may come from a shell or from git, so each counts as it does in its folder.
    fn add_listed_file(&mut self, root: &Root, listings: &mut Listings) {
        let path = root.path();
        let mut inputs = inputs_named_by(root, listings);
        inputs.retain(|input| !is_left_out(input, root, listings));
        if inputs.is_empty() && !is_left_out(path, root, listings) {
            self.add_file(path.to_owned(), root, listings);
        }
        self.snapshots.extend(snapshot_named_by(root, listings));
        self.add_inputs(root, inputs, false, listings);
    }

    /// The user has named nothing else, so this file must stand for an input or an orphan.
    fn add_only_file(&mut self, root: &Root, listings: &mut Listings) {
        let path = root.path();
        let inputs = inputs_named_by(root, listings);
        let snapshot = snapshot_named_by(root, listings);
        if is_special(path) || (inputs.is_empty() && snapshot.is_none()) {
            return self.add_error(FileError::new(path, refusal_of_named(path)));
        }
        self.snapshots.extend(snapshot);
        self.add_inputs(root, inputs, true, listings);
    }

    /// Adds the `inputs` that the file of `root` stands for.
    fn add_inputs(
        &mut self,
        root: &Root,
        inputs: Vec<PathBuf>,
        is_alone: bool,
        listings: &mut Listings,
    ) {
        for input in inputs {
            // `output1.out` does not make an input of the expected answer `output1.txt`.
            let Kind::Input(mut case) = Kind::of(&input, &root.beside(&input), listings) else {
                continue;
            };
            case.is_named = is_alone && input == root.path();
            self.entries.push(Entry::Case(case));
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
                    self.snapshot_folders.push(path);
                }
                Found::FolderLink(path) => {
                    self.strays.insert(path, Stray::LinkedFolder);
                }
                // This walk passes over the snapshots of hidden inputs.
                Found::Folder(path) if is_folder_of_snapshots(&path, root) => {
                    self.snapshot_folders.push(path);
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
        snapshot_folders.extend(self.snapshot_folders.extract_if(.., |it| root.holds(it)));
        let mut walked = HashSet::new();
        while let Some(folder) = snapshot_folders.pop() {
            if !walked.insert(or_here(&folder).canonicalize().ok()) {
                continue;
            }
            for found in walk_snapshots(&folder) {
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

/// Where git cannot make links, it leaves a file in place of a `cases` that is one. That file is
/// the corpus gone missing, and no part of it.
fn is_file_of_a_corpus(root: &Root, listings: &mut Listings) -> bool {
    !root.path().file_name().is_some_and(is_cases) && root.is_near_snapshots(listings)
}

fn is_snapshot(file: &Path) -> bool {
    matches!(Role::of(file), Role::Snapshot | Role::Pending)
}

fn is_folder_of_snapshots(folder: &Path, root: &Root) -> bool {
    folder.file_name().is_some_and(is_snapshots) && !root.has_given_snapshots()
}
