//! Finding work by looking at the disk, for all that no event has told.

use super::state::{StrayRecord, Tracker, is_folder};
use crate::corpus::find::{Found, StaleFile, Stray, walk};
use crate::corpus::layout::{Role, may_hold_answers};
use crate::corpus::pipeline::Stamps;
use crate::disk::{Stamp, or_here};
use crate::outcome::Outcome;
use crate::watch::ledger::Difference;
use crate::watch::schedule::Hint;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// What a scan saw. The waits for it begin when the scan has ended, which can be much later.
#[derive(Default)]
pub struct Scanned {
    notes: Vec<Note>,
    new_inputs: Vec<PathBuf>,
    /// Whether an input that is waiting has gained or changed a file.
    is_still_arriving: bool,
    errors: Vec<Outcome>,
}

struct Note {
    path: PathBuf,
    hint: Hint,
}

impl Tracker {
    /// Gives every folder to `cover`, and takes note of the stray files. The first pass does the
    /// rest of what a scan would do.
    pub fn begin(&mut self, cover: &mut impl FnMut(&Path)) {
        for top in [self.root.path().to_owned(), self.root.snapshots().to_owned()] {
            self.enter(top.clone(), cover);
            for found in walk(&top) {
                match found {
                    Found::Folder(folder) => self.enter(folder, cover),
                    Found::File(path) if matches!(Role::of(&path), Role::Bare | Role::Other) => {
                        let has_warning = Stray::of(&path).is_some();
                        self.strays.insert(
                            path.clone(),
                            StrayRecord { stamp: Stamp::of(&path), has_warning },
                        );
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn want_full_scan(&mut self, now: Instant) {
        self.to_scan.insert(self.root.path().to_owned(), Hint::Writing);
        self.snapshot_folders_to_scan.insert(self.root.snapshots().to_owned());
        self.quiet_at.retain(|_, quiet| now < *quiet);
    }

    /// Asks for a scan of each folder that has gained or lost a name.
    pub fn glance(&mut self) {
        let changed =
            self.folders.iter().filter(|(folder, stamp)| Stamp::of(or_here(folder)) != **stamp);
        let changed: Vec<_> = changed.map(|(folder, _)| folder.clone()).collect();
        for folder in changed {
            self.want_scan(&folder, Hint::Writing);
        }
    }

    /// Asks for a scan of the inputs that a change to `folder` may concern.
    pub(super) fn want_scan(&mut self, folder: &Path, hint: Hint) {
        let mut folders = vec![folder.to_owned()];
        if may_hold_answers(folder) {
            folders.extend(folder.parent().map(Path::to_owned));
        }
        if self.root.holds_snapshot(folder) {
            self.snapshot_folders_to_scan.insert(folder.to_owned());
        }
        folders.extend(self.root.mirrored(folder));
        for folder in folders.into_iter().filter(|folder| self.root.holds(folder)) {
            self.to_scan.insert(folder, hint);
        }
    }

    /// Scans the folders that want it. Each goes to `cover` before it is read, so that a change
    /// cannot fall between the scan and the watch.
    pub fn scan(&mut self, cover: &mut impl FnMut(&Path)) -> Scanned {
        let mut scanned = Scanned::default();
        let mut folders: Vec<_> = std::mem::take(&mut self.to_scan).into_iter().collect();
        folders.dedup_by(|(inner, _), (outer, _)| inner.starts_with(outer));
        // The snapshots must be watched before their stamps are taken with those of the inputs.
        let mut leftovers = Vec::new();
        for folder in std::mem::take(&mut self.snapshot_folders_to_scan) {
            let mut files = self.files_in(&folder, cover, &mut Vec::new());
            files.retain(|file| matches!(Role::of(file), Role::Temporary | Role::Pending));
            leftovers.extend(files);
        }
        for (folder, hint) in folders {
            self.scan_inputs(&folder, hint, cover, &mut scanned);
        }
        for path in leftovers {
            self.clear_if_litter(&path);
        }
        scanned
    }

    /// Schedules what a scan saw, and gives the errors that it met.
    pub fn take_in(&mut self, scanned: Scanned, now: Instant) -> Vec<Outcome> {
        if scanned.is_still_arriving {
            self.burst.expect_more(now);
        }
        for input in &scanned.new_inputs {
            self.burst.arrived(input, now);
        }
        for note in &scanned.notes {
            self.schedule.note(&note.path, note.hint, now);
        }
        scanned.errors
    }

    fn enter(&mut self, folder: PathBuf, cover: &mut impl FnMut(&Path)) {
        cover(&folder);
        let stamp = Stamp::of(or_here(&folder));
        self.folders.insert(folder, stamp);
    }

    fn files_in(
        &mut self,
        top: &Path,
        cover: &mut impl FnMut(&Path),
        errors: &mut Vec<Outcome>,
    ) -> Vec<PathBuf> {
        let from_top = self.folders.range(top.to_owned()..).map(|(folder, _)| folder);
        let known: Vec<_> =
            from_top.take_while(|folder| folder.starts_with(top)).cloned().collect();
        for folder in known {
            if self.root.holds(&folder) || self.root.holds_snapshot(top) {
                self.folders.remove(&folder);
            }
        }
        let mut files = Vec::new();
        // Only the two top folders may be links.
        if top != self.root.path() && top != self.root.snapshots() && !is_folder(top) {
            return files;
        }
        self.enter(top.to_owned(), cover);
        for found in walk(top) {
            match found {
                Found::File(path) => files.push(path),
                Found::Folder(folder) => self.enter(folder, cover),
                Found::FolderLink(_) => {}
                Found::Unreadable(error) => errors.push(*error),
            }
        }
        files
    }

    fn scan_inputs(
        &mut self,
        folder: &Path,
        hint: Hint,
        cover: &mut impl FnMut(&Path),
        scanned: &mut Scanned,
    ) {
        let files = self.files_in(folder, cover, &mut scanned.errors);
        self.listings.forget_tree(folder);
        self.listings.refresh(folder);
        let mut present: HashSet<OsString> = HashSet::new();
        let mut strays = HashSet::new();
        for path in files {
            if self.listings.is_input(&path) {
                self.look_at_input(&path, hint, scanned);
                present.insert(path.into_os_string());
            } else if matches!(Role::of(&path), Role::Bare | Role::Other) {
                self.look_at_stray(&path, scanned);
                strays.insert(path);
            } else if matches!(Role::of(&path), Role::Temporary | Role::ErrorFile) {
                self.clear_if_litter(&path);
            }
        }
        if folder == self.root.path() {
            self.strays.retain(|path, _| strays.contains(path));
        }
        for input in self.ledger.below(folder) {
            if !present.contains(input.as_os_str()) && !self.schedule.is_busy(input) {
                scanned.notes.push(Note { path: input.clone(), hint: Hint::Removed });
            }
        }
    }

    fn look_at_input(&mut self, input: &Path, hint_if_changed: Hint, scanned: &mut Scanned) {
        let is_new = !self.ledger.knows(input);
        if self.schedule.is_busy(input) {
            if let Some(seen) = self.last_seen.get(input).copied().filter(|_| is_new) {
                let stamps = Stamps::of(&self.locate(input));
                if stamps != seen {
                    scanned.is_still_arriving = true;
                    self.last_seen.insert(input.to_owned(), stamps);
                    scanned.notes.push(Note { path: input.to_owned(), hint: Hint::Writing });
                }
            }
            return;
        }
        let stamps = Stamps::of(&self.locate(input));
        let hint = match self.ledger.compare(input, &stamps) {
            Difference::None => return,
            Difference::Input => hint_if_changed,
            Difference::Companion => Hint::Disturbed,
        };
        if hint != Hint::MovedIn {
            self.last_seen.insert(input.to_owned(), stamps);
            if is_new {
                scanned.new_inputs.push(input.to_owned());
            }
        }
        scanned.notes.push(Note { path: input.to_owned(), hint });
    }

    fn look_at_stray(&mut self, path: &Path, scanned: &mut Scanned) {
        let is_known = self.strays.get(path).is_some_and(|record| record.stamp == Stamp::of(path));
        if !is_known && !self.schedule.is_busy(path) {
            scanned.notes.push(Note { path: path.to_owned(), hint: Hint::Stray });
        }
    }

    fn clear_if_litter(&mut self, path: &Path) {
        // An input that has just gone may be in the middle of a save.
        if self.schedule.is_busy(&path.with_extension("")) {
            return;
        }
        if let Some(litter) = StaleFile::of(path, &self.root, &mut self.listings) {
            litter.try_to_remove();
        }
    }
}
