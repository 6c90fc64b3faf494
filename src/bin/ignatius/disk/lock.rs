//! The lock that keeps two `ignatius` processes from writing one folder's files at once.
//!
//! It belongs to the folder, so every user and every command takes the same one. It leaves nothing
//! behind.

use super::ledger;
use super::places::{Place, create_shared_folders};
use super::read::{folder_of, is_absence, or_here};
use super::write::{SUFFIX_UNDER_LOCK, Staged, delay_interrupt, follow_links};
use crate::console::{self, shown, unwritable};
use crate::sys;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, RwLockReadGuard, Weak};
use std::time::{Duration, Instant};

/// Beside a daemon, short waits are usual, and are not worth a line.
const SILENT_WAIT: Duration = Duration::from_millis(500);

/// Our own threads share a lock, as no two of them ever write the same file.
static HELD: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

/// The folders that we have said we wait for. Many threads may wait for one folder.
static TOLD: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The right to write the files of one folder's inputs, and its ledger.
pub struct Lock {
    /// This comes first, so that its file is closed before the ledger is compacted.
    ledger: ledger::Writer,
    shared: Arc<Shared>,
    /// The folder, under whatever name it has by now. Windows cannot open one.
    handle: Option<Arc<File>>,
    _whole_step: RwLockReadGuard<'static, ()>,
}

struct Shared {
    folder: PathBuf,
    /// The locked file. It is `None` where no lock can be had.
    _file: Option<File>,
    to_compact: OnceLock<Place>,
}

impl Lock {
    /// Waits for as long as another process has the lock. The ledger should lie in `place`.
    pub fn take(folder: &Path, place: Place) -> Self {
        let wait = LockWait::new(folder);
        loop {
            if let Some(lock) = Self::try_take(folder, place) {
                return lock;
            }
            wait.tell_if_long();
            std::thread::sleep(wait.pause());
        }
    }

    /// Like [`Lock::take`], but it gives `None` at once if another process has the lock.
    pub fn try_take(folder: &Path, place: Place) -> Option<Self> {
        let shared = join(folder)?;
        let handle = File::open(or_here(folder)).ok().map(Arc::new);
        let ledger = ledger::Writer::new(place);
        Some(Self { ledger, shared, handle, _whole_step: delay_interrupt() })
    }

    /// Stages a file in the folder. If we are killed, whoever finds this lock free may remove it.
    pub fn stage(&self, target: &Path, parts: &[&[u8]]) -> Result<Staged> {
        Staged::write(target, parts, SUFFIX_UNDER_LOCK, self.handle.clone())
            .with_context(|| unwritable(target))
    }

    /// Like [`Lock::stage`], but in any folder, which it makes if that is missing. If `target` is a
    /// link, the file that it leads to is written, and the link stays.
    pub fn stage_through_links(&self, target: &Path, parts: &[&[u8]]) -> Result<Staged> {
        let real = follow_links(target);
        let write = || Staged::write(&real, parts, SUFFIX_UNDER_LOCK, None);
        let mut staged = write();
        // An empty folder may be cleared away again before we have written in it.
        for _ in 0..3 {
            if real == target && staged.as_ref().is_err_and(is_absence) {
                staged = create_shared_folders(folder_of(target)).and_then(|()| write());
            }
        }
        staged.with_context(|| unwritable(target))
    }

    /// Enters `file` in the ledger with these hashes. Call it before the file gets its name, and add
    /// the hash of the one that it replaces, so that the file is known as ours whenever we are killed.
    pub fn record(&mut self, file: &Path, hashes: &[u64]) {
        if let Some(place) = self.ledger.record(&self.shared.folder, file, hashes) {
            self.shared.to_compact.get_or_init(|| place);
        }
    }
}

impl Drop for Shared {
    /// The folder is still locked here, and every file that was recorded has its name.
    fn drop(&mut self) {
        if let Some(&place) = self.to_compact.get() {
            ledger::compact(&self.folder, place);
        }
    }
}

fn join(folder: &Path) -> Option<Arc<Shared>> {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|lock| lock.strong_count() > 0);
    if let Some(shared) = held.iter().filter_map(Weak::upgrade).find(|it| it.folder == folder) {
        return Some(shared);
    }
    let file = match sys::files::try_lock_folder(or_here(folder)) {
        Ok(file) => Some(file),
        Err(TryLockError::WouldBlock) => return None,
        Err(TryLockError::Error(error)) => {
            warn_once(folder, &error);
            None
        }
    };
    TOLD.lock().unwrap_or_else(PoisonError::into_inner).remove(folder);
    let shared =
        Arc::new(Shared { folder: folder.to_owned(), _file: file, to_compact: OnceLock::new() });
    held.push(Arc::downgrade(&shared));
    Some(shared)
}

/// A wait for the lock on one folder.
pub struct LockWait {
    folder: PathBuf,
    began: Instant,
}

impl LockWait {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), began: Instant::now() }
    }

    /// The time until the next try.
    pub fn pause(&self) -> Duration {
        (self.began.elapsed() / 8).clamp(Duration::from_micros(100), SILENT_WAIT / 10)
    }

    /// Whether the lock is free, or is one of our own threads'.
    pub fn is_over(&self) -> bool {
        join(&self.folder).is_some()
    }

    pub fn is_long(&self) -> bool {
        self.began.elapsed() >= SILENT_WAIT
    }

    /// Tells the user what we wait for, once.
    pub fn tell_if_long(&self) {
        let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_long() && told.insert(self.folder.clone()) {
            let name = shown(or_here(&self.folder));
            console::note(format!(
                "Waiting for another ignatius, or some other program, to unlock {name}"
            ));
        }
    }
}

fn warn_once(folder: &Path, error: &io::Error) {
    static WARNED: Once = Once::new();
    // A folder that has just gone needs no lock.
    if or_here(folder).exists() {
        WARNED.call_once(|| {
            console::warning(format!(
                "cannot lock {}: {error}; without the lock, run only one ignatius there at a time",
                shown(or_here(folder))
            ));
        });
    }
}

/// Whether anybody has the lock on `folder`, one of our own threads included.
pub fn is_locked(folder: &Path) -> bool {
    matches!(sys::files::try_lock_folder(or_here(folder)), Err(TryLockError::WouldBlock))
}
