//! Telling a burst of arriving files from a lone one. This is pure logic, like the schedule.
//!
//! An unpacker writes `1.in`, and some time later `1.out`. If we have written our own `1.out` by
//! then, it stops to ask. So a new input waits a moment to see whether more files follow, and if
//! they do, it waits until they have stopped.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long a new input waits to see whether it is alone.
const LONE_WAIT: Duration = Duration::from_millis(2);

/// Two files that arrive within this time begin a burst.
const GAP: Duration = Duration::from_millis(5);

/// A burst ends when no file has arrived for this long.
const QUIET: Duration = Duration::from_millis(300);

/// No input is held back for longer than this.
const LONGEST_HOLD: Duration = Duration::from_secs(4);

struct Arrival {
    path: PathBuf,
    /// When it was last written to.
    time: Instant,
}

#[derive(Default)]
pub struct Burst {
    last: Option<Arrival>,
    ends: Option<Instant>,
    held_since: HashMap<PathBuf, Instant>,
}

impl Burst {
    pub fn is_on(&self, now: Instant) -> bool {
        self.ends.is_some_and(|end| now < end)
    }

    /// Begins a burst, or makes it last longer.
    pub fn expect_more(&mut self, now: Instant) {
        self.ends = Some(now + QUIET);
    }

    /// A file has appeared.
    pub fn arrived(&mut self, path: &Path, now: Instant) {
        let follows_another =
            self.last.as_ref().is_some_and(|last| last.path != path && now < last.time + GAP);
        if follows_another || self.is_on(now) {
            self.expect_more(now);
        }
        self.last = Some(Arrival { path: path.to_owned(), time: now });
    }

    /// A file was written to. If it is the last that arrived, it is still arriving.
    pub fn written(&mut self, path: &Path, now: Instant) {
        if self.last.as_ref().is_some_and(|last| last.path == path) {
            self.arrived(path, now);
        }
    }

    /// A file is gone. A save under a temporary name and its rename count as one arrival.
    pub fn departed(&mut self, path: &Path) {
        self.last.take_if(|last| last.path == path);
    }

    /// Until when an input that is due must still wait, if it must.
    pub fn hold(&mut self, input: &Path, looks_unpacked: bool, now: Instant) -> Option<Instant> {
        let since = *self.held_since.entry(input.to_owned()).or_insert(now);
        let own_wait = if looks_unpacked { QUIET } else { LONE_WAIT };
        let until = (since + own_wait).max(self.ends.unwrap_or(since)).min(since + LONGEST_HOLD);
        if now < until {
            return Some(until);
        }
        self.release(input);
        None
    }

    /// Forgets that an input was held.
    pub fn release(&mut self, input: &Path) {
        self.held_since.remove(input);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Files arrive at these milliseconds. Gives the millisecond at which the first is let go.
    fn release_of_first(arrivals: impl IntoIterator<Item = u64>) -> Option<u64> {
        let arrivals: Vec<_> = arrivals.into_iter().collect();
        let zero = Instant::now();
        let mut burst = Burst::default();
        (0..10_000).find(|tick| {
            let now = zero + Duration::from_millis(*tick);
            if arrivals.contains(tick) {
                burst.arrived(Path::new(&tick.to_string()), now);
            }
            burst.hold(Path::new("0"), false, now).is_none()
        })
    }

    #[test]
    fn a_lone_file_waits_only_a_moment() {
        assert_eq!(release_of_first([0, 10]), Some(2));
    }

    #[test]
    fn a_file_in_a_burst_waits_for_its_end() {
        assert_eq!(release_of_first([0, 1, 200, 400, 900]), Some(700));
    }

    #[test]
    fn an_endless_burst_holds_a_file_for_a_few_seconds() {
        assert_eq!(release_of_first(0..9000), Some(4000));
    }

    #[test]
    fn a_save_by_rename_is_no_burst() {
        let now = Instant::now();
        let mut burst = Burst::default();
        burst.arrived(Path::new("x.tmp"), now);
        burst.departed(Path::new("x.tmp"));
        burst.arrived(Path::new("x.in"), now);
        assert!(!burst.is_on(now));
    }
}
