//! Our hidden temporary files, and seeing to it that none is left behind.
//!
//! A writer claims its temporary file. The system drops the claim when the writer dies, and that
//! tells a leftover from work in progress.

use crate::sys;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};
use tempfile::NamedTempFile;

const PREFIX: &str = ".ignatius-";
const SUFFIX: &str = ".tmp";

/// The temporary files of this process.
static IN_USE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// An interrupt locks this for writing, and so waits for the steps that must not be cut short.
static INTERRUPT: RwLock<()> = RwLock::new(());

/// Makes Ctrl-C and its like remove our temporary files before they end us.
pub fn leave_nothing_on_interrupt() -> Result<()> {
    let handle = move |interrupt: sys::signals::Interrupt| {
        sys::begin_to_end();
        let _no_more_steps = INTERRUPT.write();
        for path in in_use().iter() {
            // If this fails, the next run removes it.
            let _ = fs::remove_file(path);
        }
        interrupt.die()
    };
    sys::signals::on_fatal_signal(handle).context("cannot listen for signals")
}

/// An interrupt waits until the result is dropped.
pub(super) fn delay_interrupt() -> RwLockReadGuard<'static, ()> {
    INTERRUPT.read().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    let _whole_step = delay_interrupt();
    loop {
        // We open the file ourselves, so that the umask decides its permissions.
        let temporary = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(sys::files::for_any_length(folder), |path| File::create_new(path))?;
        if sys::files::claim_temporary(temporary.as_file())? {
            in_use().insert(temporary.path().to_owned());
            return Ok(temporary);
        }
    }
}

/// Takes note that a temporary file has been renamed or removed.
pub(super) fn forget(path: &Path) {
    in_use().remove(path);
}

fn in_use() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether this is the name of one of our temporary files.
pub fn is_temporary(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(PREFIX.as_bytes()) && name.ends_with(SUFFIX.as_bytes())
}

/// Deletes a temporary file if its writer is dead, and says whether it did.
pub fn clear_if_abandoned(path: &Path) -> bool {
    sys::files::remove_unclaimed(path).is_ok()
}
