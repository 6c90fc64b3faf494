//! What the tracker knows, and what it does when a job ends.

use crate::corpus::layout::{Case, Listings, Root};
use crate::corpus::pipeline::Stamps;
use crate::disk::Stamp;
use crate::outcome::{Outcome, Status};
use crate::watch::burst::Burst;
use crate::watch::ledger::Ledger;
use crate::watch::message::Done;
use crate::watch::schedule::{Hint, Schedule, Waits};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How soon an input is looked at again if one of its files was changing.
pub(super) const SOON: Duration = Duration::from_millis(20);

pub struct Tracker {
    pub(super) root: Root,
    pub(super) listings: Listings,
    pub(super) schedule: Schedule,
    pub(super) ledger: Ledger,
    pub(super) burst: Burst,
    /// How a scan saw each case that may be being written, where no event says when that ends.
    pub(super) last_seen: HashMap<PathBuf, Stamps>,
    /// Files that are being written, with the time at which they count as quiet.
    pub(super) quiet_at: HashMap<PathBuf, Instant>,
    /// The files that are not named as inputs, as they were last looked at.
    pub(super) strays: HashMap<PathBuf, StrayRecord>,
    /// The stamp of each folder when it was last scanned.
    pub(super) folders: BTreeMap<PathBuf, Option<Stamp>>,
    /// Folders of inputs to scan, each with the hint for a new input in it.
    pub(super) to_scan: BTreeMap<PathBuf, Hint>,
    pub(super) snapshot_folders_to_scan: BTreeSet<PathBuf>,
}

#[derive(Clone, Copy)]
pub(super) struct StrayRecord {
    pub(super) stamp: Option<Stamp>,
    pub(super) has_warning: bool,
}

impl Tracker {
    pub fn new(root: Root, waits: Waits) -> Self {
        Self {
            root,
            listings: Listings::default(),
            schedule: Schedule::new(waits),
            ledger: Ledger::default(),
            burst: Burst::default(),
            last_seen: HashMap::new(),
            quiet_at: HashMap::new(),
            strays: HashMap::new(),
            folders: BTreeMap::new(),
            to_scan: BTreeMap::new(),
            snapshot_folders_to_scan: BTreeSet::new(),
        }
    }

    pub fn set_waits(&mut self, waits: Waits) {
        self.schedule.set_waits(waits);
    }

    pub fn add_to_first_pass(&mut self, input: &Path, now: Instant) {
        self.schedule.note(input, Hint::FirstPass, now);
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.schedule.next_due()
    }

    pub fn is_in_burst(&self, now: Instant) -> bool {
        self.burst.is_on(now)
    }

    /// Takes the end of a job, and gives its outcome if that should be reported.
    pub fn conclude(&mut self, done: Done, is_polling: bool, now: Instant) -> Option<Outcome> {
        let input = &done.input;
        self.schedule.finish(input);
        // An error in a file that is already being saved again is no news.
        let is_saved_again = matches!(
            self.schedule.waiting(input),
            Some(Hint::Closed | Hint::MovedIn | Hint::Writing)
        );
        let result = done.result.filter(|it| it.outcome.status != Status::Error || !is_saved_again);
        let Some(landed) = result else {
            if is_saved_again {
                // The next job is already waiting.
            } else if is_polling || done.hint == Hint::InNewFolder {
                // No event will say whether it is still being written, so we assume that it is.
                let stamps = Stamps::of(&self.locate(input));
                self.await_quiet(input, stamps, now);
            } else {
                self.schedule.note(input, Hint::Recheck(SOON), now);
            }
            return None;
        };
        let recorded = self.ledger.record(&landed, done.hint, now);
        if let Some(hint) = recorded.look_again {
            self.schedule.note(input, hint, now);
        }
        recorded.is_news.then_some(landed.outcome)
    }

    pub(super) fn locate(&mut self, input: &Path) -> Case {
        Case::locate(input, &self.root, &mut self.listings)
    }

    pub(super) fn await_quiet(&mut self, input: &Path, stamps: Stamps, now: Instant) {
        self.last_seen.insert(input.to_owned(), stamps);
        self.schedule.note(input, Hint::Writing, now);
    }
}

pub(super) fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}
