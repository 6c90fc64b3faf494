//! How the daemon learns of changes: from events, with a rare scan for what they miss; or from
//! scans alone.

use super::events::{Watch, is_inotify};
use super::message::Message;
use crate::corpus::layout::Root;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

const USUAL_POLL: Duration = Duration::from_millis(500);

/// During a burst, polling must see each new file before the burst seems to have ended.
const GLANCE_IN_BURST: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Polling {
    Off,
    /// As often as is cheap.
    Automatic,
    /// At the interval that the user gave.
    Every(Duration),
}

impl Polling {
    /// The pause after a full scan that took so long. It is a multiple of that time, so an idle
    /// daemon uses a fixed share of a core however large the corpus is.
    fn pause_after_scan(self, took: Duration) -> Duration {
        match self {
            Self::Off => (1000 * took).clamp(Duration::from_secs(3), Duration::from_secs(600)),
            Self::Automatic => (40 * took).max(USUAL_POLL),
            Self::Every(interval) => interval,
        }
    }
}

pub struct Sensor {
    polling: Polling,
    /// The folder of inputs and the folder of snapshots.
    tops: [PathBuf; 2],
    watches: Vec<Watch>,
    messages: Sender<Message>,
    next_scan: Instant,
    /// A glance looks only at the stamps of folders. That is cheap, and it finds new files.
    next_glance: Instant,
}

impl Sensor {
    pub fn new(root: &Root, polling: Polling, messages: Sender<Message>, now: Instant) -> Self {
        let tops = [root.path().to_owned(), root.snapshots().to_owned()];
        Self { polling, tops, watches: Vec::new(), messages, next_scan: now, next_glance: now }
    }

    pub fn is_polling(&self) -> bool {
        self.polling != Polling::Off
    }

    pub fn has_close_events(&self) -> bool {
        is_inotify() && !self.is_polling()
    }

    /// Watches anew. It asks for a scan, for all that happened while there was no watch.
    pub fn restart(&mut self, now: Instant) -> notify::Result<()> {
        self.watches.clear();
        self.next_scan = now;
        if !self.is_polling() {
            for top in &self.tops {
                self.watches.push(Watch::start(top, &self.messages)?);
            }
        }
        Ok(())
    }

    /// Watches anew the top folders that have appeared, gone or been replaced.
    pub fn renew_stale(&mut self, now: Instant) -> notify::Result<()> {
        for watch in self.watches.iter_mut().filter(|watch| watch.is_stale()) {
            *watch = Watch::start(watch.top(), &self.messages)?;
            self.next_scan = now;
        }
        Ok(())
    }

    pub fn fall_back_to_polling(&mut self, now: Instant) {
        self.polling = Polling::Automatic;
        self.next_scan = now;
        self.watches.clear();
    }

    /// Makes sure that `folder` gives events. A failure arrives as a message.
    pub fn cover(&mut self, folder: &Path) {
        if let Some(Err(error)) = self.watch_on(folder).map(|watch| watch.cover(folder)) {
            self.watches.clear();
            let _ = self.messages.send(Message::WatchFailed(error));
        }
    }

    pub fn uncover(&mut self, folder: &Path) {
        if let Some(watch) = self.watch_on(folder) {
            watch.uncover(folder);
        }
    }

    /// The snapshots may lie among the inputs, or the other way round. The inner tree is the one.
    fn watch_on(&mut self, folder: &Path) -> Option<&mut Watch> {
        let around = self.watches.iter_mut().filter(|watch| folder.starts_with(watch.top()));
        around.max_by_key(|watch| watch.top().as_os_str().len())
    }

    pub fn is_scan_due(&self, now: Instant) -> bool {
        self.next_scan <= now
    }

    pub fn is_glance_due(&self, now: Instant) -> bool {
        self.is_polling() && self.next_glance <= now
    }

    pub fn next_due(&self) -> Instant {
        if self.is_polling() { self.next_scan.min(self.next_glance) } else { self.next_scan }
    }

    /// Takes note of a full scan that began and ended at these times.
    pub fn scanned(&mut self, began: Instant, ended: Instant) {
        self.next_scan = ended + self.polling.pause_after_scan(ended - began);
    }

    /// Takes note of a glance that began and ended at these times.
    pub fn glanced(&mut self, began: Instant, ended: Instant) {
        let least = match self.polling {
            Polling::Every(interval) => interval,
            _ => USUAL_POLL,
        };
        self.next_glance = ended + least.max(100 * (ended - began));
    }

    pub fn glance_soon(&mut self, now: Instant) {
        self.next_glance = self.next_glance.min(now + GLANCE_IN_BURST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polling_slows_down_in_a_large_corpus_unless_the_user_names_the_interval() {
        let second = Duration::from_secs(1);
        assert_eq!(Polling::Automatic.pause_after_scan(second / 1000), USUAL_POLL);
        assert!(Polling::Automatic.pause_after_scan(second) > 20 * second);
        assert_eq!(Polling::Every(second).pause_after_scan(second), second);
    }
}
