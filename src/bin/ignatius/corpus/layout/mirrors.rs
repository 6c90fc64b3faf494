//! Finding the snapshots above a folder of inputs.
//!
//! A `snapshots` folder repeats the tree of the folder that it lies in, or of the `cases` beside
//! it. The *mirror* of a folder is its place in there: `data/snapshots/a` for `data/a`.

use super::header::is_our_snapshot;
use super::names::{CASES, Nesting, Role, SNAPSHOTS, is_cases};
use crate::disk::is_absent;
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
    /// If this is false, its snapshots are found, and no new one joins them.
    pub takes_new: bool,
}

/// What lies in and above one folder.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// Where it really lies.
    pub(super) nesting: Option<Nesting>,
    /// Its mirrors in the `snapshots` folders that exist, the nearest first.
    pub mirrors: Vec<Mirror>,
    /// The top of its git repository.
    pub repository: Option<PathBuf>,
}

/// The surroundings of each folder that was asked about. Without this, each input of a deep tree
/// would look into all the folders above it.
#[derive(Default)]
pub struct Mirrors(HashMap<PathBuf, Surroundings>);

impl Mirrors {
    pub fn of(&mut self, folder: &Path) -> &Surroundings {
        if !self.0.contains_key(folder) {
            let found = self.find(folder);
            self.0.insert(folder.to_owned(), found);
        }
        &self.0[folder]
    }

    fn find(&mut self, folder: &Path) -> Surroundings {
        let nesting = Nesting::of(folder);
        let mut found = nesting.as_ref().map(|it| self.above(it)).unwrap_or_default();
        // Earlier releases stored snapshots by the name of a link.
        if let Some(typed) = Nesting::as_typed(folder).filter(|it| Some(it) != nesting.as_ref()) {
            let mirrors = self.above(&typed).mirrors.into_iter();
            found.mirrors.extend(mirrors.map(|mirror| Mirror { takes_new: false, ..mirror }));
        }
        // A clone would lack a snapshot above the repository. The submodules in a `cases` are part
        // of that corpus.
        if !is_absent(&folder.join(".git")) {
            found.repository = Some(folder.to_owned());
            found.mirrors.iter_mut().for_each(|mirror| mirror.takes_new &= mirror.is_beside_cases);
        }
        let path = folder.join(SNAPSHOTS);
        if holds_one_of_ours(&path) {
            let rival = Some(folder.join(CASES)).filter(|cases| cases.is_dir());
            let takes_new = rival.is_none();
            found.mirrors.insert(0, Mirror { path, is_beside_cases: false, rival, takes_new });
        }
        Surroundings { nesting, ..found }
    }

    /// What a folder has from the one that holds it.
    fn above(&mut self, Nesting { name, above }: &Nesting) -> Surroundings {
        let mut found = self.of(above).clone();
        for mirror in &mut found.mirrors {
            mirror.path.push(name);
            mirror.rival.iter_mut().for_each(|rival| rival.push(name));
        }
        let path = above.join(SNAPSHOTS);
        if is_cases(name) && path.is_dir() {
            found.mirrors =
                vec![Mirror { path, is_beside_cases: true, rival: None, takes_new: true }];
        }
        found
    }
}

fn holds_one_of_ours(snapshots: &Path) -> bool {
    let is_ours = |path: &Path| {
        matches!(Role::of(path), Role::Snapshot | Role::Pending)
            && is_our_snapshot(path).unwrap_or(false)
    };
    WalkDir::new(snapshots).into_iter().take(MOST_SEARCHED).flatten().any(|it| is_ours(it.path()))
}
