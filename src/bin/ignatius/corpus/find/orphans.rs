//! What is left behind when an input goes, or when a writer dies.

use crate::corpus::layout::{Listings, Role, Root, inputs_of_snapshot};
use crate::disk::{self, is_absent, ownership};
use std::path::{Path, PathBuf};

/// Whether the input of `snapshot` is confirmed to be absent from every place where it could be.
pub fn is_abandoned(snapshot: &Path, root: &Root, listings: &mut Listings) -> bool {
    if !inputs_of_snapshot(snapshot, root, listings).is_empty() {
        return false;
    }
    let folders = root.mirrored(snapshot.parent().unwrap_or(snapshot));
    !folders.iter().any(|folder| listings.is_unreadable(folder) || is_behind_a_broken_link(folder))
}

/// The link may lead to a disk that is not mounted just now.
fn is_behind_a_broken_link(folder: &Path) -> bool {
    folder.ancestors().any(|path| path.is_symlink() && !path.exists())
}

/// A file of ours that has no use any more.
pub struct Litter(PathBuf);

impl Litter {
    /// Whether `path` is a temporary file, or the `.error` or pending snapshot of an input that is
    /// gone.
    pub fn of(path: &Path, root: &Root, listings: &mut Listings) -> Option<Self> {
        let owner = path.with_extension("");
        let is_litter = match Role::of(path) {
            Role::Temporary => true,
            Role::ErrorFile => is_absent(&owner) && ownership::is_our_error_file(path),
            Role::Pending => {
                is_abandoned(&owner, root, listings)
                    && ownership::is_our_snapshot(path).unwrap_or(false)
            }
            _ => false,
        };
        is_litter.then(|| Self(path.to_owned()))
    }

    pub fn clear(&self) {
        if Role::of(&self.0) == Role::Temporary {
            disk::clear_if_abandoned(&self.0);
        } else {
            // Litter that cannot be removed is harmless, and is tried again next time.
            let _ = disk::remove(&self.0);
        }
    }
}
