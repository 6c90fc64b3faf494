//! When each input is due. This is pure logic: it looks at no file and no clock.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Editors save by removing a file and making it anew, so a removal is believed only after this.
const GRACE: Duration = Duration::from_millis(250);

const LONGEST_RETRY: Duration = Duration::from_secs(32);

/// How long a file must be quiet before it is read.
#[derive(Clone, Copy)]
pub struct Waits {
    /// For a file that may still be open.
    pub open: Duration,
    pub closed: Duration,
    /// For a file in a new folder, whose close event came before the folder was watched.
    pub new_folder: Duration,
}

impl Waits {
    /// `settle` is the value of `--settle`, which holds for every file.
    pub fn new(settle: Option<Duration>, has_close_events: bool) -> Self {
        const SHORT: Duration = Duration::from_millis(100);
        if let Some(settle) = settle {
            return Self { open: settle, closed: settle, new_folder: settle };
        }
        // With close events, only a writer that keeps its file open ever waits, so it can be long.
        let open = if has_close_events { Duration::from_secs(1) } else { SHORT };
        Self { open, closed: Duration::ZERO, new_folder: SHORT }
    }
}

/// Why an input should be looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// It was there when the daemon started.
    FirstPass,
    MovedIn,
    /// It was closed after writing.
    Closed,
    /// It may still be being written.
    Writing,
    InNewFolder,
    Removed,
    /// Something that its result depends on may have changed. Look after this long.
    Recheck(Duration),
    /// One of its other files is gone. Its folder may be being removed, so nothing is written there
    /// until removals have stopped.
    Disturbed,
    /// Its result may be wrong though no stamp has changed. Look after this long.
    Retry(Duration),
    /// It is not named as an input, but it may deserve a warning.
    Stray,
}

impl Hint {
    /// Whether it is about the input itself, and not about one of its other files.
    pub fn is_about_input(self) -> bool {
        !matches!(self, Self::Recheck(_) | Self::Disturbed | Self::Retry(_) | Self::Stray)
    }

    /// News of the input itself always counts. Other news never makes such a wait shorter or longer.
    fn replaces(self, earlier: Self) -> bool {
        match earlier {
            _ if self.is_about_input() => true,
            Self::Retry(_) | Self::Stray => true,
            Self::Recheck(_) | Self::Disturbed => matches!(self, Self::Recheck(_)),
            _ => false,
        }
    }

    /// The hint for the next try after a failure. The wait doubles each time.
    pub fn next_retry(self) -> Self {
        match self {
            Self::Retry(waited) => Self::Retry(LONGEST_RETRY.min(2 * waited)),
            _ => Self::Retry(Duration::from_secs(1)),
        }
    }
}

/// A place in the queue. Inputs that are due together stay in the order of their numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    due: Instant,
    number: u64,
}

#[derive(Clone, Copy)]
struct Waiting {
    ticket: Ticket,
    hint: Hint,
}

#[derive(Default)]
struct Slot {
    waiting: Option<Waiting>,
    /// While it runs it is out of the queue, so an older result can never land last.
    is_running: bool,
}

pub struct Schedule {
    waits: Waits,
    slots: HashMap<PathBuf, Slot>,
    queue: BTreeMap<Ticket, PathBuf>,
    tickets_given: u64,
    last_removal: Option<Instant>,
}

impl Schedule {
    pub fn new(waits: Waits) -> Self {
        Self {
            waits,
            slots: HashMap::new(),
            queue: BTreeMap::new(),
            tickets_given: 0,
            last_removal: None,
        }
    }

    pub fn waits(&self) -> Waits {
        self.waits
    }

    pub fn set_waits(&mut self, waits: Waits) {
        self.waits = waits;
    }

    pub fn note(&mut self, input: &Path, hint: Hint, now: Instant) {
        if matches!(hint, Hint::Removed | Hint::Disturbed) {
            self.last_removal = Some(now);
        }
        let delay = match hint {
            Hint::FirstPass | Hint::MovedIn => Duration::ZERO,
            Hint::Closed => self.waits.closed,
            Hint::Writing | Hint::Disturbed | Hint::Stray => self.waits.open,
            Hint::InNewFolder => self.waits.new_folder,
            Hint::Removed => GRACE,
            Hint::Recheck(delay) | Hint::Retry(delay) => delay,
        };
        if self.waiting(input).is_none_or(|earlier| hint.replaces(earlier)) {
            self.put(input, hint, now + delay);
        }
    }

    /// Makes `input` due at this time, whatever it waited for before.
    pub fn put(&mut self, input: &Path, hint: Hint, due: Instant) {
        self.tickets_given += 1;
        let ticket = Ticket { due, number: self.tickets_given };
        let slot = self.slots.entry(input.to_owned()).or_default();
        if let Some(earlier) = slot.waiting.replace(Waiting { ticket, hint }) {
            self.queue.remove(&earlier.ticket);
        }
        if !slot.is_running {
            self.queue.insert(ticket, input.to_owned());
        }
    }

    /// The next input that is due, which then counts as running until [`Schedule::finish`].
    pub fn take_due(&mut self, now: Instant) -> Option<(PathBuf, Hint)> {
        loop {
            let input = self.queue.first_entry().filter(|first| first.key().due <= now)?.remove();
            let slot = self.slots.get_mut(&input)?;
            let hint = slot.waiting.take()?.hint;
            let calm = self.last_removal.map_or(now, |last| last + self.waits.open);
            if hint == Hint::Disturbed && calm > now {
                self.put(&input, hint, calm);
            } else {
                slot.is_running = true;
                return Some((input, hint));
            }
        }
    }

    pub fn finish(&mut self, input: &Path) {
        if let Some(waiting) = self.slots.remove(input).and_then(|slot| slot.waiting) {
            self.put(input, waiting.hint, waiting.ticket.due);
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.queue.keys().next().map(|ticket| ticket.due)
    }

    pub fn waiting(&self, input: &Path) -> Option<Hint> {
        Some(self.slots.get(input)?.waiting?.hint)
    }

    /// Whether it is being looked at, or soon will be.
    pub fn is_busy(&self, input: &Path) -> bool {
        let Some(slot) = self.slots.get(input) else { return false };
        slot.is_running || !matches!(self.waiting(input), Some(Hint::Retry(_)))
    }
}

#[cfg(test)]
mod tests;
