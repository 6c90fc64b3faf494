//! The ledger of a folder: the name and the hash of each file there that is ours.
//!
//! It has a file in each [`Place`], and both are read. A process never forgets what it has read or
//! written, and a file that it makes begins with all of that. So a daemon outlives the loss of a
//! ledger, and an old ledger passes on to the new one.
//!
//! A file in the cache is named after the path of its folder. If it is older than the folder, it
//! tells of an earlier one at that path, and is void.

mod file;

use super::places::Place;
use super::read::{file_hash, is_absent, or_here};
use super::stamp::{FolderId, Stamp};
use super::write::Staged;
use crate::console::{self, unwritable};
use anyhow::{Context, Result};
use file::{Entry, LedgerFile};
use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, SystemTime};

/// A shorter file is not worth compacting.
const SHORTEST_TO_COMPACT: u64 = 4 << 10;

/// A folder is known by its identity, so that what we know follows it when it is renamed.
static LEDGERS: Mutex<BTreeMap<FolderId, Known>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct Known {
    folder: PathBuf,
    /// Our threads take turns at this, as not every file system appends in one step.
    ledger: Arc<Mutex<Ledger>>,
}

/// Whether the ledger of `folder` has this hash for `file`, which lies in or below that folder.
pub fn has(folder: &Path, file: &Path, hash: u64) -> bool {
    has_entry(folder, file, |entry| entry.has(hash))
}

/// Whether it has any hash for that file.
pub fn knows(folder: &Path, file: &Path) -> bool {
    has_entry(folder, file, |_| true)
}

fn has_entry(folder: &Path, file: &Path, is_wanted: impl Fn(&Entry) -> bool) -> bool {
    let search = |ledger: &mut Ledger| {
        let mut failure = None;
        for place in [Place::Hidden, Place::Cache] {
            failure = ledger.catch_up(place).err().or(failure);
            if ledger.file(place).entry(below(folder, file)).is_some_and(&is_wanted) {
                return true;
            }
        }
        if let Some(error) = failure {
            warn_once(&error);
        }
        false
    };
    with_ledger(folder, search).unwrap_or(false)
}

/// Whether the ledger beside `file` has that file as it is now. We never make a link.
pub fn has_as_it_is(file: &Path) -> bool {
    !file.is_symlink()
        && file_hash(file).is_ok_and(|hash| has(file.parent().unwrap_or(file), file, hash))
}

/// Like [`has`], but the entry must be on the disk, and in this place.
pub fn has_saved(folder: &Path, place: Place, file: &Path, hash: u64) -> bool {
    let search = |ledger: &mut Ledger| {
        let is_read = ledger.catch_up(place).is_ok();
        let entry = ledger.file(place).entry(below(folder, file));
        is_read && entry.is_some_and(|entry| entry.is_saved && entry.has(hash))
    };
    with_ledger(folder, search).unwrap_or(false)
}

/// Adds lines to the ledger of one folder. It keeps the file open, so it serves for one group of
/// files only. If that file is deleted, the next writer makes it again.
pub(super) struct Writer {
    place: Place,
    file: Option<File>,
}

impl Writer {
    /// It writes in this place, or else in the cache.
    pub fn new(place: Place) -> Self {
        Self { place, file: None }
    }

    /// Enters `file`, and gives the place if it is due for compacting.
    pub fn record(&mut self, folder: &Path, file: &Path, hashes: &[u64]) -> Option<Place> {
        let line = file::line(below(folder, file), hashes);
        with_ledger(folder, |ledger| {
            let mut appended = self.append(ledger, &line);
            if appended.is_err() && self.place == Place::Hidden {
                self.place = Place::Cache;
                appended = self.append(ledger, &line);
            }
            appended.unwrap_or_else(|error| {
                warn_once(&error);
                ledger.cache.take_line(&line, false);
                None
            })
        })?
    }

    fn append(&mut self, ledger: &mut Ledger, line: &str) -> Result<Option<Place>> {
        let place = self.place;
        let no_cache = "cannot write a ledger: there is no home folder, and no XDG_CACHE_HOME";
        let path = ledger.path(place).context(no_cache)?;
        let mut file = match self.file.take() {
            Some(file) => file,
            None => ledger.open(place, &path).with_context(|| unwritable(&path))?,
        };
        let start = file.seek(io::SeekFrom::End(0)).with_context(|| unwritable(&path))?;
        let known = if start == 0 { ledger.text_for(place) } else { String::new() };
        // The first line end closes a line that was cut off.
        let text = format!("{known}\n{line}");
        file.write_all(text.as_bytes()).with_context(|| unwritable(&path))?;
        // Files get their times from a coarse clock, and a server's clock may be ahead of ours. So
        // what was just written could pass for void.
        if let Some(birth) = ledger.birth
            && ledger.is_void(place, || file.metadata())
        {
            file.set_modified(birth + Duration::from_micros(1))
                .with_context(|| unwritable(&path))?;
        }
        self.file = Some(file);
        ledger.file(place).take_line(line, true);
        // Compacting only when the length passes a power of two costs each line the same.
        let end = start + text.len() as u64;
        Ok((end > SHORTEST_TO_COMPACT && end > start.next_power_of_two()).then_some(place))
    }
}

