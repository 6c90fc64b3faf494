//! Where the daemon should look: where events point, with a rare scan for what they miss; or
//! everywhere, by scans alone.

use super::events::{Change, Forward, Watch, WatchEvent, is_inotify};
use crate::corpus::Outcome;
use crate::corpus::find::{Found, walk_corpus};
use crate::corpus::layout::{
    IGNORE_FILE, Ignores, Root, is_within, may_hold_answers, parent, paths_below,
};
use crate::disk::Stamp;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const USUAL_POLL: Duration = Duration::from_millis(500);

/// A look at every file costs far more than one at the folders, even in a small corpus.
const SHORTEST_FULL_POLL: Duration = Duration::from_millis(750);

/// During a burst, polling must see each new file before the burst seems to have ended.
const POLL_IN_BURST: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Polling {
    Off,
    /// As often as is cheap.
    Automatic,
    /// At the interval that the user gave.
    Every(Duration),
}

impl Polling {
    /// The pause after a full scan that met so many names. It grows with them, so an idle daemon
    /// uses a fixed share of a core however large the corpus is. The time that the scan took is no
    /// guide, as that depends on how busy the machine was.
    fn pause_after_scan(self, names: usize) -> Duration {
        let names = names as u64;
        match self {
            Self::Off => Duration::from_millis((10 * names).clamp(3_000, 600_000)),
            Self::Automatic => Duration::from_millis(names).max(SHORTEST_FULL_POLL),
            Self::Every(interval) => interval,
        }
    }
}

/// What one walk found.
pub struct Scan {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    pub errors: Vec<Outcome>,
}

/// Finds changes on the disk, by events and by scans.
pub struct Sensor {
    root: Root,
    polling: Polling,
    /// There is a watch for the inputs and one for the snapshots, and none while we poll.
    watches: Vec<Watch>,
    forward: Forward,
    /// Every folder that is known, with its stamp from before it was last read.
    folders: BTreeMap<PathBuf, Option<Stamp>>,
    to_scan: BTreeSet<PathBuf>,
    /// The places of the ignore files in and above PATH, with their stamps. No watch covers those.
    ignore_files: BTreeMap<PathBuf, Option<Stamp>>,
    next_full_scan: Instant,
    /// Between full scans, polling looks at the stamps of folders. That is cheap, and finds new
    /// files.
    next_folder_poll: Instant,
}

impl Sensor {
    pub fn new(root: Root, polling: Polling, forward: Forward, now: Instant) -> Self {
        let with_stamp = |path: PathBuf| (path.clone(), Stamp::of(&path));
        Self {
            ignore_files: Ignores::places(root.path()).into_iter().map(with_stamp).collect(),
            root,
            polling,
            watches: Vec::new(),
            forward,
            folders: BTreeMap::new(),
            to_scan: BTreeSet::new(),
            next_full_scan: now,
            next_folder_poll: now,
        }
    }

    /// Forgets all about the last folder. [`Sensor::restart`] then watches the new one.
    pub fn start_over(&mut self, root: Root) {
        *self = Self::new(root, self.polling, self.forward.clone(), Instant::now());
    }

    pub fn is_polling(&self) -> bool {
        self.polling != Polling::Off
    }

    pub fn has_close_events(&self) -> bool {
        is_inotify() && !self.is_polling()
    }

    pub fn tops(&self) -> [PathBuf; 2] {
        [self.root.snapshots().to_owned(), self.root.path().to_owned()]
    }

    /// Watches anew. It asks for a scan, for all that happened while there was no watch.
    pub fn restart(&mut self, now: Instant) -> notify::Result<()> {
        log::debug!("watching anew");
        self.watches.clear();
        self.next_full_scan = now;
        if !self.is_polling() {
            for top in self.tops() {
                self.watches.push(Watch::start(&top, &self.forward)?);
            }
        }
        Ok(())
    }

    /// Watches anew the top folders that have appeared, gone, moved or been replaced.
    pub fn renew_stale(&mut self, now: Instant) -> notify::Result<()> {
        for watch in self.watches.iter_mut().filter(|watch| watch.is_stale()) {
            *watch = Watch::start(&watch.top, &self.forward)?;
            self.next_full_scan = now;
        }
        Ok(())
    }

    /// Asks for a full scan if an ignore file above PATH has changed.
    pub fn look_at_ignore_files(&mut self, now: Instant) {
        for (path, known) in &mut self.ignore_files {
            if std::mem::replace(known, Stamp::of(path)) != *known {
                self.next_full_scan = now;
            }
        }
    }

    pub fn fall_back_to_polling(&mut self, now: Instant) {
        self.polling = Polling::Automatic;
        self.next_full_scan = now;
        self.watches.clear();
    }

    /// Makes sure that changes in `folder` will be noticed. A failure arrives as a event.
    pub fn enter(&mut self, folder: &Path) {
        if let Some(Err(error)) = self.watch_on(folder).map(|watch| watch.cover(folder)) {
            self.watches.clear();
            (self.forward)(WatchEvent::WatchFailed(error));
        }
        self.folders.insert(folder.to_owned(), Stamp::of(folder));
    }

