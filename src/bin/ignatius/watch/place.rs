//! The path that the daemon watches, and the folder that has that path now.
//!
//! The path is made absolute once. The working folder may be moved or deleted after that, and
//! another folder may come to the path.

use crate::console::{Spelling, show_as_typed, unreadable};
use crate::corpus::layout::{Root, push_part, without_links};
use crate::disk::{FolderId, Stamp};
use anyhow::{Context, Result};
use std::env;
use std::path::{Component, Path, PathBuf};

pub struct Place {
    path: FullPath,
    given_snapshots: Option<PathBuf>,
}

/// What tells the folder at the path from an earlier one.
#[derive(PartialEq)]
pub struct Occupant {
    folder: FolderId,
    /// Its snapshots may lie elsewhere if the way to it does.
    way: PathBuf,
}

impl Place {
    /// Fixes the place that these typed paths mean now. Reports go on showing them as typed.
    pub fn fix(folder: &Path, snapshots: Option<&Path>) -> Result<Self> {
        let mut spellings = Vec::new();
        let mut make_full = |typed: &Path| -> Result<FullPath> {
            let full = FullPath::of(typed).with_context(|| unreadable(typed))?;
            spellings.push(Spelling { full: full.whole(), typed: typed.to_owned() });
            Ok(full)
        };
        let path = make_full(folder)?;
        let given_snapshots = snapshots.map(make_full).transpose()?.map(|full| full.whole());
        // We may be in a folder whose full path is closed to us.
        path.whole().metadata().with_context(|| unreadable(&path.whole()))?;
        if folder.is_relative() {
            let mut typed = PathBuf::new();
            for full in env::current_dir()?.ancestors() {
                spellings.push(Spelling { full: full.to_owned(), typed: typed.clone() });
                typed.push("..");
            }
        }
        show_as_typed(spellings);
        Ok(Self { path, given_snapshots })
    }

    /// Finds the place of the snapshots, as a command that was started now would.
    pub fn root(&self) -> Root {
        Root::leading_from(&self.path.start, &self.path.rest, self.given_snapshots.as_deref())
    }

    /// Gives `None` while no folder has the path.
    pub fn occupant(&self) -> Option<Occupant> {
        let stamp = Stamp::of(&self.path.whole()).filter(|stamp| !stamp.is_file)?;
        let way = without_links(&self.path.start, &self.path.rest);
        Some(Occupant { folder: stamp.folder_id(), way })
    }
}

/// An absolute path that leads through no folder which it only leaves again by `..`.
struct FullPath {
    /// The working folder or one above it. It is empty if an absolute path was typed.
    start: PathBuf,
    /// The part that was typed. Its links are kept, as they may be switched.
    rest: PathBuf,
}

impl FullPath {
    fn of(typed: &Path) -> std::io::Result<Self> {
        let mut start = if typed.is_relative() { env::current_dir()? } else { PathBuf::new() };
        let mut rest = PathBuf::new();
        for part in typed.components() {
            if part == Component::ParentDir && rest.as_os_str().is_empty() {
                start.pop();
            } else {
                push_part(&start, &mut rest, part);
            }
        }
        Ok(Self { start, rest })
    }

    fn whole(&self) -> PathBuf {
        self.start.join(&self.rest)
    }
}
