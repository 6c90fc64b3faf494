//! One file of a ledger.
//!
//! It has a line for each write: a name, a tab, and hashes in hexadecimal. The last line about a
//! name counts. A line that is lost or damaged only makes one file fewer known as ours.

use crate::console::shown;
use crate::disk::read::{is_absent, open_if_present};
use crate::disk::stamp::Stamp;
use anyhow::Result;
use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// A longer file is not read to its end.
const LONGEST: u64 = 256 << 20;

/// All that we have read in one file, or written there.
#[derive(Default)]
pub struct LedgerFile {
    entries: BTreeMap<Box<str>, Entry>,
    stamp: Option<Stamp>,
    /// The last line that was read, and where it begins. If it is still there, others have only
    /// appended, and we can read on from it.
    last_line: Vec<u8>,
    last_line_start: u64,
}

pub struct Entry {
    hashes: Box<str>,
    /// This is false if only we remember it, as after the file was deleted.
    pub is_saved: bool,
}

impl Entry {
    pub fn has(&self, hash: u64) -> bool {
        self.hashes.contains(&format!("{hash:016x}"))
    }
}

impl LedgerFile {
    /// Reads what others have written since the last call.
    pub fn catch_up(&mut self, path: &Path) -> Result<()> {
        let stamp = Stamp::of(path);
        if stamp.is_some() && stamp == self.stamp {
            return Ok(());
        }
        let mut text = Vec::new();
        if let Some(mut file) = open_if_present(path)? {
            file.seek(SeekFrom::Start(self.last_line_start))?;
            file.take(LONGEST).read_to_end(&mut text)?;
        }
        let Some(appended) = text.strip_prefix(&*self.last_line) else {
            self.start_over();
            return self.catch_up(path);
        };
        for line in appended.split_inclusive(|&byte| byte == b'\n') {
            // A last line with no end is still being written.
            if line.ends_with(b"\n") {
                self.take_line(&String::from_utf8_lossy(line), true);
                self.last_line_start += self.last_line.len() as u64;
                self.last_line = line.to_owned();
            }
        }
        self.stamp = stamp;
        Ok(())
    }

    /// The file is another one now. What the last one said is still true of our files.
    pub fn start_over(&mut self) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.values_mut().for_each(|entry| entry.is_saved = false);
        *self = Self { entries, ..Self::default() };
    }

    pub fn take_line(&mut self, line: &str, is_saved: bool) {
        if let Some((name, hashes)) = line.split_once('\t') {
            self.entries.insert(name.into(), Entry { hashes: hashes.trim_end().into(), is_saved });
        }
    }

    /// The entry of the file at `path` in the folder.
    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        // In format 1, every name is written as a message shows it.
        self.entries.get(&*name_of(path)).or_else(|| self.entries.get(&*shown_name(path)))
    }

    /// Forgets the files that are no longer in `folder`.
    pub fn drop_absent(&mut self, folder: &Path) {
        // A name with an escape in it cannot be looked up on the disk.
        self.entries.retain(|name, _| name.contains('\\') || !is_absent(&folder.join(&**name)));
    }

    /// The lines that count.
    pub fn text(&self) -> String {
        self.entries.iter().map(|(name, entry)| format!("{name}\t{}\n", entry.hashes)).collect()
    }
}

/// The line about the file at `path` in the folder.
pub fn line(path: &Path, hashes: &[u64]) -> String {
    let hashes: Vec<_> = hashes.iter().map(|hash| format!("{hash:016x}")).collect();
    format!("{}\t{}\n", name_of(path), hashes.join(" "))
}

/// A path as one line that is the same on every system, and that no other path has.
fn name_of(path: &Path) -> String {
    let name = shown_name(path);
    if !name.contains('\\') {
        return name;
    }
    // An escape could also be somebody's own backslash. No plain name begins with a slash.
    path.iter().map(|part| format!("/{}", part.as_encoded_bytes().escape_ascii())).collect()
}

fn shown_name(path: &Path) -> String {
    Vec::from_iter(path.iter().map(shown)).join("/")
}
