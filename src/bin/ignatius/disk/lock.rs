//! The lock that keeps two `ignatius` processes from writing one folder's files at once.

use super::read::{folder_of, is_absence, open_if_present, or_here};
use super::write::{SUFFIX_UNDER_LOCK, Staged, delay_interrupt, follow_links};
use super::{hidden, ledger};
use crate::console::{self, shown, unwritable};
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLockReadGuard, Weak};
use std::time::{Duration, Instant};

const FILE: &str = "lock";

/// Beside a daemon, short waits are usual, and are not worth a line.
const SILENT_WAIT: Duration = Duration::from_millis(500);

/// Our own threads share a lock, as no two of them ever write the same file.
static HELD: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

/// The right to write the files of one folder's inputs, and its ledger.
pub struct Lock {
    shared: Arc<Shared>,
    _whole_step: RwLockReadGuard<'static, ()>,
}

struct Shared {
    folder: PathBuf,
    /// The locked file. It is `None` where no lock can be had, as in a folder that is read-only.
    file: OnceLock<Option<File>>,
    /// Our threads take turns at this, as not every file system appends in one step.
    ledger: OnceLock<Option<Mutex<File>>>,
    must_compact: AtomicBool,
}

impl Lock {
    /// Waits for as long as another process has the lock.
    pub fn take(folder: &Path) -> Self {
        let shared = join(folder);
        shared.file.get_or_init(|| wait_for(folder));
        Self { shared, _whole_step: delay_interrupt() }
    }

    /// Stages a file. If we are killed, whoever finds this lock free may remove it.
    pub fn stage(&self, target: &Path, parts: &[&[u8]]) -> Result<Staged> {
        Staged::write(target, parts, SUFFIX_UNDER_LOCK).with_context(|| unwritable(target))
    }

    /// Like [`Lock::stage`], but it makes the folder if that is missing. If `target` is a link, the
    /// file that it leads to is written, and the link stays.
    pub fn stage_through_links(&self, target: &Path, parts: &[&[u8]]) -> Result<Staged> {
        let real = follow_links(target);
        let write = || Staged::write(&real, parts, SUFFIX_UNDER_LOCK);
        let mut staged = write();
        // An empty folder may be cleared away again before we have written in it.
        for _ in 0..3 {
            if real == target && staged.as_ref().is_err_and(is_absence) {
                staged = fs::create_dir_all(folder_of(target)).and_then(|()| write());
            }
        }
        staged.with_context(|| unwritable(target))
    }

    /// Enters `file` in the ledger with this hash. Call it before the file gets its name, with the
    /// hash of the `replaced` one, so that the file is known as ours whenever we are killed.
    pub fn record(&self, file: &Path, hash: u64, replaced: Option<u64>) {
        let hashes = Vec::from_iter([hash].into_iter().chain(replaced));
        let Shared { folder, ledger, must_compact, .. } = &*self.shared;
        if let Some(ledger) =
            ledger.get_or_init(|| hidden::open(folder, ledger::FILE).ok().map(Mutex::new))
            && let Ok(ledger) = ledger.lock()
            && ledger::append(&ledger, folder, file, &hashes).unwrap_or(false)
        {
            must_compact.store(true, Ordering::Relaxed);
        }
    }
}

impl Drop for Shared {
    /// The folder is still locked here, and every file that was recorded has its name.
    fn drop(&mut self) {
        if *self.must_compact.get_mut() {
            // Windows does not let an open file be replaced.
            self.ledger.take();
            // A ledger that stays long is still right.
            let _ = ledger::compact(&self.folder);
        }
    }
}

fn join(folder: &Path) -> Arc<Shared> {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|lock| lock.strong_count() > 0);
    if let Some(shared) = held.iter().filter_map(Weak::upgrade).find(|it| it.folder == folder) {
        return shared;
    }
    let shared = Arc::new(Shared {
        folder: folder.to_owned(),
        file: OnceLock::new(),
        ledger: OnceLock::new(),
        must_compact: AtomicBool::new(false),
    });
    held.push(Arc::downgrade(&shared));
    shared
}

fn wait_for(folder: &Path) -> Option<File> {
    let file = hidden::open(folder, FILE).ok()?;
    let began = Instant::now();
    while began.elapsed() < SILENT_WAIT {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(began.elapsed() / 8),
            locked => return locked.ok().map(|()| file),
        }
    }
    let name = shown(or_here(folder));
    console::note(format!("Waiting for another ignatius, which has the lock on {name}"));
    file.lock().ok().map(|()| file)
}

/// Whether anybody has the lock on `folder`, one of our own threads included.
pub fn is_locked(folder: &Path) -> bool {
    let Ok(Some(file)) = open_if_present(&hidden::path(folder, FILE)) else { return false };
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
}
