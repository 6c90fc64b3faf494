//! The lock that keeps two `ignatius` processes from renaming files in one folder at once.

use crate::sys;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

/// The holder of a lock may be suspended, and must not make everybody else hang.
const PATIENCE: Duration = Duration::from_secs(10);

/// No thread joins a lock that is older than this, so that other processes get their turn.
const LONGEST_SHARING: Duration = Duration::from_millis(20);

/// Our threads share a lock, as no two of them ever work on the same case.
static HELD: Mutex<Vec<Weak<FolderLock>>> = Mutex::new(Vec::new());

pub struct FolderLock {
    folder: PathBuf,
    since: Instant,
    _handle: File,
}

/// Locks `folder` until the result is dropped. Gives `None` where the system cannot lock it.
pub fn lock_folder(folder: &Path) -> io::Result<Option<Arc<FolderLock>>> {
    lock_within(folder, PATIENCE)
}

fn lock_within(folder: &Path, patience: Duration) -> io::Result<Option<Arc<FolderLock>>> {
    let began = Instant::now();
    loop {
        match join_or_take(folder) {
            Ok(lock) => return Ok(Some(lock)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) => {}
        }
        let waited = began.elapsed();
        if waited >= patience {
            return Err(io::Error::other("another process holds the lock on its folder"));
        } else if waited < Duration::from_millis(1) {
            std::thread::yield_now();
        } else {
            std::thread::sleep(waited / 8);
        }
    }
}

fn join_or_take(folder: &Path) -> Result<Arc<FolderLock>, TryLockError> {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|lock| lock.strong_count() > 0);
    let can_join =
        |lock: &Arc<FolderLock>| lock.folder == folder && lock.since.elapsed() < LONGEST_SHARING;
    if let Some(lock) = held.iter().filter_map(Weak::upgrade).find(can_join) {
        return Ok(lock);
    }
    let handle = sys::files::try_lock_folder(folder)?;
    let lock =
        Arc::new(FolderLock { folder: folder.to_owned(), since: Instant::now(), _handle: handle });
    held.push(Arc::downgrade(&lock));
    Ok(lock)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_never_released_times_out() {
        let folder = tempfile::tempdir().unwrap();
        let held = sys::files::try_lock_folder(folder.path()).unwrap();
        let error = lock_within(folder.path(), Duration::from_millis(5)).err().unwrap();
        assert!(error.to_string().contains("holds the lock"));
        drop(held);
        assert!(lock_folder(folder.path()).unwrap().is_some());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
