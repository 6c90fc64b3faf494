//! What one event means for the inputs.

use super::state::{Tracker, is_folder};
use crate::corpus::layout::{Role, inputs_related_to};
use crate::disk;
use crate::watch::message::Change;
use crate::watch::schedule::Hint;
use std::path::Path;
use std::time::{Duration, Instant};

impl Tracker {
    pub fn observe(&mut self, path: &Path, change: Change, now: Instant) {
        self.listings.refresh(path);
        let is_folder = is_folder(path);
        // Events from inside a folder may never come: it may have moved as a whole, or have been
        // filled before it was watched.
        let was_folder = change == Change::Removed && self.folders.contains_key(path);
        if was_folder || (is_folder && change != Change::Written) {
            let hint = if change == Change::MovedIn { Hint::MovedIn } else { Hint::InNewFolder };
            self.want_scan(path, hint);
        }
        if is_folder {
            if change == Change::Created && !self.root.holds_snapshot(path) {
                self.burst.expect_more(now);
            }
            return;
        }
        let role = Role::of(path);
        if matches!(role, Role::ErrorFile | Role::Pending | Role::Temporary) {
            return;
        }
        if role == Role::Out && self.is_echo_of_our_write(path, change) {
            // By now somebody else may be writing there, and their event may still be on its way.
            // So we look only after as long as we would wait for them.
            return self.note_related(path, Change::Written, now);
        }
        self.follow_writer(path, change, now);
        if self.root.holds(path) && role != Role::Snapshot {
            self.follow_burst(path, change, now);
            self.note_file(path, change, now);
        }
        self.note_related(path, change, now);
    }

    /// We write a `.out` under another name, rename it, and then close it.
    fn is_echo_of_our_write(&self, out: &Path, change: Change) -> bool {
        let was_written_in_place = self.quiet_at.contains_key(out);
        matches!(change, Change::MovedIn | Change::Closed)
            && !was_written_in_place
            && disk::ownership::is_marked(out)
    }

    /// Keeps track of the files that are being written, so that none is read half done.
    fn follow_writer(&mut self, path: &Path, change: Change, now: Instant) {
        let waits = self.schedule.waits();
        let wait = match change {
            Change::Created | Change::Written => waits.open,
            Change::Closed => waits.closed,
            Change::MovedIn | Change::Removed => Duration::ZERO,
            Change::Touched => return,
        };
        if wait.is_zero() {
            self.quiet_at.remove(path);
        } else {
            self.quiet_at.insert(path.to_owned(), now + wait);
        }
    }

    fn follow_burst(&mut self, path: &Path, change: Change, now: Instant) {
        match change {
            // This is how our own answers arrive where they have no mark.
            Change::MovedIn if Role::of(path) == Role::Out => {}
            Change::Created | Change::MovedIn => self.burst.arrived(path, now),
            Change::Written | Change::Closed => self.burst.written(path, now),
            Change::Removed => self.burst.departed(path),
            Change::Touched => {}
        }
    }

    fn note_file(&mut self, path: &Path, change: Change, now: Instant) {
        if self.listings.is_input(path) || self.ledger.knows(path) {
            let hint = match change {
                Change::Created | Change::Written => Hint::Writing,
                Change::Closed => Hint::Closed,
                Change::MovedIn => Hint::MovedIn,
                Change::Touched => Hint::Recheck(Duration::ZERO),
                Change::Removed => Hint::Removed,
            };
            self.last_seen.remove(path);
            self.schedule.note(path, hint, now);
        } else if change == Change::Removed {
            self.strays.remove(path);
        } else if matches!(Role::of(path), Role::Bare | Role::Other) {
            self.schedule.note(path, Hint::Stray, now);
        }
    }

    fn note_related(&mut self, path: &Path, change: Change, now: Instant) {
        let waits = self.schedule.waits();
        let hint = match change {
            Change::Created | Change::Written => Hint::Recheck(waits.open),
            Change::Closed => Hint::Recheck(waits.closed),
            Change::MovedIn | Change::Touched => Hint::Recheck(Duration::ZERO),
            Change::Removed => Hint::Disturbed,
        };
        for input in inputs_related_to(path, &self.root, &mut self.listings) {
            if self.listings.is_input(&input) || self.ledger.knows(&input) {
                self.schedule.note(&input, hint, now);
            }
        }
    }
}