/// Drops the lines that no longer count.
pub(super) fn compact(folder: &Path, place: Place) {
    // A ledger that stays long is still right.
    with_ledger(folder, |ledger| ledger.compact(place).is_ok());
}

fn warn_once(error: &anyhow::Error) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        console::warning(format!(
            "{error:#}; without the ledger, which lists the files that ignatius wrote, an old \
             answer may be taken for a judge's and not be replaced; make that file writable, or \
             name a writable folder in XDG_CACHE_HOME"
        ));
    });
}

fn below<'a>(folder: &Path, file: &'a Path) -> &'a Path {
    file.strip_prefix(folder).unwrap_or(file)
}

/// Gives `None` if the folder is gone.
fn with_ledger<T>(folder: &Path, work: impl FnOnce(&mut Ledger) -> T) -> Option<T> {
    let stamp = Stamp::of(or_here(folder))?;
    let identity = stamp.folder_id();
    let mut ledgers = LEDGERS.lock().unwrap_or_else(PoisonError::into_inner);
    // A daemon meets ever new folders, so now and then it forgets those that are gone.
    if !ledgers.contains_key(&identity) && ledgers.len() > 512 && ledgers.len().is_power_of_two() {
        ledgers.retain(|_, known| !is_absent(or_here(&known.folder)));
    }
    let known = ledgers.entry(identity).or_default();
    folder.clone_into(&mut known.folder);
    let shared = Arc::clone(&known.ledger);
    drop(ledgers);
    let mut ledger = shared.lock().unwrap_or_else(PoisonError::into_inner);
    ledger.follow(folder);
    ledger.birth = stamp.birth;
    Some(work(&mut ledger))
}

#[derive(Default)]
struct Ledger {
    folder: PathBuf,
    birth: Option<SystemTime>,
    hidden: LedgerFile,
    cache: LedgerFile,
    /// This takes some work to find, and a corpus seldom needs it.
    cache_path: Option<PathBuf>,
}

impl Ledger {
    /// Takes note of the present path of its folder.
    fn follow(&mut self, folder: &Path) {
        if self.folder != folder {
            self.folder = folder.to_owned();
            self.cache_path = None;
            self.hidden.start_over();
            self.cache.start_over();
        }
    }

    fn file(&mut self, place: Place) -> &mut LedgerFile {
        match place {
            Place::Hidden => &mut self.hidden,
            Place::Cache => &mut self.cache,
        }
    }

    fn path(&mut self, place: Place) -> Option<PathBuf> {
        if place == Place::Hidden {
            return place.path(&self.folder);
        }
        if self.cache_path.is_none() {
            self.cache_path = place.path(&self.folder);
        }
        self.cache_path.clone()
    }

    fn catch_up(&mut self, place: Place) -> Result<()> {
        let Some(path) = self.path(place) else { return Ok(()) };
        if self.is_void(place, || path.metadata()) {
            return Ok(());
        }
        self.file(place).catch_up(&path)
    }

    /// Whether the file of this place was last written before its folder was made.
    fn is_void(&self, place: Place, metadata: impl FnOnce() -> io::Result<Metadata>) -> bool {
        let Some(birth) = self.birth.filter(|_| place == Place::Cache) else { return false };
        metadata().and_then(|metadata| metadata.modified()).is_ok_and(|written| written <= birth)
    }

    /// All that we know, as the text for a new file in this place.
    fn text_for(&mut self, place: Place) -> String {
        // The other file stays as it is, so nothing is lost if it cannot be read.
        let _ = self.catch_up(place.other());
        self.file(place.other()).text() + &self.file(place).text()
    }

    /// Opens the file of this place to append to it.
    fn open(&mut self, place: Place, path: &Path) -> io::Result<File> {
        if self.is_void(place, || path.metadata()) {
            fs::remove_file(path)?;
        }
        let opened = place.open(path);
        // Another user's file cannot be written, but in a shared folder a copy can replace it.
        if opened.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
            && self.catch_up(place).is_ok()
            && self.replace(place, path).is_ok()
        {
            return place.open(path);
        }
        opened
    }

    fn compact(&mut self, place: Place) -> Result<()> {
        let Some(path) = self.path(place) else { return Ok(()) };
        self.catch_up(place)?;
        let folder = self.folder.clone();
        self.file(place).drop_absent(&folder);
        // Unless this halves the file, it would soon be due again.
        if 2 * self.file(place).text().len() as u64 <= path.metadata()?.len() {
            self.replace(place, &path)?;
        }
        Ok(())
    }

    fn replace(&mut self, place: Place, path: &Path) -> Result<()> {
        Staged::new(path, &[self.file(place).text().as_bytes()])?.commit()
    }
}
