//! The way back from an answer or a snapshot to the input that owns it.

use super::listings::{Listings, file_key};
use super::names::{Role, parent, snapshot_name, snapshot_stem, stem};
use super::pairing::{expected_answers, inputs_answered_by};
use super::root::Root;
use crate::console::shown;
use crate::disk::{self, or_here};
use crate::sys;
use std::path::{Path, PathBuf};

/// The inputs that would have `snapshot` as their snapshot, inside PATH or outside it.
pub(super) fn inputs_of_snapshot(
    snapshot: &Path,
    root: &Root,
    listings: &mut Listings,
) -> Vec<PathBuf> {
    let mut inputs = Vec::new();
    for folder in root.mirrored(parent(snapshot)) {
        inputs.extend(listings.inputs(&folder, &file_key(snapshot)));
    }
    inputs.retain(|input| sys::is_same_name(snapshot_stem(input), stem(snapshot)));
    inputs
}

/// The files that `path` may be an answer, an error file or a snapshot of.
pub fn owners_of(path: &Path, root: &Root, listings: &mut Listings) -> Vec<PathBuf> {
    match Role::of(path) {
        Role::Snapshot => inputs_of_snapshot(path, root, listings),
        Role::Pending => inputs_of_snapshot(&path.with_extension(""), root, listings),
        _ if !root.holds(path) => Vec::new(),
        Role::ErrorFile => listings.files(parent(path), &file_key(&path.with_extension(""))),
        Role::Input | Role::Bare | Role::Expected | Role::Out => {
            let mut family = listings.files(parent(path), &file_key(path));
            family.extend(inputs_answered_by(path, listings));
            family
        }
        Role::Temporary | Role::Other => Vec::new(),
    }
}

/// The files under `root` whose result may change when `path` appears, changes or goes.
pub fn inputs_related_to(path: &Path, root: &Root, listings: &mut Listings) -> Vec<PathBuf> {
    let mut related = owners_of(path, root, listings);
    if Role::of(path).may_be_input() && root.holds(path) {
        related.extend(expected_answers(path, listings));
        let snapshot = root.snapshot_of(path, listings).path;
        related.extend(inputs_of_snapshot(&snapshot, root, listings));
    }
    related.retain(|other| other != path && root.holds(other) && Role::of(other).may_be_input());
    related
}

/// Why the input of `snapshot` may still exist, or `None` if it is absent from every place where
/// it could be.
pub fn sign_of_input(snapshot: &Path, root: &Root, listings: &mut Listings) -> Option<String> {
    for folder in root.mirrored(parent(snapshot)) {
        if is_cut_off(&folder) || listings.is_unreadable(&folder) {
            return Some(format!("its input may be in {}, which cannot be read", shown(&folder)));
        }
        for file in listings.files(&folder, &file_key(snapshot)) {
            if Role::of(&file).may_be_input() && is_named_after(snapshot, &file) {
                return Some(format!("it may belong to {}", shown(&file)));
            }
        }
    }
    None
}

/// Whether `folder` lies behind a link that leads nowhere, as to a disk that is not mounted.
fn is_cut_off(folder: &Path) -> bool {
    let ancestors: Vec<_> = folder.ancestors().collect();
    // A look at each of them would make a deep tree slow.
    let missing = ancestors.partition_point(|path| !or_here(path).exists());
    ancestors[..missing].last().is_some_and(|highest| highest.is_symlink())
}

/// `input` has the name of `snapshot`, except perhaps for letter case. The disk says whether that
/// counts.
fn is_named_after(snapshot: &Path, input: &Path) -> bool {
    let its_own = snapshot.with_file_name(snapshot_name(input));
    sys::is_same_name(snapshot_name(input), snapshot.file_name().unwrap_or_default())
        || disk::is_same_file(snapshot, &its_own)
}
