//! The lock that keeps two `ignatius` processes from writing one folder's files at once.
//!
//! It is a file in the hidden folder. Where there is none, we lock the folder itself, which leaves
//! nothing behind. Windows cannot do that, so there a file in the cache stands in.

use super::ledger;
use super::places::{Place, create_shared_folders};
use super::read::{folder_of, is_absence, open_if_present, or_here};
use super::write::{SUFFIX_UNDER_LOCK, Staged, delay_interrupt, follow_links};
use crate::console::{self, shown, unwritable};
use anyhow::{Context, Result};
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, RwLockReadGuard, Weak};
use std::time::{Duration, Instant};

const FILE: &str = "lock";

/// Beside a daemon, short waits are usual, and are not worth a line.
const SILENT_WAIT: Duration = Duration::from_millis(500);

/// Our own threads share a lock, as no two of them ever write the same file.
static HELD: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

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
    file: OnceLock<Option<File>>,
    to_compact: OnceLock<Place>,
}

impl Lock {
    /// Waits for as long as another process has the lock. The ledger should lie in `place`.
    pub fn take(folder: &Path, place: Place) -> Self {
        let shared = join(folder);
        shared.file.get_or_init(|| {
            wait_for(folder, place).inspect_err(|error| warn_once(folder, error)).ok()
        });
        let handle = File::open(or_here(folder)).ok().map(Arc::new);
        Self { ledger: ledger::Writer::new(place), shared, handle, _whole_step: delay_interrupt() }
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

fn join(folder: &Path) -> Arc<Shared> {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|lock| lock.strong_count() > 0);
    if let Some(shared) = held.iter().filter_map(Weak::upgrade).find(|it| it.folder == folder) {
        return shared;
    }
    let shared = Arc::new(Shared {
        folder: folder.to_owned(),
        file: OnceLock::new(),
        to_compact: OnceLock::new(),
    });
    held.push(Arc::downgrade(&shared));
    shared
}

fn wait_for(folder: &Path, place: Place) -> io::Result<File> {
    let file = open(folder, Some(place))?;
    let began = Instant::now();
    while began.elapsed() < SILENT_WAIT {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(began.elapsed() / 8),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    let name = shown(or_here(folder));
    console::note(format!("Waiting for another ignatius, which has the lock on {name}"));
    file.lock()?;
    Ok(file)
}

/// Opens what is locked for `folder`. It makes no file unless it is told the ledger's `place`.
fn open(folder: &Path, place: Option<Place>) -> io::Result<File> {
    let hidden = Place::Hidden.path(folder, FILE).unwrap_or_default();
    // NFS locks only a file that is open for writing.
    let may_write = place.is_some_and(|place| place == Place::Hidden || hidden.exists());
    if may_write && let Ok(file) = Place::Hidden.open(&hidden) {
        return Ok(file);
    }
    // Elsewhere, it is enough that we can read another user's file.
    if let Ok(Some(file)) = open_if_present(&hidden) {
        return Ok(file);
    }
    if cfg!(unix) {
        return File::open(or_here(folder));
    }
    let path = Place::Cache.path(folder, FILE).ok_or(io::ErrorKind::NotFound)?;
    if place.is_some() { Place::Cache.open(&path) } else { File::open(path) }
}

fn warn_once(folder: &Path, error: &io::Error) {
    static WARNED: Once = Once::new();
    // A folder that has just gone needs no lock.
    if or_here(folder).exists() {
        WARNED.call_once(|| {
            console::warning(format!(
                "cannot lock {}: {error}; without the lock, two ignatius that write there at once \
                 may disturb each other",
                shown(or_here(folder))
            ));
        });
    }
}

/// Whether anybody has the lock on `folder`, one of our own threads included.
pub fn is_locked(folder: &Path) -> bool {
    let Ok(file) = open(folder, None) else { return false };
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
}
