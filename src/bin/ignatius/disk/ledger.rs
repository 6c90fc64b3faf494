//! The ledger of a folder: the name and the hash of each file there that is ours.
//!
//! It has a line for each write: a name, a tab, and hashes in hexadecimal. The last line about a
//! name counts. A line that is lost or damaged only makes one file fewer known as ours, so nothing
//! here can fail.

use super::hidden;
use super::read::{file_hash, is_absent, open_if_present};
use super::stamp::Stamp;
use super::write::Staged;
use crate::console::shown;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub(super) const FILE: &str = "ledger";

/// A shorter ledger is not worth compacting, and a longer one is not read to its end.
const SHORTEST_TO_COMPACT: u64 = 4 << 10;
const LONGEST: u64 = 256 << 20;

/// A daemon meets ever new folders, so it forgets what it has read when there are this many.
const MOST_CACHED: usize = 1024;

static CACHE: Mutex<BTreeMap<PathBuf, Ledger>> = Mutex::new(BTreeMap::new());

/// As much of a ledger as we have read.
#[derive(Default)]
struct Ledger {
    hashes_by_name: BTreeMap<String, String>,
    stamp: Option<Stamp>,
    /// The last line that was read, and where it begins. If it is still there, others have only
    /// appended, and we can read on from it.
    last_line: Vec<u8>,
    last_line_start: u64,
}

impl Ledger {
    fn catch_up(&mut self, path: &Path) -> anyhow::Result<()> {
        let stamp = Stamp::of(path);
        if stamp == self.stamp {
            return Ok(());
        }
        let mut text = Vec::new();
        if let Some(mut file) = open_if_present(path)? {
            file.seek(SeekFrom::Start(self.last_line_start))?;
            file.take(LONGEST).read_to_end(&mut text)?;
        }
        let Some(appended) = text.strip_prefix(&*self.last_line) else {
            *self = Self::default();
            return self.catch_up(path);
        };
        // A last line with no end is still being written.
        for line in appended.split_inclusive(|&byte| byte == b'\n').filter(|it| it.ends_with(b"\n"))
        {
            if let Some((name, hashes)) = String::from_utf8_lossy(line).split_once('\t') {
                self.hashes_by_name.insert(name.to_owned(), hashes.trim_end().to_owned());
            }
            self.last_line_start += self.last_line.len() as u64;
            self.last_line = line.to_owned();
        }
        self.stamp = stamp;
        Ok(())
    }
}

/// Whether the ledger of `folder` has this hash for `file`, which lies in or below that folder.
pub fn has(folder: &Path, file: &Path, hash: u64) -> bool {
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if cache.len() == MOST_CACHED {
        cache.clear();
    }
    let ledger = cache.entry(folder.to_owned()).or_default();
    if ledger.catch_up(&hidden::path(folder, FILE)).is_err() {
        return false;
    }
    let hashes = ledger.hashes_by_name.get(&name_of(folder, file));
    hashes.is_some_and(|hashes| hashes.contains(&format!("{hash:016x}")))
}

/// Whether the ledger beside `file` has that file as it is now. We never make a link.
pub fn has_as_it_is(file: &Path) -> bool {
    !file.is_symlink()
        && file_hash(file).is_ok_and(|hash| has(file.parent().unwrap_or(file), file, hash))
}

/// Adds a line, and says whether the ledger has grown enough to be compacted.
pub(super) fn append(
    mut ledger: &File,
    folder: &Path,
    file: &Path,
    hashes: &[u64],
) -> io::Result<bool> {
    let hashes: Vec<_> = hashes.iter().map(|hash| format!("{hash:016x}")).collect();
    // The first line end closes a line that was cut off.
    let line = format!("\n{}\t{}\n", name_of(folder, file), hashes.join(" "));
    ledger.write_all(line.as_bytes())?;
    // Compacting only when the length passes a power of two costs each line the same at any size.
    let end = ledger.stream_position()?;
    let start = end.saturating_sub(line.len() as u64);
    Ok(end > SHORTEST_TO_COMPACT && end > start.next_power_of_two())
}

/// Drops the lines that no longer count, if they are at least half of the ledger.
pub(super) fn compact(folder: &Path) -> anyhow::Result<()> {
    let path = hidden::path(folder, FILE);
    let mut ledger = Ledger::default();
    ledger.catch_up(&path)?;
    let mut text = String::new();
    for (name, hashes) in &ledger.hashes_by_name {
        // A name with an escape in it cannot be looked up on the disk.
        if name.contains('\\') || !is_absent(&folder.join(name)) {
            text += &format!("{name}\t{hashes}\n");
        }
        if 2 * text.len() as u64 > ledger.last_line_start {
            return Ok(());
        }
    }
    Staged::new(&path, &[text.as_bytes()])?.commit()
}

/// The path of `file` from `folder`, as one line that is the same on every system.
fn name_of(folder: &Path, file: &Path) -> String {
    let below = file.strip_prefix(folder).unwrap_or(file);
    Vec::from_iter(below.iter().map(shown)).join("/")
}
