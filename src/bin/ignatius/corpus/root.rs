//! Where the snapshots of the inputs under one PATH live.

use super::case::Case;
use crate::finding::Finding;
use anyhow::{Result, ensure};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

pub const CASES: &str = "cases";
const SNAPSHOTS: &str = "snapshots";

/// Paths here have no `.` in them, so that one file has one name. The current folder is empty.
pub struct Root {
    pub path: PathBuf,
    /// PATH if it is a folder, else the folder that holds it.
    folder: PathBuf,
    /// The folder of snapshots that mirrors `folder`.
    pub snapshots: PathBuf,
    overridden: bool,
}

impl Root {
    pub fn new(path: &Path, snapshots: Option<&Path>) -> Self {
        let folder = tidy(if path.is_dir() { path } else { path.parent().unwrap_or(path) });
        let found = snapshots.map(tidy).or_else(|| beside_cases(&folder));
        Self {
            path: tidy(path),
            snapshots: found.unwrap_or_else(|| folder.join(SNAPSHOTS)),
            folder,
            overridden: snapshots.is_some(),
        }
    }

    pub fn all(paths: &[PathBuf], snapshots: Option<&Path>) -> Result<Vec<Self>> {
        ensure!(
            snapshots.is_none() || paths.len() == 1,
            Finding::new("--snapshots takes one PATH, as the snapshots of several could collide")
                .with_hint("run the command once for each PATH")
        );
        Ok(paths.iter().map(|path| Self::new(path, snapshots)).collect())
    }

    pub fn holds(&self, path: &Path) -> bool {
        let is_name = |part| matches!(part, Component::Normal(_));
        path.strip_prefix(&self.path).is_ok_and(|below| below.components().all(is_name))
    }

    /// The case of an input under this root.
    pub fn case(&self, input: &Path) -> Case {
        let folder = self.mirror(input.parent().unwrap_or(input));
        Case::new(input, &folder, input == self.path)
    }

    /// The folder for the snapshots of the inputs in `folder`.
    pub fn mirror(&self, folder: &Path) -> PathBuf {
        let below = folder.strip_prefix(&self.folder).unwrap_or(folder);
        match renamed(below, CASES, SNAPSHOTS) {
            Some(beside) if !self.overridden => self.folder.join(beside),
            _ => self.snapshots.join(below),
        }
    }

    /// Where the inputs behind a path among the snapshots may be. One folder of snapshots serves
    /// both the `cases` beside it and the folder that holds it.
    pub fn mirrored(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        let own = path.strip_prefix(&self.snapshots).map(|below| self.folder.join(below));
        [renamed(path, SNAPSHOTS, CASES), renamed(path, SNAPSHOTS, ""), own.ok()]
            .into_iter()
            .flatten()
    }
}

/// A path for the system, to which the empty one means nothing.
pub fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// `path` with its last part that is named `from` replaced.
fn renamed(path: &Path, from: &str, to: &str) -> Option<PathBuf> {
    let mut parts: Vec<_> = path.iter().collect();
    *parts.iter_mut().rfind(|part| **part == from)? = OsStr::new(to);
    Some(parts.iter().collect())
}

/// The mirror of `folder` if it is a `cases`, or lies in one that has `snapshots` beside it.
fn beside_cases(folder: &Path) -> Option<PathBuf> {
    let (mut here, mut below) = (folder.to_owned(), PathBuf::new());
    loop {
        let (name, parent) = match here.file_name() {
            Some(name) => (name.to_owned(), here.parent()?.to_owned()),
            None => (or_here(&here).canonicalize().ok()?.file_name()?.to_owned(), here.join("..")),
        };
        let snapshots = parent.join(SNAPSHOTS);
        if name == CASES && (here == folder || snapshots.is_dir()) {
            return Some(tidy(&snapshots.join(below)));
        }
        (here, below) = (parent, Path::new(&name).join(below));
    }
}
