//! The mark: a hash of a file's content, stored beside the content by the file system.
//!
//! It shows that we wrote the file. It moves with the file, and it stops matching as soon as
//! somebody edits the file.

use super::stamp::Stamp;
use crate::sys;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::time::{Duration, SystemTime};
use twox_hash::XxHash3_64;

/// The names of the attributes that hold the mark, the date and the origin.
const MARK: &str = "ignatius";
const DATE: &str = "ignatius.date";
const ORIGIN: &str = "ignatius.origin";

/// Marks are stored on users' disks, so this function must never change.
pub fn content_hash(content: &[u8]) -> u64 {
    XxHash3_64::oneshot(content)
}

/// Marks the open file at `path`, whose content has this hash.
pub fn set(file: &File, path: &Path, hash: u64) {
    // Many file systems cannot store a mark. There, the content alone decides whose a file is.
    let _ = sys::files::set_attribute(file, path, MARK, &spelled(hash));
}

/// Whether the file has our mark, and is still as we wrote it.
pub fn is_marked(path: &Path) -> bool {
    let Ok(Some(mark)) = sys::files::attribute(path, MARK) else { return false };
    file_hash(path).is_ok_and(|hash| spelled(hash).as_bytes() == mark)
}

/// Whether somebody else wrote the file, whose content has this hash and is what we would write.
/// Where files cannot be marked, nobody can tell.
pub fn is_surely_theirs(path: &Path, hash: u64) -> bool {
    sys::files::attribute(path, MARK)
        .is_ok_and(|mark| mark.as_deref() != Some(spelled(hash).as_bytes()))
}

/// Stores the time of the file's last write with it. The time is first set back a little, so that
/// any later write changes it, however coarse the clock is.
pub fn set_date(file: &File, path: &Path) -> io::Result<()> {
    let seconds = since_epoch(SystemTime::now() - Stamp::COARSEST_CLOCK).as_secs();
    sys::files::set_attribute(file, path, DATE, &seconds.to_string())?;
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))
}

/// Whether somebody has written to a file since we dated it, perhaps our own bytes.
pub fn is_rewritten(path: &Path) -> bool {
    let Ok(Some(date)) = sys::files::attribute(path, DATE) else { return false };
    let Ok(modified) = path.metadata().and_then(|metadata| metadata.modified()) else {
        return false;
    };
    since_epoch(modified).as_secs().to_string().as_bytes() != date
}

/// Stores with a file which `folder` it was made from. A hash does not give the path away.
pub fn set_origin(path: &Path, folder: &Path) {
    // Without this, the file is only kept when it could have been removed.
    let _ = File::open(path)
        .and_then(|file| sys::files::set_attribute(&file, path, ORIGIN, &origin(folder)));
}

pub fn has_origin(path: &Path, folder: &Path) -> bool {
    sys::files::attribute(path, ORIGIN).is_ok_and(|stored| stored == Some(origin(folder).into()))
}

fn origin(folder: &Path) -> String {
    spelled(content_hash(folder.as_os_str().as_encoded_bytes()))
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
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
