//! What the daemon last saw of each input, and last said of it.

use super::schedule::Hint;
use crate::corpus::{Stamps, spellings};
use crate::outcome::{Outcome, Status};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Bound;
use std::path::{Path, PathBuf};

struct Record {
    stamps: Stamps,
    has_answer: bool,
    outcome: u64,
}

#[derive(Default)]
pub struct Ledger {
    records: BTreeMap<PathBuf, Record>,
    hasher: RandomState,
}

impl Ledger {
    /// Records a result, and says whether it is news: it differs from the last, or `hint` tells of
    /// a save that no earlier result covered. So one save gives one line, however many its events.
    pub fn record(&mut self, outcome: &Outcome, stamps: Stamps, hint: Hint) -> bool {
        let record = Record {
            stamps,
            has_answer: !matches!(outcome.status, Status::Error | Status::Skipped),
            outcome: self.hasher.hash_one((outcome.status, outcome.mazes, &outcome.finding)),
        };
        let digest = record.outcome;
        let Some(last) = self.records.insert(outcome.path.clone(), record) else { return true };
        let same_save = stamps.input.zip(last.stamps.input).is_some_and(|(a, b)| a.is_same_save(b));
        let is_save = matches!(hint, Hint::Saved | Hint::Writing | Hint::Removed) && !same_save;
        is_save || last.outcome != digest || outcome.alert.is_some()
    }

    /// Forgets an input, and says whether it was known.
    pub fn remove(&mut self, input: &Path) -> bool {
        self.records.remove(input).is_some()
    }

    /// What, if anything, has happened to an input that now has `stamps`. Somebody's edit of a
    /// `.out` is nothing.
    pub fn compare(&self, input: &Path, stamps: &Stamps) -> Option<Hint> {
        let Some(last) = self.records.get(input).filter(|last| last.stamps.input == stamps.input)
        else {
            return Some(Hint::Writing);
        };
        let same_companions =
            (last.stamps.ans, last.stamps.snapshot) == (stamps.ans, stamps.snapshot);
        (!same_companions || (last.has_answer && stamps.out.is_none())).then_some(Hint::Disturbed)
    }

    /// The known inputs that `companion` belongs to.
    pub fn owners(&self, companion: &Path) -> impl Iterator<Item = PathBuf> {
        spellings(companion).filter(|input| self.records.contains_key(input))
    }

    pub fn below(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        let after = self.records.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        after.map(|(input, _)| input).take_while(move |input| input.starts_with(folder))
    }
}
