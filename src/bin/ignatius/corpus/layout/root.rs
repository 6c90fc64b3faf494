//! Where the snapshots of the inputs under one PATH live.

use super::ignores::Ignores;
use super::listings::{Listings, file_key};
use super::mirrors::{Mirrors, Surroundings};
use super::names::{
    CASES, Nesting, SNAPSHOTS, is_cases, is_passed_over, is_snapshots, parent, snapshot_name,
    without_links,
};
use crate::disk::{can_create, is_absent, or_here, real_path};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

/// One PATH of the command line.
///
/// Its paths have no `.` in them, so that one file has one name. The current folder is the empty
/// path.
#[derive(Clone)]
pub struct Root {
    path: PathBuf,
    /// PATH if it is a folder, else the folder that holds it.
    folder: PathBuf,
    /// The folder for the new snapshots of the inputs in `folder`.
    snapshots: PathBuf,
    pub location: Location,
}

/// How the place of a snapshot was chosen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Location {
    /// The user gave `--snapshots`.
    Given,
    BesideCases,
    /// It is in the nearest `snapshots` in or above the folder of the input.
    Nearest,
    /// The input is in a plain folder, which has no snapshots until the first `accept`.
    Plain,
}

/// A snapshot or a folder of them, and how its place was chosen.
pub struct SnapshotPath {
    pub path: PathBuf,
    pub location: Location,
}

impl Root {
    pub fn new(path: &Path, given_snapshots: Option<&Path>) -> Self {
        Self::leading_from(Path::new(""), path, given_snapshots)
    }

    /// The root that `path` would give if it were typed in the folder `start`.
    pub fn leading_from(start: &Path, path: &Path, given_snapshots: Option<&Path>) -> Self {
        let typed_folder = if start.join(path).is_dir() { path } else { parent(path) };
        let folder = tidy(&start.join(typed_folder));
        let mut root = Self {
            path: tidy(&start.join(path)),
            snapshots: given_snapshots.map_or(folder.join(SNAPSHOTS), tidy),
            location: given_snapshots.map_or(Location::Plain, |_| Location::Given),
            folder,
        };
        let place = match beside_cases(start, typed_folder).filter(|_| given_snapshots.is_none()) {
            Some(path) => SnapshotPath { path, location: Location::BesideCases },
            None => root.home_of(&root.folder, Mirrors::default().of(&root.folder)),
        };
        root.snapshots = place.path;
        root.location = place.location;
        root
    }

