//! The lock that keeps two `ignatius` processes from renaming files in one folder at once.

use crate::sys;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

/// The holder of a lock may be suspended, and must not make everybody else hang.
const PATIENCE: Duration = Duration::from_secs(10);

/// Locks `folder` until the result is dropped. Gives `None` where the system cannot lock it.
pub fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    lock_within(folder, PATIENCE)
}

fn lock_within(folder: &Path, patience: Duration) -> io::Result<Option<File>> {
    let began = Instant::now();
    loop {
        match sys::files::try_lock_folder(folder) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_never_released_times_out() {
        let folder = tempfile::tempdir().unwrap();
        let held = lock_folder(folder.path()).unwrap();
        let error = lock_within(folder.path(), Duration::from_millis(5)).unwrap_err();
        assert!(error.to_string().contains("holds the lock"));
        drop(held);
        assert!(lock_folder(folder.path()).unwrap().is_some());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
