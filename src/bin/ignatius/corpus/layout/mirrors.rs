//! Finding the snapshots above a folder of inputs.
//!
//! A `snapshots` folder repeats the tree of the folder that it lies in, or of the `cases` beside
//! it. The *mirror* of a folder is its place in there: `data/snapshots/a` for `data/a`.

use super::names::{CASES, Nesting, Role, SNAPSHOTS, is_cases};
use crate::corpus::snapshot::header::is_our_snapshot;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A `snapshots` folder may be somebody else's, and huge, so we look at no more of it than this.
const MOST_SEARCHED: usize = 1000;

/// The folder in which a `snapshots` folder keeps the snapshots for one folder of inputs.
#[derive(Clone)]
pub struct Mirror {
    pub path: PathBuf,
    pub is_beside_cases: bool,
    /// The folder in a `cases` that has this mirror too, and has the first claim to it.
    pub rival: Option<PathBuf>,
}

/// The mirrors of each folder that was asked about. Without this, each input of a deep tree would
/// look into all the folders above it.
#[derive(Default)]
pub struct Mirrors(HashMap<PathBuf, Vec<Mirror>>);

impl Mirrors {
    /// The mirrors of `folder` in the `snapshots` folders that exist, the nearest first.
    pub fn of(&mut self, folder: &Path) -> &[Mirror] {
        if !self.0.contains_key(folder) {
            let mirrors = self.find(folder);
            self.0.insert(folder.to_owned(), mirrors);
        }
        &self.0[folder]
    }

    fn find(&mut self, folder: &Path) -> Vec<Mirror> {
        let mut mirrors = Vec::new();
        let inside = folder.join(SNAPSHOTS);
        if holds_one_of_ours(&inside) {
            let rival = Some(folder.join(CASES)).filter(|cases| cases.is_dir());
            mirrors.push(Mirror { path: inside, is_beside_cases: false, rival });
        }
        let Some(Nesting { name, above }) = Nesting::of(folder) else { return mirrors };
        let beside = above.join(SNAPSHOTS);
        if is_cases(&name) && beside.is_dir() {
            mirrors.push(Mirror { path: beside, is_beside_cases: true, rival: None });
            return mirrors;
        }
        for outer in self.of(&above) {
            let rival = outer.rival.as_ref().map(|rival| rival.join(&name));
            mirrors.push(Mirror { path: outer.path.join(&name), rival, ..*outer });
        }
        mirrors
    }
}

fn holds_one_of_ours(snapshots: &Path) -> bool {
    let is_ours = |path: &Path| {
        matches!(Role::of(path), Role::Snapshot | Role::Pending)
            && is_our_snapshot(path).unwrap_or(false)
    };
    WalkDir::new(snapshots).into_iter().take(MOST_SEARCHED).flatten().any(|it| is_ours(it.path()))
}
