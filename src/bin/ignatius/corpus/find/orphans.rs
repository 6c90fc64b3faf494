//! The files that are left behind when an input is deleted, or when ignatius is killed.

use crate::corpus::error_file;
use crate::corpus::layout::{Listings, Role, Root, header, parent, sign_of_input};
use crate::disk::{self, RealNames, is_absent, is_locked};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Those of `files` that are not among the `claimed` ones, under any of their names.
pub fn unclaimed(mut files: Vec<PathBuf>, claimed: &HashSet<&Path>) -> Vec<PathBuf> {
    files.retain(|file| !claimed.contains(file.as_path()));
    if files.is_empty() {
        return files;
    }
    let mut real_names = RealNames::default();
    let mut real_claims = HashSet::new();
    for claim in claimed {
        real_claims.insert(real_names.of(claim));
        // The file behind a link is the one that is compared.
        if claim.is_symlink() {
            real_claims.extend(claim.canonicalize().map(|target| real_names.of(&target)));
        }
    }
    files.retain(|file| !real_claims.contains(&real_names.of(file)));
    files
}

/// A file that has no use any more, if it is ours.
pub struct StaleFile {
    pub path: PathBuf,
    /// The folder of snapshots that it lies in, if it does.
    top: Option<PathBuf>,
}

impl StaleFile {
    /// Whether `path` is a temporary file whose writer is dead, or the `.error` or pending snapshot
    /// of an input that is gone.
    pub fn of(path: &Path, root: &Root, listings: &mut Listings) -> Option<Self> {
        let owner = path.with_extension("");
        let is_stale = match Role::of(path) {
            Role::Temporary => {
                // Its writer had the lock on this folder, or for a snapshot on that of the input.
                let folder = parent(path);
                !is_locked(folder) && !root.mirrored(folder).iter().any(|it| is_locked(it))
            }
            Role::ErrorFile => is_absent(&owner),
            Role::Pending => {
                root.keeps_snapshots_at(path) && sign_of_input(&owner, root, listings).is_none()
            }
            _ => false,
        };
        is_stale.then(|| Self { path: path.to_owned(), top: root.top_of(path).map(Path::to_owned) })
    }

    /// Returns false if it is somebody else's, or is gone already.
    pub fn remove(&self) -> Result<bool> {
        let path = &self.path;
        let is_ours = match Role::of(path) {
            Role::ErrorFile => error_file::is_ours(path),
            Role::Pending => header::is_our_snapshot(path).unwrap_or(false),
            _ => !is_absent(path),
        };
        if is_ours {
            disk::remove(path)?;
        }
        if let Some(top) = &self.top {
            disk::remove_emptied(path, top);
        }
        Ok(is_ours)
    }
}
