//! Telling whether a file has changed without reading it.

use crate::sys;
use file_id::FileId;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroU64;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A file's identity, size and times, as `stat` gives them. Nearly every change to the file changes
/// its stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub identity: FileId,
    pub size: u64,
    modified: SystemTime,
    /// This catches a replacement of equal size whose time was set back.
    change_time: i128,
    pub is_file: bool,
    /// When it was made, where the file system tells. A folder that is deleted and made again often
    /// has the same identity, and only this shows that it is another.
    pub birth: Option<SystemTime>,
}

/// A hash of the part of a stamp that stays the same when a file gets another name or other
/// permissions. It is never zero, so that an `Option` of it takes no more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContentStamp(NonZeroU64);

/// What tells one folder from every other, also from an earlier one that had its identity.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderId {
    identity: FileId,
    birth: Option<SystemTime>,
}

impl Stamp {
    /// FAT and some network mounts keep times only to this precision.
    pub const COARSEST_CLOCK: Duration = Duration::from_secs(2);

    /// Follows links. Gives `None` if there is nothing to be seen.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            identity: sys::files::identity(path, &metadata).ok()?,
            size: metadata.len(),
            modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
            change_time: sys::files::change_time(&metadata),
            is_file: metadata.is_file(),
            birth: sys::files::birth(&metadata),
        })
    }

    pub fn folder_id(self) -> FolderId {
        FolderId { identity: self.identity, birth: self.birth }
    }

    pub fn of_content(self) -> ContentStamp {
        let mut hasher = DefaultHasher::new();
        (self.identity, self.size, self.modified).hash(&mut hasher);
        ContentStamp(NonZeroU64::MIN | hasher.finish())
    }

    /// Whether its file system seems to have a coarse clock. A second save of equal size can then
    /// have the same stamp as the first.
    pub fn is_coarse(self) -> bool {
        const TEN_MILLISECONDS: i128 = 10_000_000;
        let since_epoch = self.modified.duration_since(SystemTime::UNIX_EPOCH);
        let is_on_a_whole_second = since_epoch.is_ok_and(|time| time.subsec_nanos() == 0);
        is_on_a_whole_second && self.change_time % TEN_MILLISECONDS == 0
    }
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let Some(first) = Stamp::of(first) else { return false };
    Stamp::of(second).is_some_and(|second| second.identity == first.identity)
}
