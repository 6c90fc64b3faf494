//! Whether an orphan may be deleted. Its input must be gone for certain.
//!
//! A folder that `--snapshots` names does not say which PATH it was filled from. After
//! `accept data --snapshots S`, every snapshot in S looks like an orphan to PATH `data/u`. So the
//! folders around PATH are searched for an input that the snapshot could belong to.

use super::index::Index;
use crate::corpus::find::{Found, walk};
use crate::corpus::layout::{Listings, Role, Root, is_passed_over, parent, sign_of_input};
use crate::disk::{folder_of, or_here};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

/// A search that meets more files than this gives up.
const MOST_SEARCHED: usize = 200_000;

/// Decides for each orphan, which is a snapshot that no input uses, whether it may be deleted.
#[derive(Default)]
pub struct Pruner<'a> {
    roots: &'a [Root],
    /// The folders around PATH that hold inputs, or `None` if they could not all be searched.
    folders_nearby: OnceCell<Option<Vec<PathBuf>>>,
    listings: Listings,
    git: Index,
}

impl<'a> Pruner<'a> {
    pub fn new(roots: &'a [Root]) -> Self {
        Self { roots, ..Self::default() }
    }

    /// Why `orphan` must be kept, or `None` if it may be deleted. `is_its_answer` says whether a
    /// file holds the same answer as the orphan.
    pub fn reason_to_keep(
        &mut self,
        orphan: &Path,
        is_its_answer: impl Fn(&Path) -> bool,
    ) -> Option<String> {
        let Some(root) = self.roots.iter().find(|root| root.keeps_snapshots_at(orphan)) else {
            return Some("it may be a snapshot of some other folder".to_owned());
        };
        if let Some(sign) = sign_of_input(orphan, root, &mut self.listings) {
            return Some(sign);
        }
        for folder in root.mirrored(parent(orphan)) {
            if let Some(sign) = self.git.sign_of_input(orphan, &folder) {
                return Some(sign);
            }
        }
        let mut folders = parent(orphan).ancestors();
        if folders.any(|it| it.is_symlink() && root.holds_snapshot(parent(it))) {
            return Some("it lies behind a link, perhaps in another corpus".to_owned());
        }
        if !root.has_given_snapshots() {
            return None;
        }
        let below = orphan.strip_prefix(root.snapshots()).ok()?;
        // A deleted input leaves its `.out`, which shows where the snapshot came from.
        if is_its_answer(&root.path().join(below).with_extension("out")) {
            return None;
        }
        if below.iter().any(is_passed_over) {
            return Some("its input may be hidden in some other folder".to_owned());
        }
        let Some(folders) = self.folders_nearby.get_or_init(|| folders_with_inputs(root)) else {
            return Some("its input may be in a folder that could not be searched".to_owned());
        };
        for folder in folders.iter().filter(|it| it.ends_with(below.parent().unwrap_or(below))) {
            let as_its_own = Root::new(folder, Some(folder_of(orphan)));
            if let Some(sign) = sign_of_input(orphan, &as_its_own, &mut self.listings) {
                return Some(sign);
            }
        }
        None
    }
}

/// Searches the smallest folder that holds both PATH and its snapshots, and the folders above it.
fn folders_with_inputs(root: &Root) -> Option<Vec<PathBuf>> {
    let path = or_here(root.path()).canonicalize().ok()?;
    let snapshots = or_here(root.snapshots()).canonicalize().ok()?;
    let common = path.ancestors().find(|folder| snapshots.starts_with(folder))?;
    let mut folders: Vec<_> = common.ancestors().map(Path::to_owned).collect();
    for (count, found) in walk(common).enumerate() {
        match found {
            Found::Unreadable(_) => return None,
            _ if count > MOST_SEARCHED => return None,
            Found::File(file) if Role::of(&file).may_be_input() => {
                folders.push(folder_of(&file).to_owned());
            }
            _ => {}
        }
    }
    folders.sort();
    folders.dedup();
    Some(folders)
}
