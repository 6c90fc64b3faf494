//! All that the daemon knows of one input, and what is due for it. This is pure: it looks at no
//! file and no clock.

use super::burst::{Burst, QUIET};
use super::events::Change;
use crate::console::shown;
use crate::corpus::pipeline::Stamps;
use crate::corpus::{Outcome, Status};
use crate::disk::{ContentStamp, Stamp};
use log::debug;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, Instant};

/// Every change waits this long, to see whether more files follow it.
const SHORTEST_WAIT: Duration = Duration::from_millis(2);

/// Editors save by removing a file and making it anew, so a removal is believed only after this.
const REMOVAL_DELAY: Duration = Duration::from_millis(150);

/// Bad news waits this long, because git brings a snapshot a moment after its input.
const BAD_NEWS_DELAY: Duration = Duration::from_millis(200);

/// No burst holds up an answer or its report for longer than this.
const LONGEST_HOLD: Duration = Duration::from_secs(4);

/// The pauses between retries, in seconds.
const FIRST_RETRY: u8 = 1;
const LONGEST_RETRY: u8 = 32;

/// The debounce times, which say how long a file must be quiet before it is read.
#[derive(Clone, Copy)]
pub struct Waits {
    open: Duration,
    closed: Duration,
    /// The wait after a change that a scan has found, and no event has told of.
    pub unannounced: Duration,
}

impl Waits {
    /// `settle` is the value of `--settle`, which holds for every file.
    pub fn new(settle: Option<Duration>, has_close_events: bool) -> Self {
        const SHORT: Duration = Duration::from_millis(100);
        if let Some(settle) = settle {
            return Self { open: settle, closed: settle, unannounced: settle };
        }
        // With close events, only a writer that keeps its file open ever waits, so it can be long.
        let open = if has_close_events { Duration::from_secs(1) } else { SHORT };
        Self { open, closed: Duration::ZERO, unannounced: SHORT }
    }
}

/// A file of the case that has just changed.
struct Unsettled {
    /// The hash of the file's path, which takes less memory in a flood of files.
    hash: u64,
    may_be_open: bool,
    quiet_at: Instant,
}

/// What the last job found.
#[derive(Clone, Copy)]
pub struct Solved {
    /// The stamps that the result is true of.
    pub stamps: Stamps,
    /// Whether the result may pass by itself, as a full disk does.
    pub is_transient: bool,
}

/// The result of a job whose files have been written.
pub struct Committed {
    pub outcome: Outcome,
    pub solved: Solved,
}

/// What the report last said of a file.
#[derive(Clone, Copy)]
pub struct Told {
    pub status: Status,
    /// The stamp of the input then, so that one save gives one line however many events it caused.
    input: Option<ContentStamp>,
    input_size: u64,
    outcome_hash: u64,
}

impl Told {
    fn of(outcome: &Outcome, stamps: &Stamps) -> Self {
        let outcome_hash =
            hash_of((outcome.hashes, outcome.cause, &outcome.diagnostic, &outcome.agrees_with));
        Self {
            status: outcome.status,
            input: stamps.input,
            input_size: stamps.input_size,
            outcome_hash,
        }
    }

