//! What the daemon last saw of each input, and last said of it.

use super::message::Landed;
use super::schedule::Hint;
use crate::corpus::pipeline::Stamps;
use crate::disk::{Save, Stamp};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

struct Record {
    input: Option<Stamp>,
    companions: u64,
    out: Option<Save>,
    /// A hash of the result. It is `None` for a file that turned out to be an expected answer.
    result: Option<u64>,
    /// When these stamps were first seen.
    since: Instant,
    /// Whether the result may be wrong though the stamps are the same.
    is_in_doubt: bool,
}

/// How a case differs from its record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Difference {
    None,
    /// The input has changed, or has no record.
    Input,
    Companion,
}

/// What follows from a new result.
pub struct Recorded {
    /// Whether it should be reported. One save gives one line, however many events it caused.
    pub is_news: bool,
    pub look_again: Option<Hint>,
}

#[derive(Default)]
pub struct Ledger {
    records: BTreeMap<PathBuf, Record>,
    hasher: RandomState,
}

impl Ledger {
    pub fn record(&mut self, landed: &Landed, hint: Hint, now: Instant) -> Recorded {
        let Landed { outcome, stamps, out, .. } = landed;
        let result = self.hasher.hash_one((
            outcome.status,
            outcome.digest,
            &outcome.diagnostic,
            landed.awaits_writer,
        ));
        let last = self.records.get(&outcome.path);
        let has_same_stamps =
            |last: &&Record| last.input == stamps.input && last.companions == stamps.companions;
        let since = last.filter(has_same_stamps).map_or(now, |last| last.since);

        let look_again = look_again(landed, hint, now - since);

        let is_same_save =
            last.is_some_and(|last| last.input.map(Stamp::save) == stamps.input.map(Stamp::save));
        let is_news = (hint.is_about_input() && !is_same_save)
            || last.is_none_or(|last| last.result != Some(result))
            || (!outcome.alerts.is_empty() && !landed.awaits_writer);
        let record = Record {
            input: stamps.input,
            companions: stamps.companions,
            out: *out,
            result: Some(result),
            since,
            is_in_doubt: look_again.is_some(),
        };
        self.records.insert(outcome.path.clone(), record);
        Recorded { is_news, look_again }
    }

    /// Records a file that has the name of an input, but is the expected answer to another.
    pub fn record_expected_answer(&mut self, path: &Path, stamps: &Stamps, now: Instant) {
        let record = Record {
            input: stamps.input,
            companions: stamps.companions,
            out: stamps.out.map(Stamp::save),
            result: None,
            since: now,
            is_in_doubt: false,
        };
        self.records.insert(path.to_owned(), record);
    }

    /// Forgets an input, and says whether it had been reported.
    pub fn remove(&mut self, input: &Path) -> bool {
        self.records.remove(input).is_some_and(|record| record.result.is_some())
    }

    pub fn knows(&self, input: &Path) -> bool {
        self.records.contains_key(input)
    }

    pub fn is_in_doubt(&self, input: &Path) -> bool {
        self.records.get(input).is_some_and(|record| record.is_in_doubt)
    }

    pub fn compare(&self, input: &Path, stamps: &Stamps) -> Difference {
        let Some(last) = self.records.get(input).filter(|last| last.input == stamps.input) else {
            return Difference::Input;
        };
        let is_same =
            last.companions == stamps.companions && last.out == stamps.out.map(Stamp::save);
        if is_same { Difference::None } else { Difference::Companion }
    }

    /// The known inputs in `folder`, at any depth.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        let after = self.records.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        after.map(|(input, _)| input).take_while(move |input| input.starts_with(folder))
    }
}

/// When to look at an input again even if no stamp changes. Its stamps have been the same for `age`.
fn look_again(landed: &Landed, hint: Hint, age: Duration) -> Option<Hint> {
    if landed.awaits_writer
        || landed.outcome.diagnostic.as_ref().is_some_and(|diagnostic| diagnostic.is_transient)
    {
        return Some(hint.next_retry());
    }
    // With a coarse clock, a second save can keep the stamps until the clock has moved on. Only a
    // job that began after that can be trusted, and a retry is such a job.
    let is_trusted = matches!(hint, Hint::Retry(_)) && age >= Stamp::COARSEST_CLOCK;
    if landed.stamps.is_coarse && !is_trusted {
        return Some(Hint::Retry(Stamp::COARSEST_CLOCK.saturating_sub(age)));
    }
    None
}
