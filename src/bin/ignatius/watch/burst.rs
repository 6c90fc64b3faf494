//! Telling a burst of changes from a lone one. This is pure: it is told the time.
//!
//! An unpacker writes `1.in`, and some time later `1.out`. If we have written our own `1.out` by
//! then, it stops to ask. git writes an input, and some time later its snapshot. And `rm -r` fails
//! if we write into its folder. So some steps wait until the others have stopped.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A burst has ended when nothing has happened for this long.
pub const QUIET: Duration = Duration::from_millis(300);

struct Arrival {
    path: PathBuf,
    /// When it was last written to.
    time: Instant,
}

/// Debounces the whole folder: it knows whether files are still arriving or being deleted.
#[derive(Default)]
pub struct Burst {
    last: Option<Arrival>,
    /// When files will count as having stopped arriving.
    pub arrivals_end: Option<Instant>,
    /// When files will count as having stopped being deleted.
    pub removals_end: Option<Instant>,
}

impl Burst {
    /// Whether something may still be going on.
    pub fn is_recent(&self, now: Instant) -> bool {
        let after_last = self.last.as_ref().map(|last| last.time + QUIET);
        [self.arrivals_end, self.removals_end, after_last]
            .into_iter()
            .flatten()
            .any(|end| now < end)
    }

    /// Begins a burst, or makes it last longer.
    pub fn expect_more(&mut self, now: Instant) {
        self.arrivals_end = Some(now + QUIET);
    }

    /// Makes a burst last longer, but begins none.
    pub fn prolong(&mut self, now: Instant) {
        if self.arrivals_end.is_some_and(|end| now < end) {
            self.expect_more(now);
        }
    }

    /// A file has appeared. It begins a burst if another did so within `gap`.
    pub fn arrived(&mut self, path: &Path, gap: Duration, now: Instant) {
        if self.last.as_ref().is_some_and(|last| last.path != path && now < last.time + gap) {
            self.expect_more(now);
        }
        self.prolong(now);
        self.last = Some(Arrival { path: path.to_owned(), time: now });
    }

    /// A file was written to. If it is the last that arrived, it is still arriving.
    pub fn written(&mut self, path: &Path, now: Instant) {
        if let Some(last) = self.last.as_mut().filter(|last| last.path == path) {
            last.time = now;
            self.prolong(now);
        }
    }

    /// A file is gone. A save under a temporary name and its rename count as one arrival.
    pub fn departed(&mut self, path: &Path) {
        self.last.take_if(|last| last.path == path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAP: Duration = Duration::from_millis(5);

    /// Files arrive at these milliseconds. Gives the millisecond at which their burst ends.
    fn end_of(arrivals: &[u64]) -> Option<u128> {
        let zero = Instant::now();
        let mut burst = Burst::default();
        for tick in arrivals {
            burst.arrived(Path::new(&tick.to_string()), GAP, zero + Duration::from_millis(*tick));
        }
        burst.arrivals_end.map(|end| (end - zero).as_millis())
    }

    #[test]
    fn a_burst_begins_with_two_close_files_and_lasts_until_a_pause() {
        assert_eq!(end_of(&[0, 10, 20]), None);
        assert_eq!(end_of(&[0, 1, 200, 400, 900]), Some(700));
    }

    #[test]
    fn a_save_by_rename_is_no_burst() {
        let now = Instant::now();
        let mut burst = Burst::default();
        burst.arrived(Path::new("x.tmp"), GAP, now);
        burst.departed(Path::new("x.tmp"));
        burst.arrived(Path::new("x.in"), GAP, now);
        assert_eq!(burst.arrivals_end, None);
    }
}
