//! Where the snapshots of the inputs under one PATH live.

use super::listings::{Listings, parent};
use super::names::snapshot_name;
use crate::disk::{is_absent, or_here};
use crate::sys;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

pub const CASES: &str = "cases";
const SNAPSHOTS: &str = "snapshots";

/// One PATH of the command line.
///
/// Its paths have no `.` in them, so that one file has one name. The current folder is the empty
/// path.
#[derive(Clone)]
pub struct Root {
    path: PathBuf,
    /// PATH if it is a folder, else the folder that holds it.
    folder: PathBuf,
    /// The folder of snapshots that mirrors `folder`.
    snapshots: PathBuf,
    location: Location,
}

/// How the folder of snapshots was chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Location {
    /// The user gave `--snapshots`.
    Given,
    BesideCases,
    Inside,
}

impl Root {
    pub fn new(path: &Path, given_snapshots: Option<&Path>) -> Self {
        let folder = tidy(if path.is_dir() { path } else { parent(path) });
        let path = tidy(path);
        if let Some(snapshots) = given_snapshots {
            Self { path, folder, snapshots: tidy(snapshots), location: Location::Given }
        } else if let Some(snapshots) = beside_cases(&folder) {
            Self { path, folder, snapshots, location: Location::BesideCases }
        } else {
            Self { path, snapshots: folder.join(SNAPSHOTS), folder, location: Location::Inside }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn snapshots(&self) -> &Path {
        &self.snapshots
    }

    pub fn has_given_snapshots(&self) -> bool {
        self.location == Location::Given
    }

    pub fn is_in_cases(&self) -> bool {
        self.location == Location::BesideCases
    }

    /// Whether `path` is PATH, or lies in it.
    pub fn holds(&self, path: &Path) -> bool {
        is_within(path, &self.path)
    }

    /// Whether `path` is the folder of snapshots, or lies in it.
    pub fn holds_snapshot(&self, path: &Path) -> bool {
        is_within(path, &self.snapshots)
    }

    /// The snapshot of an input under this root.
    pub fn snapshot_of(&self, input: &Path, listings: &mut Listings) -> PathBuf {
        let name = snapshot_name(input);
        let usual = self.mirror(parent(input)).join(&name);
        match self.snapshot_inside_cases(input, &name, listings) {
            Some(inside) if is_absent(&usual) => inside,
            _ => usual,
        }
    }

    /// Version 1 kept the snapshots of a PATH such as `cases/found` in `cases/found/snapshots`.
    fn snapshot_inside_cases(
        &self,
        input: &Path,
        name: &OsStr,
        listings: &mut Listings,
    ) -> Option<PathBuf> {
        let is_in_cases = self.is_in_cases() || parent(input).iter().any(is_cases);
        if self.has_given_snapshots() || !is_in_cases {
            return None;
        }
        let mut has_snapshots = false;
        for folder in parent(input).ancestors() {
            if folder.file_name().is_some_and(is_cases)
                || listings.without_snapshots.contains(folder)
            {
                break;
            }
            for snapshots in listings.folders(folder, SNAPSHOTS.as_bytes()) {
                has_snapshots = true;
                let below = parent(input).strip_prefix(folder).ok()?;
                let snapshot = snapshots.join(below).join(name);
                if snapshot.is_file() {
                    return Some(snapshot);
                }
            }
        }
        if !has_snapshots {
            listings.without_snapshots.insert(parent(input).to_owned());
        }
        None
    }

    /// The folder for the snapshots of the inputs in `folder`.
    pub fn mirror(&self, folder: &Path) -> PathBuf {
        let below = folder.strip_prefix(&self.folder).unwrap_or(folder);
        let parts: Vec<_> = below.iter().collect();
        match parts.iter().rposition(|part| is_cases(part)) {
            Some(place) if !self.has_given_snapshots() => {
                self.folder.join(with_part(&parts, place, SNAPSHOTS))
            }
            _ => tidy(&self.snapshots.join(below)),
        }
    }

    /// The folders whose inputs may have their snapshots in `snapshots`. There are several, because
    /// `p/snapshots` serves both `p/cases` and `p` itself.
    pub fn mirrored(&self, snapshots: &Path) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        if let Ok(below) = snapshots.strip_prefix(&self.snapshots) {
            folders.push(tidy(&self.folder.join(below)));
        }
        let parts: Vec<_> = snapshots.iter().collect();
        for place in (0..parts.len()).filter(|&place| is_snapshots(parts[place])) {
            for name in [CASES, ""] {
                let folder = with_part(&parts, place, name);
                if !folders.contains(&folder) {
                    folders.push(folder);
                }
            }
        }
        folders
    }

    /// The whole folder of snapshots that `path` lies in, if it lies in one of ours. That folder
    /// stays even when it is empty.
    pub fn top_of<'a>(&'a self, path: &'a Path) -> Option<&'a Path> {
        if !self.keeps_snapshots_at(path) {
            return None;
        }
        let named = path.ancestors().find(|it| it.file_name().is_some_and(is_snapshots));
        Some(named.filter(|_| !self.has_given_snapshots()).unwrap_or(&self.snapshots))
    }

    /// Whether `path` lies where the snapshots of some input under PATH would be kept.
    pub fn keeps_snapshots_at(&self, path: &Path) -> bool {
        if self.holds_snapshot(path) {
            return true;
        }
        if self.has_given_snapshots() || !self.holds(path) {
            return false;
        }
        let is_ours = |folder: &Path| {
            let above = parent(folder);
            self.is_in_cases() || above.iter().any(is_cases) || above.join(CASES).is_dir()
        };
        path.ancestors().any(|it| it.file_name().is_some_and(is_snapshots) && is_ours(it))
    }
}

/// The corpus that every command means when it is given none. It may not exist.
pub fn default_cases() -> PathBuf {
    cases_above().unwrap_or_else(|| CASES.into())
}

/// If there is no `cases` here, that of the corpus which the current folder lies in.
fn cases_above() -> Option<PathBuf> {
    if !is_absent(Path::new(CASES)) {
        return None;
    }
    let here = std::env::current_dir().ok()?;
    if here.ends_with(CASES) {
        return Some(Path::new("..").join(CASES));
    }
    let mut way_up = PathBuf::new();
    for folder in here.ancestors().skip(1) {
        way_up.push("..");
        // A folder may be named `cases` by chance.
        if folder.join(CASES).is_dir() && folder.join(SNAPSHOTS).is_dir() {
            return Some(way_up.join(CASES));
        }
    }
    None
}

fn is_snapshots(name: &OsStr) -> bool {
    sys::is_same_name(name, SNAPSHOTS)
}

pub(super) fn is_cases(name: &OsStr) -> bool {
    sys::is_same_name(name, CASES)
}

/// Whether `path` is `folder`, or lies in it.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    path.strip_prefix(folder).is_ok_and(|below| below.components().all(is_name))
}

fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// The path of these parts, with `name` in place of one of them.
fn with_part(parts: &[&OsStr], place: usize, name: &str) -> PathBuf {
    let mut parts = parts.to_vec();
    parts[place] = OsStr::new(name);
    tidy(&parts.iter().collect::<PathBuf>())
}

/// The mirror of `folder` in the `snapshots` beside a `cases`, if it lies in one.
///
/// A `cases` that the user typed in a relative path always counts. Any other folder above may have
/// that name by chance, so it counts only if `snapshots` exists beside it.
fn beside_cases(folder: &Path) -> Option<PathBuf> {
    let mut here = folder.to_owned();
    let mut below = PathBuf::new();
    loop {
        let is_typed = here.file_name().is_some();
        let name = match here.file_name() {
            Some(name) => name.to_owned(),
            None => or_here(&here).canonicalize().ok()?.file_name()?.to_owned(),
        };
        let above = if is_typed { parent(&here).to_owned() } else { here.join("..") };
        let snapshots = above.join(SNAPSHOTS);
        let is_meant = here == folder || (is_typed && folder.is_relative());
        if is_cases(&name) && (is_meant || snapshots.is_dir()) {
            return Some(tidy(&snapshots.join(below)));
        }
        here = above;
        below = Path::new(&name).join(below);
    }
}
