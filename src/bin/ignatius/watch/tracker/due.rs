//! The last look at an input that is due. The disk may still say that it must wait.

use super::state::{SOON, StrayRecord, Tracker};
use crate::corpus::content::is_expected_answer;
use crate::corpus::find::Stray;
use crate::corpus::layout::Case;
use crate::corpus::pipeline::Stamps;
use crate::disk::{self, Stamp};
use crate::watch::ledger::Difference;
use crate::watch::schedule::Hint;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// What the daemon must do now.
pub enum Due {
    /// Start a job, and pass its end to [`Tracker::conclude`].
    Solve {
        case: Case,
        hint: Hint,
        size: u64,
    },
    /// The input is gone.
    Forget {
        case: Case,
        was_reported: bool,
    },
    /// The file is the expected answer to another input, so it has no result of its own.
    PassOver(PathBuf),
    Warn {
        path: PathBuf,
        stray: Stray,
    },
}

impl Tracker {
    pub fn take_due(&mut self, now: Instant) -> Option<Due> {
        while let Some((input, hint)) = self.schedule.take_due(now) {
            let due = self.confirm(&input, hint, now);
            if !matches!(due, Some(Due::Solve { .. })) {
                self.schedule.finish(&input);
            }
            if due.is_some() {
                return due;
            }
        }
        // Nothing tells us of changes outside the root, so what we read there is not kept.
        self.listings.forget_unwatched(|folder| self.root.holds(folder));
        None
    }

    fn confirm(&mut self, input: &Path, hint: Hint, now: Instant) -> Option<Due> {
        let is_input = self.listings.is_input(input);
        if hint == Hint::Stray && !is_input {
            return self.examine_stray(input);
        }
        if is_input && let Some(until) = self.hold_for_burst(input, hint, now) {
            self.schedule.put(input, hint, until);
            return None;
        }
        let case = self.locate(input);
        let last_seen = self.last_seen.remove(input);
        if !is_input || case.is_gone() {
            return self.confirm_removal(case, hint, now);
        }
        let stamps = Stamps::of(&case);
        if last_seen.is_some_and(|seen| seen != stamps) {
            self.await_quiet(input, stamps, now);
            return None;
        }
        if self.is_companion_being_written(&case, now) {
            self.schedule.put(input, hint, now + SOON);
            return None;
        }
        if is_expected_answer(&case) {
            self.ledger.record_expected_answer(input, &stamps, now);
            return Some(Due::PassOver(case.input));
        }
        // Our own writes cause events too, and those end here.
        let is_unchanged = self.ledger.compare(input, &stamps) == Difference::None;
        if is_unchanged && !hint.is_about_input() && !self.ledger.is_in_doubt(input) {
            return None;
        }
        Some(Due::Solve { case, hint, size: stamps.input.map_or(0, Stamp::size) })
    }

    /// An unpacker may be about to write the `.out` of a new input, or to replace one that it
    /// unpacked before.
    fn hold_for_burst(&mut self, input: &Path, hint: Hint, now: Instant) -> Option<Instant> {
        let is_new = !self.ledger.knows(input) && hint != Hint::FirstPass;
        let may_be_replaced = hint != Hint::FirstPass
            && self.burst.is_on(now)
            && !disk::ownership::is_marked(&input.with_extension("out"));
        if !is_new && !may_be_replaced {
            self.burst.release(input);
            return None;
        }
        let looks_unpacked = is_new && Stamp::of(input).is_some_and(Stamp::is_on_a_whole_second);
        self.burst.hold(input, looks_unpacked, now)
    }

    fn confirm_removal(&mut self, case: Case, hint: Hint, now: Instant) -> Option<Due> {
        if hint != Hint::Removed {
            self.schedule.note(&case.input, Hint::Removed, now);
            return None;
        }
        self.burst.release(&case.input);
        let was_reported = self.ledger.remove(&case.input);
        Some(Due::Forget { case, was_reported })
    }

    fn is_companion_being_written(&self, case: &Case, now: Instant) -> bool {
        let is_being_written = |path| self.quiet_at.get(path).is_some_and(|&quiet| now < quiet);
        let out = case.out();
        is_being_written(&out)
            || is_being_written(&case.snapshot)
            || case.expected.iter().any(is_being_written)
    }

    /// A stray file gets one warning, however often it is saved.
    fn examine_stray(&mut self, path: &Path) -> Option<Due> {
        let stamp = Some(Stamp::of(path)?);
        let stray = Stray::of(path);
        let record = StrayRecord { stamp, has_warning: stray.is_some() };
        let earlier = self.strays.insert(path.to_owned(), record);
        if earlier.is_some_and(|earlier| earlier.has_warning) {
            return None;
        }
        Some(Due::Warn { path: path.to_owned(), stray: stray? })
    }
}
