//! The mark: a hash of a file's content, stored beside the content by the file system.
//!
//! It shows that we wrote the file. It moves with the file, and it stops matching as soon as
//! somebody edits the file.

use crate::sys;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use twox_hash::XxHash3_64;

/// Marks are stored on users' disks, so this function must never change.
pub fn content_hash(content: &[u8]) -> u64 {
    XxHash3_64::oneshot(content)
}

/// Marks the open file at `path`, whose content has this hash.
pub fn set(file: &File, path: &Path, hash: u64) {
    // Many file systems cannot store a mark. There, the content alone decides whose a file is.
    let _ = sys::files::set_mark(file, path, &spelled(hash));
}

/// Whether the file has a mark that matches its content.
pub fn is_intact(path: &Path) -> bool {
    let Ok(Some(mark)) = sys::files::mark(path) else { return false };
    file_hash(path).is_ok_and(|hash| spelled(hash).as_bytes() == mark)
}

/// Whether the file could have the mark for this hash, and does not.
pub fn is_lacking(path: &Path, hash: u64) -> bool {
    sys::files::mark(path).is_ok_and(|mark| mark.as_deref() != Some(spelled(hash).as_bytes()))
}

fn file_hash(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
    let mut hasher = XxHash3_64::new();
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finish());
        }
        hasher.write(bytes);
        let len = bytes.len();
        file.consume(len);
    }
}

fn spelled(hash: u64) -> String {
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_mark_is_the_published_xxh3_hash() {
        assert_eq!(super::spelled(super::content_hash(b"")), "2d06800538d394c2");
    }
}