    /// The watch that covers `folder`. If one watched tree lies in the other, the inner one counts.
    fn watch_on(&mut self, folder: &Path) -> Option<&mut Watch> {
        let around = self.watches.iter_mut().filter(|watch| folder.starts_with(&watch.top));
        around.max_by_key(|watch| watch.top.as_os_str().len())
    }

    /// Takes an event if it is about a folder or its ignore file, and says whether it was. Events
    /// from inside a folder may never come: it may have moved as a whole, or have been filled
    /// before it was watched.
    pub fn take_folder_event(&mut self, path: &Path, change: Change) -> bool {
        if path.ends_with(IGNORE_FILE) {
            self.want_scan(parent(path));
            return true;
        }
        if change == Change::Removed && self.folders.contains_key(path) {
            for folder in paths_below(&self.folders, path) {
                self.folders.remove(&folder);
                if let Some(watch) = self.watch_on(&folder) {
                    watch.uncover(&folder);
                }
            }
        } else if !is_folder(path) {
            return false;
        }
        if change != Change::Written {
            self.want_scan(path);
        }
        true
    }

    /// Asks for a scan of `folder`, and of the inputs whose answers or snapshots may be in it.
    fn want_scan(&mut self, folder: &Path) {
        let mut folders = self.root.mirrored(folder);
        if may_hold_answers(folder) {
            folders.extend(folder.parent().map(Path::to_owned));
        }
        folders.retain(|folder| self.root.holds(folder));
        self.to_scan.extend(folders);
        self.to_scan.insert(folder.to_owned());
    }

    /// Asks for the scans whose time has come, and says whether that is a full scan.
    pub fn plan_scans(&mut self, now: Instant) -> bool {
        if self.next_full_scan <= now {
            self.to_scan.extend(self.tops());
            return true;
        }
        if self.is_polling() && self.next_folder_poll <= now {
            let mut changed = self.folders.clone();
            changed.retain(|folder, stamp| Stamp::of(folder) != *stamp);
            changed.keys().for_each(|folder| self.want_scan(folder));
            let least =
                if let Polling::Every(interval) = self.polling { interval } else { USUAL_POLL };
            let in_a_large_tree = Duration::from_micros(250 * self.folders.len() as u64);
            self.next_folder_poll = Instant::now() + least.max(in_a_large_tree);
        }
        false
    }

    /// Walks the folders that want it. Each is entered before it is read, and all of them before
    /// any input is looked at, so that no change can fall between the look and the watch.
    pub fn scan(&mut self) -> Vec<Scan> {
        let mut folders: Vec<_> = std::mem::take(&mut self.to_scan).into_iter().collect();
        let tops = self.tops();
        folders.dedup_by(|inner, outer| is_within(inner, outer) && !tops.contains(inner));
        folders.into_iter().map(|folder| self.walk(folder)).collect()
    }

    fn walk(&mut self, folder: PathBuf) -> Scan {
        let mut scan = Scan { folder, files: Vec::new(), errors: Vec::new() };
        for known in paths_below(&self.folders, &scan.folder) {
            if is_within(&known, &scan.folder) {
                self.folders.remove(&known);
            }
        }
        // Only the two top folders may be links.
        if !self.tops().contains(&scan.folder) && !is_folder(&scan.folder) {
            return scan;
        }
        self.enter(&scan.folder);
        walk_corpus(&scan.folder, &self.root.clone(), |found| match found {
            Found::File(path) => scan.files.push(path),
            Found::Folder(folder) => self.enter(&folder),
            Found::FolderLink(_) => {}
            Found::Unreadable(error) => scan.errors.push((*error).into()),
        });
        scan
    }

    pub fn next_due(&self) -> Instant {
        if self.is_polling() {
            self.next_full_scan.min(self.next_folder_poll)
        } else {
            self.next_full_scan
        }
    }

    /// Takes note of a full scan that has just ended, and has met so many files.
    pub fn scanned_all(&mut self, files: usize) {
        let now = Instant::now();
        self.next_full_scan = now + self.polling.pause_after_scan(files + self.folders.len());
        self.next_folder_poll = self.next_full_scan.min(now + USUAL_POLL);
    }

    pub fn poll_folders_soon(&mut self, now: Instant) {
        self.next_folder_poll = self.next_folder_poll.min(now + POLL_IN_BURST);
    }
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polling_slows_down_in_a_large_corpus_unless_the_user_names_the_interval() {
        let second = Duration::from_secs(1);
        assert_eq!(Polling::Automatic.pause_after_scan(100), SHORTEST_FULL_POLL);
        assert_eq!(Polling::Automatic.pause_after_scan(30_000), 30 * second);
        assert_eq!(Polling::Every(second).pause_after_scan(30_000), second);
    }
}
