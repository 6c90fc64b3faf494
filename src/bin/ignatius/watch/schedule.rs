//! When each input is due. This is pure logic: it looks at no file and no clock.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Editors save by removing a file and making it anew, so a removal is believed only after this.
const GRACE: Duration = Duration::from_millis(250);

const LONGEST_RETRY: Duration = Duration::from_secs(32);

/// Why an input should be looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// It was closed after writing, or renamed in.
    Saved,
    /// It may still be being written.
    Writing,
    Removed,
    /// Something that its result depends on changed; look after this long.
    Recheck(Duration),
    /// A companion is gone. Its folder may be being removed, so nothing is written there until
    /// removals have stopped.
    Disturbed,
    /// It failed for a reason that may pass; look after this long.
    Retry(Duration),
}

impl Hint {
    /// News of the input itself always counts; other news never hastens or delays it.
    fn replaces(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::Saved | Self::Writing | Self::Removed, _) => true,
            (Self::Recheck(_), Self::Recheck(_) | Self::Disturbed) => true,
            (_, earlier) => matches!(earlier, Self::Retry(_)),
        }
    }
}

/// A place in the queue. The number keeps inputs that are due together in the order noted.
type Ticket = (Instant, u64);

#[derive(Default)]
struct Slot {
    waiting: Option<(Ticket, Hint)>,
    /// While it runs it is out of the queue, so an older result can never land last.
    running: bool,
}

pub struct Schedule {
    pub settle: Duration,
    slots: HashMap<PathBuf, Slot>,
    queue: BTreeMap<Ticket, PathBuf>,
    tickets: u64,
    last_removal: Option<Instant>,
}

impl Schedule {
    pub fn new(settle: Duration) -> Self {
        Self {
            settle,
            slots: HashMap::new(),
            queue: BTreeMap::new(),
            tickets: 0,
            last_removal: None,
        }
    }

    pub fn note(&mut self, input: &Path, hint: Hint, now: Instant) {
        if matches!(hint, Hint::Removed | Hint::Disturbed) {
            self.last_removal = Some(now);
        }
        let delay = match hint {
            Hint::Saved => Duration::ZERO,
            Hint::Writing | Hint::Disturbed => self.settle,
            Hint::Removed => GRACE,
            Hint::Recheck(delay) | Hint::Retry(delay) => delay,
        };
        if self.waiting(input).is_none_or(|earlier| hint.replaces(earlier)) {
            self.put(input, hint, now + delay);
        }
    }

    /// The next input that is due, which then runs until [`Schedule::finish`].
    pub fn take_due(&mut self, now: Instant) -> Option<(PathBuf, Hint)> {
        loop {
            let input = self.queue.first_entry().filter(|first| first.key().0 <= now)?.remove();
            let slot = self.slots.get_mut(&input)?;
            let (_, hint) = slot.waiting.take()?;
            match self.last_removal.map(|last| last + self.settle) {
                Some(calm) if hint == Hint::Disturbed && calm > now => self.put(&input, hint, calm),
                _ => {
                    slot.running = true;
                    return Some((input, hint));
                }
            }
        }
    }

    pub fn finish(&mut self, input: &Path) {
        if let Some(Slot { waiting: Some((ticket, hint)), .. }) = self.slots.remove(input) {
            self.put(input, hint, ticket.0);
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.queue.keys().next().map(|ticket| ticket.0)
    }

    pub fn waiting(&self, input: &Path) -> Option<Hint> {
        self.slots.get(input)?.waiting.map(|(_, hint)| hint)
    }

    /// Whether it is being looked at, or soon will be.
    pub fn is_busy(&self, input: &Path) -> bool {
        self.slots
            .get(input)
            .is_some_and(|slot| slot.running || !matches!(slot.waiting, Some((_, Hint::Retry(_)))))
    }

    fn put(&mut self, input: &Path, hint: Hint, due: Instant) {
        self.tickets += 1;
        let ticket = (due, self.tickets);
        let slot = self.slots.entry(input.to_owned()).or_default();
        if let Some((earlier, _)) = slot.waiting.replace((ticket, hint)) {
            self.queue.remove(&earlier);
        }
        if !slot.running {
            self.queue.insert(ticket, input.to_owned());
        }
    }
}

/// The wait before the next try, which doubles with each that failed.
pub fn retry_after(previous: Hint) -> Hint {
    Hint::Retry(match previous {
        Hint::Retry(waited) => LONGEST_RETRY.min(2 * waited),
        _ => Duration::from_secs(1),
    })
}

#[cfg(test)]
mod tests;
