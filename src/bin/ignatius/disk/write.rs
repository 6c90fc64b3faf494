//! Writes that no reader sees half of: first a hidden temporary file, then a rename.

use super::mark;
use super::read::{folder_of, is_absence};
use super::stamp::{ContentStamp, Stamp};
use super::temporary::{self, is_temporary};
use crate::console::{shown, unwritable};
use crate::sys;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::{NamedTempFile, PersistError};

/// Content that is on disk but not yet under its name. Dropping it leaves nothing behind.
pub struct Staged {
    /// This is `None` once the file has its name.
    temporary: Option<NamedTempFile>,
    /// The path of the temporary file.
    path: PathBuf,
    pub target: PathBuf,
}

impl Staged {
    /// Stages `parts`, one after the other, in the folder of `target`.
    pub fn new(target: &Path, parts: &[&[u8]]) -> Result<Self> {
        Self::write(target, parts).with_context(|| unwritable(target))
    }

    /// Stages `content` with the mark that shows it to be ours. `hash` is its `content_hash`.
    pub fn marked(target: &Path, content: &[u8], hash: u64) -> Result<Self> {
        let staged = Self::new(target, &[content])?;
        staged.mark(hash);
        Ok(staged)
    }

    pub fn mark(&self, hash: u64) {
        if let Some(file) = self.file() {
            mark::set(file, &self.path, hash);
        }
    }

    /// Lets [`is_rewritten`](mark::is_rewritten) tell if somebody writes to the file.
    pub fn date(&self) {
        if let Some(file) = self.file() {
            // A file system that cannot store the mark cannot store this either.
            let _ = mark::set_date(file, &self.path);
        }
    }

    /// Like [`Staged::new`], but makes the folder if it is missing. If `target` is a link, the
    /// file that it leads to is written, and the link stays.
    pub fn through_links(target: &Path, parts: &[&[u8]]) -> Result<Self> {
        let real = follow_links(target);
        let mut staged = Self::write(&real, parts);
        // An empty folder may be cleared away again before we have written in it.
        for _ in 0..3 {
            if real == target && staged.as_ref().is_err_and(is_absence) {
                staged =
                    fs::create_dir_all(folder_of(target)).and_then(|()| Self::write(target, parts));
            }
        }
        staged.with_context(|| unwritable(target))
    }

    fn write(target: &Path, parts: &[&[u8]]) -> io::Result<Self> {
        let temporary = temporary::create(folder_of(target))?;
        let path = temporary.path().to_owned();
        let staged = Self { temporary: Some(temporary), path, target: target.to_owned() };
        if let Some(file) = staged.file() {
            // The parts of a small file go out in one call.
            let mut file = BufWriter::with_capacity(32 << 10, file);
            for part in parts {
                file.write_all(part)?;
            }
            file.flush()?;
        }
        Ok(staged)
    }

    pub fn file(&self) -> Option<&File> {
        self.temporary.as_ref().map(NamedTempFile::as_file)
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
        // For a moment, the file under the temporary name may be somebody else's.
        let _whole_step = temporary::delay_interrupt();
        match sys::files::exchange(temporary, &self.target) {
            Ok(()) => {}
            Err(error) if is_absence(&error) => return self.commit_new(),
            // Not every file system can exchange two files.
            Err(_) => return self.commit().map(|()| true),
        }
        if !is_written_to(temporary, seen) {
            return Ok(true);
        }
        // The temporary file is deleted when we return, so theirs must have its name back by then.
        fs::rename(temporary, &self.target).with_context(|| unwritable(&self.target))?;
        Ok(false)
    }

    fn rename(
        &mut self,
        persist: fn(NamedTempFile, &Path) -> Result<File, PersistError>,
    ) -> io::Result<()> {
        sys::files::retry_while_held(|| {
            let Some(temporary) = self.temporary.take() else { return Ok(()) };
            let target = sys::files::for_any_length(&self.target);
            let Err(failure) = persist(temporary, &target) else { return Ok(()) };
            self.temporary = Some(failure.file);
            Err(failure.error)
        })
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // `tempfile` deletes the file under its first path, which is wrong if the folder has moved.
        if let Some(path) = self.file().and_then(sys::files::present_path)
            && path.file_name().is_some_and(is_temporary)
        {
            let _ = fs::remove_file(path);
        }
        self.temporary = None;
        temporary::forget(&self.path);
    }
}

/// Whether somebody writes to a file that we have just displaced, and that was `seen` before.
fn is_written_to(displaced: &Path, seen: ContentStamp) -> bool {
    // A writer that found the file under its old name may have been kept waiting by the exchange.
    // If the file was emptied just now, there is probably such a writer, so it gets more time.
    let is_emptied = Stamp::of(displaced).is_some_and(Stamp::is_just_emptied);
    std::thread::sleep(Duration::from_micros(if is_emptied { 20_000 } else { 50 }));
    let is_open = is_emptied && sys::files::has_writer(displaced);
    is_open || Stamp::of(displaced).is_some_and(|stamp| stamp.of_content() != seen)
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
    staged.iter().filter_map(|one| one.file()).for_each(sys::files::begin_sync);
    let sync_one = |one: &&Staged| match one.file() {
        Some(file) => file.sync_all().with_context(|| unwritable(&one.target)),
        None => Ok(()),
    };
    staged.iter().map(sync_one).collect()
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
