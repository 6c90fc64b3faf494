//! How the daemon learns of changes: events with a rare scan for what they miss, or scans alone.

use super::Message;
use super::events::Watch;
use crate::corpus::Root;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

pub const DEFAULT_POLL: Duration = Duration::from_millis(500);

/// With events, scans are this many times their own length apart, within bounds. That holds an idle
/// daemon to about a thousandth of a core.
const PAUSE_FACTOR: u32 = 1000;
const LEAST_PAUSE: Duration = Duration::from_secs(3);
const LONGEST_PAUSE: Duration = Duration::from_secs(600);

pub struct Sensor {
    /// The time between scans, if there are no events.
    poll: Option<Duration>,
    /// On the inputs and on the snapshots.
    watches: Vec<Watch>,
    messages: Sender<Message>,
    pub next_scan: Instant,
}

impl Sensor {
    pub fn new(poll: Option<Duration>, messages: Sender<Message>) -> Self {
        Self { poll, watches: Vec::new(), messages, next_scan: Instant::now() }
    }

    pub fn is_polling(&self) -> bool {
        self.poll.is_some()
    }

    /// Watches anew. A scan must follow, for all that happened with no watch in place.
    pub fn restart(&mut self, root: &Root) -> notify::Result<()> {
        self.watches.clear();
        if !self.is_polling() {
            for folder in [&root.path, &root.snapshots] {
                self.watches.push(Watch::start(folder, &self.messages)?);
            }
        }
        Ok(())
    }

    pub fn fall_back_to_polling(&mut self) {
        (self.poll, self.next_scan) = (Some(DEFAULT_POLL), Instant::now());
        self.watches.clear();
    }

    /// Watches anew the folders that have appeared, gone or been replaced; true if there were any.
    pub fn renew_stale(&mut self) -> notify::Result<bool> {
        let mut renewed = false;
        for watch in self.watches.iter_mut().filter(|watch| watch.is_stale()) {
            *watch = Watch::start(&watch.folder, &self.messages)?;
            renewed = true;
        }
        Ok(renewed)
    }

    pub fn catch_up(&self) {
        self.watches.iter().for_each(Watch::catch_up);
    }

    /// Sets the time of the next full scan, after one that took so long.
    pub fn scanned(&mut self, took: Duration) {
        let pause = (took * PAUSE_FACTOR).clamp(LEAST_PAUSE, LONGEST_PAUSE);
        self.next_scan = Instant::now() + self.poll.unwrap_or(pause);
    }
}
