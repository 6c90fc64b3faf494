//! Writes that no reader sees half of: a hidden temporary file, then a rename.
//!
//! A writer holds a lock on its temporary file. The system drops it when the writer dies, which
//! tells a leftover from work in progress.

use super::case::folder_of;
use super::names::{TEMPORARY_PREFIX, TEMPORARY_SUFFIX};
use crate::finding::unwritable;
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// Content that is on disk but not yet under its name. Dropping it leaves nothing behind.
pub struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub fn new(target: &Path, parts: &[&str]) -> Result<Self> {
        let write = || -> io::Result<_> {
            let mut file = temporary(folder_of(target))?;
            parts.iter().try_for_each(|part| file.as_file_mut().write_all(part.as_bytes()))?;
            Ok(Self { file, target: target.to_owned() })
        };
        write().with_context(|| unwritable(target))
    }

    /// As [`Staged::new`], making the folder if it is missing.
    pub fn with_folder(target: &Path, parts: &[&str]) -> Result<Self> {
        let folder = folder_of(target);
        if !folder.is_dir() {
            fs::create_dir_all(folder).with_context(|| unwritable(target))?;
        }
        Self::new(target, parts)
    }

    pub fn synced(self) -> Result<Self> {
        self.file.as_file().sync_all().with_context(|| unwritable(&self.target))?;
        Ok(self)
    }

    pub fn commit(self) -> Result<()> {
        let renamed = self.file.persist(&self.target);
        renamed.map(drop).map_err(|failed| failed.error).with_context(|| unwritable(&self.target))
    }

    /// Commits unless the name is taken, and says whether it did.
    pub fn commit_new(self) -> Result<bool> {
        match self.file.persist_noclobber(&self.target).map_err(|failed| failed.error) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            renamed => renamed.map(|_| true).with_context(|| unwritable(&self.target)),
        }
    }
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // Opened here, so that the umask decides its permissions.
        let file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Another process may have cleared it in the moment before the lock.
        if file.as_file().lock().is_err() || file.as_file().metadata()?.nlink() > 0 {
            return Ok(file);
        }
    }
}

/// Deletes a temporary file if its writer is dead.
pub(super) fn clear_if_dead(path: &Path) {
    if let Ok(file) = File::open(path)
        && file.try_lock().is_ok()
    {
        // One that stays is hidden and harmless.
        let _ = fs::remove_file(path);
    }
}

/// Keeps other `ignatius` processes from renaming in the folder of `file`, until it is dropped.
/// `None` where the system cannot lock a folder.
pub(super) fn lock_folder_of(file: &Path) -> Result<Option<File>> {
    // A holder may be suspended, and must not hang everybody else.
    const PATIENCE: Duration = Duration::from_secs(10);
    let Ok(folder) = File::open(folder_of(file)) else { return Ok(None) };
    let began = Instant::now();
    loop {
        match (folder.try_lock(), began.elapsed()) {
            (Ok(()), _) => return Ok(Some(folder)),
            (Err(TryLockError::Error(_)), _) => return Ok(None),
            (_, waited) if waited < Duration::from_millis(1) => std::thread::yield_now(),
            (_, waited) if waited < PATIENCE => std::thread::sleep(waited / 8),
            _ => {
                let cause = io::Error::other("another process holds the lock on its folder");
                return Err(cause).with_context(|| unwritable(file));
            }
        }
    }
}
