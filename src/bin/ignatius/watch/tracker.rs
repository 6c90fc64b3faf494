//! From changes on disk to inputs that are due. An event is only a hint: a scan of the disk finds
//! the same work without it, only later.

use super::events::Change;
use super::ledger::Ledger;
use super::schedule::{Hint, Schedule};
use crate::corpus::{Case, Role, Root, Stamp, Stamps, is_misnamed_input, walk};
use crate::outcome::Outcome;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub struct Tracker {
    pub root: Root,
    pub schedule: Schedule,
    pub ledger: Ledger,
    /// How a scan saw each input that may be being written, with no events to say when that ends.
    sightings: HashMap<PathBuf, Option<Stamp>>,
    /// Folders to scan, each with the hint for a new input in it.
    to_scan: BTreeMap<PathBuf, Hint>,
}

/// What to do about an input that is due.
pub enum Due {
    Solve { bytes: u64 },
    Forget,
    Misnamed,
    Nothing,
}

impl Tracker {
    pub fn new(root: Root, settle: Duration) -> Self {
        let (schedule, ledger) = (Schedule::new(settle), Ledger::default());
        Self { root, schedule, ledger, sightings: HashMap::new(), to_scan: BTreeMap::new() }
    }

    pub fn observe(&mut self, path: &Path, change: Change) {
        let (role, now) = (Role::of(path), Instant::now());
        let companion = match change {
            Change::Written => Hint::Recheck(self.schedule.settle),
            Change::Saved | Change::Touched => Hint::Recheck(Duration::ZERO),
            Change::Removed => Hint::Disturbed,
        };
        let (inputs, hint): (Vec<_>, _) = match (role, change) {
            (Role::Input, _) if self.root.holds(path) => {
                self.sightings.remove(path);
                let hint = match change {
                    Change::Written => Hint::Writing,
                    Change::Saved => Hint::Saved,
                    Change::Touched => companion,
                    Change::Removed => Hint::Removed,
                };
                (vec![path.to_owned()], hint)
            }
            (Role::Expected, _) | (Role::Answer, Change::Removed) => {
                (self.ledger.owners(path).collect(), companion)
            }
            (Role::Snapshot, _) => {
                let owners = |it: PathBuf| self.ledger.owners(&it).collect::<Vec<_>>();
                (self.root.mirrored(path).flat_map(owners).collect(), companion)
            }
            // It may be misnamed; but not if it is a temporary file that is soon renamed.
            (Role::Other, Change::Saved) => (vec![path.to_owned()], Hint::Writing),
            _ => (Vec::new(), companion),
        };
        inputs.iter().for_each(|input| self.schedule.note(input, hint, now));

        // Events from inside a folder may never come: it moved as a whole, or filled too fast.
        let was_folder = change == Change::Removed
            && (role == Role::Other || self.ledger.below(path).next().is_some());
        if was_folder || is_folder(path) {
            let hint = if change == Change::Saved { Hint::Saved } else { Hint::Writing };
            let folders = self.root.mirrored(path).chain([path.to_owned()]);
            self.to_scan.extend(folders.filter(|it| self.root.holds(it)).map(|it| (it, hint)));
        }
    }

    pub fn want_full_scan(&mut self) {
        self.to_scan.insert(self.root.path.clone(), Hint::Writing);
    }

    pub fn wants_scan(&self) -> bool {
        !self.to_scan.is_empty()
    }

    /// Scans the folders that want it, and gives the errors that it met.
    pub fn scan(&mut self) -> Vec<Outcome> {
        let mut folders: Vec<_> = std::mem::take(&mut self.to_scan).into_iter().collect();
        folders.dedup_by(|(inner, _), (outer, _)| inner.starts_with(outer));
        let mut errors = Vec::new();
        for (folder, hint) in folders {
            let mut found = HashSet::new();
            let can_walk = folder == self.root.path || is_folder(&folder);
            for entry in can_walk.then(|| walk(&folder)).into_iter().flatten() {
                match entry {
                    Ok((input, Some(Role::Input))) => {
                        self.look_at(&input, hint);
                        found.insert(input.into_os_string());
                    }
                    Ok(_) => {}
                    Err(error) => errors.push(*error),
                }
            }
            for input in self.ledger.below(&folder).filter(|it| !found.contains(it.as_os_str())) {
                if !self.schedule.is_busy(input) {
                    self.schedule.note(input, Hint::Removed, Instant::now());
                }
            }
        }
        errors
    }

    /// Takes a last look at an input that is due, and puts it off if the disk says so.
    pub fn confirm(&mut self, case: &Case, hint: Hint) -> Due {
        let (input, now) = (&case.input, Instant::now());
        if Role::of(input) != Role::Input {
            return if is_misnamed_input(input) { Due::Misnamed } else { Due::Nothing };
        }
        let (sighting, stamp) = (self.sightings.remove(input), Stamp::of(input));
        if case.is_gone() {
            if hint == Hint::Removed {
                return Due::Forget;
            }
            self.schedule.note(input, Hint::Removed, now);
        } else if sighting.is_some_and(|seen| seen != stamp) {
            self.await_quiet(input, stamp);
        } else if hint != Hint::Disturbed || self.ledger.compare(input, &Stamps::of(case)).is_some()
        {
            return Due::Solve { bytes: stamp.map_or(0, |stamp| stamp.len) };
        }
        Due::Nothing
    }

    pub fn await_quiet(&mut self, input: &Path, stamp: Option<Stamp>) {
        self.sightings.insert(input.to_owned(), stamp);
        self.schedule.note(input, Hint::Writing, Instant::now());
    }

    /// Inputs that share a `.out` are in error together, and recover together.
    pub fn recheck_rivals(&mut self, input: &Path) {
        for rival in self.ledger.owners(input).filter(|rival| rival != input) {
            self.schedule.note(&rival, Hint::Recheck(Duration::ZERO), Instant::now());
        }
    }

    fn look_at(&mut self, input: &Path, hint_if_new: Hint) {
        if self.schedule.is_busy(input) {
            return;
        }
        let stamps = Stamps::of(&self.root.case(input));
        match (self.ledger.compare(input, &stamps), hint_if_new) {
            (Some(Hint::Writing), Hint::Writing) => self.await_quiet(input, stamps.input),
            (Some(Hint::Writing), hint) | (Some(hint), _) => {
                self.schedule.note(input, hint, Instant::now());
            }
            (None, _) => {}
        }
    }
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}