    /// A file with no answer that has only grown is no news. It may be our own log, and each line
    /// about it would call for another.
    fn is_outdated_by(self, outcome: &Outcome, stamps: &Stamps) -> bool {
        let now = Self::of(outcome, stamps);
        let has_only_grown = outcome.hashes.is_none() && now.input_size > self.input_size;
        let is_saved_anew = now.input != self.input && !has_only_grown;
        is_saved_anew || now.status != self.status || now.outcome_hash != self.outcome_hash
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// All that the daemon remembers of one input. A file that could have been an input, and has turned
/// out not to be, has a record too.
pub struct Record {
    unsettled: Vec<Unsettled>,
    /// Whether an event has come since the last look, and so explains what the next look finds.
    is_announced: bool,
    /// Whether only a scan has told of its last change, so that its writer may just be slow.
    pub is_tentative: bool,
    /// The stamps at the last look, and when they were first seen.
    seen: Option<Stamps>,
    changed_at: Instant,
    /// When it began to wait for a job, or for its outcome to be told.
    waiting_since: Instant,
    /// When its job began, while that runs.
    running_since: Option<Instant>,
    pub solved: Option<Solved>,
    retry_at: Option<Instant>,
    retry_pause: u8,
    /// An outcome that is news, and has not been told yet.
    pub untold: Option<Box<Outcome>>,
    pub told: Option<Told>,
    /// Whether it was there at the start, and its first job has not ended.
    pub is_in_first_pass: bool,
    /// Whether it was named as a stray. A stray gets one warning however often it is saved.
    pub has_warning: bool,
    /// When the daemon will next look at its files.
    pub due: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing is due until something changes.
    Rest,
    LookAgainAt(Instant),
    Solve,
    Tell,
    /// The input is gone.
    Forget,
}

/// Why an input waits, in the words of the debug log.
pub const NOT_QUIET: &str = "one of its files is not quiet yet";

struct Choice {
    step: Step,
    /// The debug log prints this.
    reason: &'static str,
}

/// What is due for a record whose files have these stamps.
fn next_step(record: &Record, stamps: &Stamps, burst: &Burst, now: Instant) -> Choice {
    let not_before = |time: Option<Instant>, step, reason| match time {
        Some(time) if now < time => Choice { step: Step::LookAgainAt(time), reason },
        _ => Choice { step, reason },
    };
    let longest_hold = record.waiting_since + LONGEST_HOLD;
    let burst_end = burst.arrivals_end.map(|end| end.min(longest_hold));

    if stamps.is_gone {
        return not_before(Some(record.changed_at + REMOVAL_DELAY), Step::Forget, "it is gone");
    }
    if record.quiet_at().is_some_and(|time| now < time) {
        return not_before(record.quiet_at(), Step::Rest, NOT_QUIET);
    }
    let Some(solved) = record.solved else {
        return not_before(burst_end, Step::Solve, "it is new, which waits for any burst");
    };
    if stamps.has_lost_a_file(&solved.stamps) {
        let time = burst.removals_end.max(burst_end).map(|end| end.min(longest_hold));
        return not_before(time, Step::Solve, "it lost a file, which waits for deleting to stop");
    }
    if *stamps != solved.stamps {
        // While there is no `.out`, an unpacker may be about to write one.
        let time = burst_end.filter(|_| stamps.out.is_none());
        return not_before(time, Step::Solve, "one of its files has changed");
    }
    let news_due = burst_end.max(Some(record.bad_news_due()));
    match &record.untold {
        Some(outcome) if outcome.status == Status::Ok => not_before(None, Step::Tell, "it is ok"),
        Some(_) => not_before(news_due, Step::Tell, "it is not ok, which may pass in a moment"),
        None if record.retry_at.is_some() => not_before(record.retry_at, Step::Solve, "a retry"),
        None => Choice { step: Step::Rest, reason: "nothing has changed" },
    }
}

impl Record {
    pub fn new(is_in_first_pass: bool, now: Instant) -> Box<Self> {
        Box::new(Self {
            unsettled: Vec::new(),
            is_announced: is_in_first_pass,
            is_tentative: false,
            seen: None,
            changed_at: now,
            waiting_since: now,
            running_since: None,
            solved: None,
            retry_at: None,
            retry_pause: FIRST_RETRY,
            untold: None,
            told: None,
            is_in_first_pass,
            has_warning: false,
            due: None,
        })
    }

    pub fn quiet_at(&self) -> Option<Instant> {
        self.unsettled.iter().map(|file| file.quiet_at).max()
    }

    pub fn bad_news_due(&self) -> Instant {
        self.changed_at + BAD_NEWS_DELAY
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Takes note of an event about one file of the case.
    pub fn announce(&mut self, path: &Path, change: Change, waits: Waits, now: Instant) {
        self.is_announced = true;
        self.is_tentative = false;
        let earlier = self.unsettled.iter().find(|file| file.hash == hash_of(path));
        let was_open = earlier.is_some_and(|file| file.may_be_open);
        match change {
            Change::Created | Change::Written => self.unsettle(path, true, now + waits.open),
            Change::Closed if was_open => {
                self.unsettle(path, false, now + waits.closed.max(SHORTEST_WAIT))
            }
            // Nothing was written.
            Change::Closed | Change::Touched if earlier.is_some() => {}
            _ => self.unsettle(path, false, now + SHORTEST_WAIT),
        }
    }

    fn unsettle(&mut self, path: &Path, may_be_open: bool, quiet_at: Instant) {
        self.unsettled.retain(|file| file.hash != hash_of(path));
        self.unsettled.reserve_exact(1);
        self.unsettled.push(Unsettled { hash: hash_of(path), may_be_open, quiet_at });
    }

    /// Takes note of a look at the files of `input` while no job runs, and says what is due.
    pub fn look(
        &mut self,
        input: &Path,
        stamps: Stamps,
        waits: Waits,
        burst: &mut Burst,
        now: Instant,
    ) -> Step {
        self.see(input, stamps, waits, burst, now);
        let Choice { step, reason } = next_step(self, &stamps, burst, now);
        match step {
            Step::LookAgainAt(time) => {
                debug!("{}: wait {:.0?}: {reason}", shown(input), time - now)
            }
            _ => debug!("{}: {step:?}: {reason}", shown(input)),
        }
        step
    }

    fn see(&mut self, input: &Path, stamps: Stamps, waits: Waits, burst: &mut Burst, now: Instant) {
        self.unsettled.retain(|file| now < file.quiet_at);
        self.unsettled.shrink_to_fit();
        let is_announced = std::mem::take(&mut self.is_announced);
        if self.seen == Some(stamps) {
            return;
        }
        if self.seen.is_some_and(|seen| stamps.has_lost_a_file(&seen)) {
            burst.removals_end = Some(now + QUIET);
        }
        if !is_announced
            && self.unsettled.iter().all(|file| file.hash != hash_of(input) || self.is_tentative)
        {
            self.unsettle(input, true, now + waits.unannounced);
            self.is_tentative = waits.unannounced < waits.open;
            // With no events, this is how an unpacker shows that it is still at work.
            if self.seen.is_some() && self.solved.is_none() {
                burst.expect_more(now);
            }
        }
        let was_at_rest =
            self.seen == self.solved.map(|solved| solved.stamps) && self.untold.is_none();
        if was_at_rest {
            self.waiting_since = now;
        }
        self.seen = Some(stamps);
        self.changed_at = now;
        self.retry_pause = FIRST_RETRY;
    }

    pub fn start(&mut self, now: Instant) {
        self.running_since = Some(now);
    }

    /// Takes the end of the job on `input`. With no result, the work must be done again.
    pub fn conclude(
        &mut self,
        input: &Path,
        result: Option<Committed>,
        waits: Waits,
        now: Instant,
    ) {
        if let Some(Committed { outcome, solved }) = result {
            self.finish(solved, now);
            let is_news =
                self.told.is_none_or(|told| told.is_outdated_by(&outcome, &solved.stamps));
            self.untold = is_news.then(|| Box::new(outcome));
        } else if self.is_tentative {
            // It was given only a short wait, so now it gets that of an open file.
            self.announce(input, Change::Written, waits, now);
        }
        self.running_since = None;
    }

    /// Takes note that its outcome is being told, and gives that.
    pub fn take_news(&mut self) -> Option<Outcome> {
        let outcome = self.untold.take()?;
        self.told = Some(Told::of(&outcome, &self.solved?.stamps));
        Some(*outcome)
    }

    pub fn finish(&mut self, solved: Solved, now: Instant) {
        let began = self.running_since.take();
        self.solved = Some(solved);
        self.seen = Some(solved.stamps);
        self.retry_at = None;
        // With a coarse clock, a second save can keep the stamps until the clock has moved on.
        let trusted_from = self.changed_at + Stamp::COARSEST_CLOCK;
        if solved.is_transient {
            self.retry_at = Some(now + Duration::from_secs(self.retry_pause.into()));
            self.retry_pause = LONGEST_RETRY.min(2 * self.retry_pause);
        } else if solved.stamps.is_coarse && began.is_none_or(|time| time < trusted_from) {
            self.retry_at = Some(trusted_from);
        }
    }

    /// When the next look is needed, if its files are as its job left them or an event has come.
    pub fn next_look(&self, burst: &Burst, now: Instant) -> Option<Instant> {
        let is_known = |solved: &Solved| self.seen == Some(solved.stamps) && !self.is_announced;
        let Some(solved) = self.solved.filter(is_known) else { return Some(now) };
        match next_step(self, &solved.stamps, burst, now).step {
            Step::Rest => None,
            Step::LookAgainAt(time) => Some(time),
            _ => Some(now),
        }
    }
}

#[cfg(test)]
mod tests;
