//! Writes that no reader sees half of: first a hidden temporary file, then a rename.

use super::read::{folder_of, is_absence, or_here};
use super::stamp::{ContentStamp, Stamp};
use crate::console::{shown, unwritable};
use crate::sys;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;
use tempfile::{PathPersistError, TempPath};

const PREFIX: &str = ".ignatius-";

/// Only a temporary file that is made under a lock ends in this, so others may clear it away.
pub(super) const SUFFIX_UNDER_LOCK: &str = ".tmp";

/// An interrupt locks this for writing, and so waits for the steps that must not be cut short.
static INTERRUPT: RwLock<()> = RwLock::new(());

/// Makes Ctrl-C and its like wait for the files that are being written, before they end us.
pub fn finish_writes_on_interrupt() -> Result<()> {
    let handle = |interrupt: sys::signals::Interrupt| {
        let _no_more_steps = INTERRUPT.write();
        interrupt.die()
    };
    sys::signals::on_fatal_signal(handle).context("cannot listen for signals")
}

/// An interrupt waits until the result is dropped.
pub(super) fn delay_interrupt() -> RwLockReadGuard<'static, ()> {
    INTERRUPT.read().unwrap_or_else(PoisonError::into_inner)
}

/// Whether this is the name of a temporary file that was made under a lock.
pub fn is_temporary(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(PREFIX.as_bytes()) && name.ends_with(SUFFIX_UNDER_LOCK.as_bytes())
}

/// Whether we may make `file`, with any folders that it needs.
pub fn can_create(file: &Path) -> bool {
    let mut folders = folder_of(file).ancestors().map(or_here);
    folders.find(|folder| folder.exists()).is_some_and(sys::files::is_writable)
}

/// Writes a new file with its folders, unless the name is taken, and says whether it did.
pub fn create(path: &Path, parts: &[&[u8]]) -> Result<bool> {
    let _whole_step = delay_interrupt();
    fs::create_dir_all(folder_of(path)).with_context(|| unwritable(path))?;
    Staged::new(path, parts)?.commit_new()
}

/// Content that is on disk but not yet under its name. Dropping it leaves nothing behind.
pub struct Staged {
    /// This is `None` once the file has its name.
    temporary: Option<TempPath>,
    /// The path of the temporary file.
    pub path: PathBuf,
    pub target: PathBuf,
    /// Its folder, in which it can still be found if that folder is renamed.
    folder: Option<Arc<File>>,
}

impl Drop for Staged {
    fn drop(&mut self) {
        let Some(temporary) = self.temporary.take() else { return };
        if temporary.close().is_err()
            && let Some(folder) = &self.folder
        {
            sys::files::remove_in(folder, self.path.file_name().unwrap_or_default());
        }
    }
}

impl Staged {
    /// Stages `parts`, one after the other, in the folder of `target`. If a file has that name, its
    /// rights are kept.
    pub fn new(target: &Path, parts: &[&[u8]]) -> Result<Self> {
        Self::write(target, parts, ".part", None).with_context(|| unwritable(target))
    }

    pub(super) fn write(
        target: &Path,
        parts: &[&[u8]],
        suffix: &str,
        folder: Option<Arc<File>>,
    ) -> io::Result<Self> {
        // We open the file ourselves, so that the umask decides the permissions of a new one.
        let temporary = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(suffix)
            .make_in(sys::files::for_any_length(folder_of(target)), |path| {
                File::create_new(path)
            })?;
        let (file, temporary) = temporary.into_parts();
        let path = temporary.to_path_buf();
        let staged = Self { temporary: Some(temporary), path, target: target.to_owned(), folder };
        // This comes before the content, which may be private.
        sys::rights::copy_rights(target, &file);
        // The parts of a small file go out in one call.
        let mut file = BufWriter::with_capacity(32 << 10, file);
        for part in parts {
            file.write_all(part)?;
        }
        file.into_inner()?;
        Ok(staged)
    }

    /// How the target will look after the commit, until somebody else changes it.
    pub fn content_stamp(&self) -> Option<ContentStamp> {
        Stamp::of(&self.path).map(Stamp::of_content)
    }

