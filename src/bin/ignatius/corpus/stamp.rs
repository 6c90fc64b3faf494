//! Telling whether a file has changed without reading it.

use super::case::Case;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub identity: (u64, u64),
    pub len: u64,
    modified: (i64, i64),
    /// Catches a replacement of equal size whose time was set back.
    changed: (i64, i64),
    pub is_file: bool,
}

impl Stamp {
    /// Follows links. `None` if there is nothing to be seen.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            identity: (metadata.dev(), metadata.ino()),
            len: metadata.len(),
            modified: (metadata.mtime(), metadata.mtime_nsec()),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
            is_file: metadata.is_file(),
        })
    }

    /// The same save, whatever became of its name or permissions since.
    pub fn is_same_save(self, other: Self) -> bool {
        Self { changed: other.changed, ..self } == other
    }
}

/// All that the result for a case depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamps {
    pub input: Option<Stamp>,
    pub ans: Option<Stamp>,
    pub snapshot: Option<Stamp>,
    pub out: Option<Stamp>,
    pub pending: Option<Stamp>,
}

impl Stamps {
    pub fn of(case: &Case) -> Self {
        Self {
            input: Stamp::of(&case.input),
            ans: Stamp::of(&case.ans()),
            snapshot: Stamp::of(&case.snapshot),
            out: Stamp::of(&case.out()),
            pending: Stamp::of(&case.pending()),
        }
    }
}
