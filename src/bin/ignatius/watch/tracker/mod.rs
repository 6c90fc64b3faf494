//! From changes on disk to inputs that are due.
//!
//! An event is only a hint to look at the disk. A scan finds the same work without it, only later.
//! The tracker reads no clock: every call is told the time.

mod due;
mod observe;
mod scan;

pub use due::Due;

use super::burst::Burst;
use super::ledger::Ledger;
use super::message::Done;
use super::schedule::{Hint, Schedule, Waits};
use crate::corpus::layout::{Case, Listings, Root};
use crate::corpus::pipeline::Stamps;
use crate::disk::Stamp;
use crate::outcome::{Outcome, Status};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How soon an input is looked at again if one of its files was changing.
const SOON: Duration = Duration::from_millis(20);

pub struct Tracker {
    root: Root,
    listings: Listings,
    schedule: Schedule,
    ledger: Ledger,
    burst: Burst,
    /// How a scan saw each case that may be being written, where no event says when that ends.
    last_seen: HashMap<PathBuf, Stamps>,
    /// Files that are being written, with the time at which they count as quiet.
    quiet_at: HashMap<PathBuf, Instant>,
    /// The files that are not named as inputs, as they were last looked at.
    strays: HashMap<PathBuf, StrayRecord>,
    /// The stamp of each folder when it was last scanned.
    folders: BTreeMap<PathBuf, Option<Stamp>>,
    /// Folders of inputs to scan, each with the hint for a new input in it.
    to_scan: BTreeMap<PathBuf, Hint>,
    snapshot_folders_to_scan: BTreeSet<PathBuf>,
}

#[derive(Clone, Copy)]
struct StrayRecord {
    stamp: Option<Stamp>,
    has_warning: bool,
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

    fn locate(&mut self, input: &Path) -> Case {
        Case::locate(input, &self.root, &mut self.listings)
    }

    fn await_quiet(&mut self, input: &Path, stamps: Stamps, now: Instant) {
        self.last_seen.insert(input.to_owned(), stamps);
        self.schedule.note(input, Hint::Writing, now);
    }
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}