    /// Gives the content its name, in place of whatever had it.
    pub fn commit(mut self) -> Result<()> {
        self.rename(|temporary, target| temporary.persist(target))
            .with_context(|| unwritable(&self.target))
    }

    /// Gives the content its name unless the name is taken, and says whether it did.
    pub fn commit_new(mut self) -> Result<bool> {
        match self.rename(|temporary, target| temporary.persist_noclobber(target)) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            // Some file systems have neither a rename that refuses to replace, nor hard links.
            Err(_) if super::read::is_absent(&self.target) => self.commit().map(|()| true),
            Err(error) => Err(error).with_context(|| unwritable(&self.target)),
        }
    }

    /// Gives the content its name in place of the file that was `seen` there. If somebody has
    /// written to that file since, it stays, and this returns false.
    ///
    /// No look before a rename can be the last word, as a writer may come between the two. So the
    /// files change places, and we look at what came out.
    pub fn commit_over(self, seen: ContentStamp) -> Result<bool> {
        let temporary = &self.path;
        match sys::files::exchange(temporary, &self.target) {
            Ok(()) => {}
            Err(error) if is_absence(&error) => return self.commit_new(),
            // Not every file system can exchange two files.
            Err(_) => return self.commit().map(|()| true),
        }
        // A writer that found the file under its old name may have been kept waiting by the
        // exchange.
        std::thread::sleep(Duration::from_micros(50));
        if Stamp::of(temporary).is_none_or(|stamp| stamp.of_content() == seen) {
            return Ok(true);
        }
        // The temporary file is deleted when we return, so theirs must have its name back by then.
        fs::rename(temporary, &self.target).with_context(|| unwritable(&self.target))?;
        Ok(false)
    }

    fn rename(
        &mut self,
        persist: fn(TempPath, &Path) -> Result<(), PathPersistError>,
    ) -> io::Result<()> {
        sys::files::retry_while_held(|| {
            let Some(temporary) = self.temporary.take() else { return Ok(()) };
            let target = sys::files::for_any_length(&self.target);
            let Err(failure) = persist(temporary, &target) else { return Ok(()) };
            self.temporary = Some(failure.path);
            Err(failure.error)
        })
    }
}

/// The path that a chain of links ends at, even if no file is there.
pub fn follow_links(path: &Path) -> PathBuf {
    // Linux also gives up after 40 links.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(destination) = path.read_link() else { break };
        path = folder_of(&path).join(destination);
    }
    path
}

/// Makes staged content survive a power cut, and gives a result for each file.
pub fn sync_all(staged: &[&Staged]) -> Vec<Result<()>> {
    // The disk then gets them all at once. One sync of the whole disk would be a little faster, but
    // would wait for everything that other programs have written too.
    // Only Windows needs the right to write for that, which a read-only snapshot does not give.
    let open = |one: &Staged| File::options().read(true).write(cfg!(windows)).open(&one.path);
    for file in staged.iter().flat_map(|one| open(one)) {
        sys::files::begin_sync(&file);
    }
    let sync = |one: &Staged| open(one)?.sync_all();
    staged.iter().map(|one| sync(one).with_context(|| unwritable(&one.target))).collect()
}

/// Renames `x` to the first free name of `x.bak`, `x.bak2` and so on, and returns that name.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = path.with_added_extension(format!("bak{number}"));
    }
    let renamed = sys::files::retry_while_held(|| fs::rename(path, &backup));
    renamed.with_context(|| unwritable(&backup))?;
    Ok(backup)
}

/// Deletes a file. It is no error if the file is already gone.
pub fn remove(path: &Path) -> Result<()> {
    match sys::files::retry_while_held(|| fs::remove_file(path)) {
        Err(error) if is_absence(&error) => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", shown(path))),
    }
}

/// Removes the folders above a deleted `file` that are now empty, up to `top`, which stays.
pub fn remove_emptied(file: &Path, top: &Path) {
    for folder in file.ancestors().skip(1).take_while(|it| *it != top && it.starts_with(top)) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
}