    /// The root of another file that is named in the same command.
    pub fn beside(&self, file: &Path) -> Self {
        Self::new(file, self.has_given_snapshots().then_some(&self.snapshots))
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

    pub fn is_writable(&self) -> bool {
        [&self.folder, &self.snapshots].iter().all(|folder| can_create(&folder.join("any")))
    }

    /// Whether PATH lies among snapshots, or in or below a folder that has some.
    pub fn is_near_snapshots(&self, listings: &mut Listings) -> bool {
        self.location != Location::Plain
            || self.keeps_snapshots_at(&self.path)
            || !listings.mirrors.of(&self.folder).mirrors.is_empty()
    }

    /// Whether the walk through its corpus leaves PATH out, as hidden.
    pub fn is_hidden(&self) -> bool {
        // A mirror repeats the folders that are inside the corpus, and no others.
        let is_snapshot = self.keeps_snapshots_at(&self.path);
        let mirror = if is_snapshot { &self.path } else { &self.snapshots };
        let top = self.top_of(mirror).unwrap_or(mirror);
        let folders = mirror.strip_prefix(top).unwrap_or(Path::new(""));
        folders.iter().chain(self.path.file_name()).any(is_passed_over)
    }

    /// If PATH lies among the snapshots of some folder of inputs, a path to it that shows so. A
    /// path such as `.` does not.
    pub fn path_among_snapshots(&self) -> Option<PathBuf> {
        if self.has_given_snapshots() {
            return None;
        }
        let is_mirror = |folder: &Path| self.mirrored(folder).iter().any(|it| or_here(it).is_dir());
        if is_mirror(&self.folder) {
            return Some(self.path.clone());
        }
        let real_folder = real_path(&self.folder);
        let name = self.path.strip_prefix(&self.folder).ok()?;
        is_mirror(&real_folder).then(|| tidy(&real_folder.join(name)))
    }

    /// The folder that holds the `cases` of this PATH, if there is one.
    pub fn project(&self) -> Option<&Path> {
        let mut project = self.folder.as_path();
        if self.location == Location::BesideCases {
            project = parent(self.top_of(&self.snapshots)?);
        }
        project.join(CASES).is_dir().then_some(project)
    }

    /// Whether `path` is PATH, or lies in it.
    pub fn holds(&self, path: &Path) -> bool {
        is_within(path, &self.path)
    }

    /// Whether `path` is the folder of snapshots, or lies in it.
    pub fn holds_snapshot(&self, path: &Path) -> bool {
        is_within(path, &self.snapshots)
    }

    /// Whether `path` is hidden or ignored, or lies in such a folder below PATH. No snapshot is, as
    /// `verify` must not pass while one is unchecked.
    pub fn ignores(&self, path: &Path, is_folder: bool, ignores: &mut Ignores) -> bool {
        let mut steps = path.ancestors().take_while(|it| *it != self.path && self.holds(it));
        let is_left_out = |step: &Path| {
            step.file_name().is_some_and(is_passed_over)
                || ignores.names(step, is_folder || step != path)
        };
        steps.any(is_left_out) && !self.keeps_snapshots_at(path)
    }

    /// The snapshot of an input under this root. One that exists above the input is its own,
    /// whatever PATH is.
    pub fn snapshot_of(&self, input: &Path, listings: &mut Listings) -> SnapshotPath {
        let name = snapshot_name(input);
        let surroundings = listings.mirrors.of(parent(input));
        let home = self.home_of(parent(input), surroundings);
        let mut mirrors = surroundings.mirrors.clone();
        mirrors.retain(|mirror| mirror.path != home.path && !self.has_given_snapshots());
        let usual = SnapshotPath { path: home.path.join(&name), ..home };
        if mirrors.is_empty() || !is_absent(&usual.path) {
            return usual;
        }
        for mirror in mirrors {
            let path = mirror.path.join(&name);
            let has_input = |rival: PathBuf| !listings.inputs(&rival, &file_key(input)).is_empty();
            if path.is_file() && !mirror.rival.is_some_and(has_input) {
                return SnapshotPath { path, location: Location::Nearest };
            }
        }
        usual
    }

    /// The folder for the new snapshots of the inputs in `folder`.
    fn home_of(&self, folder: &Path, surroundings: &Surroundings) -> SnapshotPath {
        let below = folder.strip_prefix(&self.folder).unwrap_or(folder);
        let own = SnapshotPath { path: tidy(&self.snapshots.join(below)), location: self.location };
        if self.has_given_snapshots() {
            return own;
        }
        if let Some(path) = with_snapshots_for_cases(below) {
            return SnapshotPath { path: self.folder.join(path), location: Location::BesideCases };
        }
        if self.location == Location::BesideCases {
            return own;
        }
        let mut open = surroundings.mirrors.iter().filter(|mirror| mirror.takes_new);
        if let Some(mirror) = open.clone().find(|mirror| mirror.is_beside_cases) {
            return SnapshotPath { path: mirror.path.clone(), location: Location::BesideCases };
        }
        if let Some(mirror) = open.next() {
            return SnapshotPath { path: mirror.path.clone(), location: Location::Nearest };
        }
        // A repository under PATH is a folder of its own.
        match surroundings.repository.as_ref().filter(|top| is_within(top, &self.folder)) {
            Some(top) => {
                let below = folder.strip_prefix(top).unwrap_or(below);
                SnapshotPath {
                    path: tidy(&top.join(SNAPSHOTS).join(below)),
                    location: Location::Plain,
                }
            }
            None => own,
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
            (self.location == Location::BesideCases && self.holds(folder))
                || path == self.path
                || above.iter().any(is_cases)
                || above.join(CASES).is_dir()
        };
        path.ancestors().any(|it| it.file_name().is_some_and(is_snapshots) && is_ours(it))
    }
}

/// The mirror of `folder` beside a `cases`, even if there are no snapshots yet.
fn beside_cases(start: &Path, folder: &Path) -> Option<PathBuf> {
    let folder = without_links(start, folder);
    // A folder far above may be named `cases` by chance. Until there are snapshots beside it, it
    // counts only if the user typed it in a relative path.
    match Nesting::of(&tidy(&start.join(&folder))) {
        Some(Nesting { name, above }) if is_cases(&name) => Some(above.join(SNAPSHOTS)),
        _ if folder.is_relative() => Some(start.join(with_snapshots_for_cases(&folder)?)),
        _ => None,
    }
}

/// The path with `snapshots` in place of its last `cases`, if it has one.
fn with_snapshots_for_cases(path: &Path) -> Option<PathBuf> {
    let parts: Vec<_> = path.iter().collect();
    let place = parts.iter().rposition(|part| is_cases(part))?;
    Some(with_part(&parts, place, SNAPSHOTS))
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
