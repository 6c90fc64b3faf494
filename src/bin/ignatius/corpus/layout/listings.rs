//! The names in each folder, read once and then kept.
//!
//! The files of a case are found in any letter case. Trying every spelling would be too slow, and
//! so would reading a folder of 10,000 files again for each of them.

use super::ignores::Ignores;
use super::mirrors::Mirrors;
use super::names::{Role, has_extension, parent, snapshot_stem};
use crate::disk::{is_absence, or_here};
use crate::sys;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::ops::Bound;
use std::path::{Path, PathBuf};

/// What the files of one case have in common: their name in lower case, less its extension.
pub type Key = Vec<u8>;

pub fn file_key(path: &Path) -> Key {
    sys::lower_case(&snapshot_stem(path))
}

/// A folder has no extension, so its key is its whole name.
pub fn folder_key(path: &Path) -> Key {
    sys::lower_case(path.file_name().unwrap_or_default())
}

#[derive(Default)]
struct Listing {
    files: HashMap<Box<[u8]>, Vec<OsString>>,
    folders: HashMap<Box<[u8]>, Vec<OsString>>,
    is_unreadable: bool,
}

impl Listing {
    fn read(folder: &Path) -> Self {
        let mut listing = Self::default();
        let entries = match or_here(folder).read_dir() {
            Ok(entries) => entries,
            Err(error) => return Self { is_unreadable: !is_absence(&error), ..listing },
        };
        for entry in entries {
            let Ok(entry) = entry else {
                listing.is_unreadable = true;
                break;
            };
            let is_folder = match entry.file_type() {
                Ok(kind) if !kind.is_symlink() => kind.is_dir(),
                _ => entry.path().is_dir(),
            };
            listing.add(entry.file_name(), is_folder);
        }
        listing
    }

    fn add(&mut self, name: OsString, is_folder: bool) {
        let names = if is_folder {
            self.folders.entry(folder_key(name.as_ref()).into()).or_default()
        } else {
            self.files.entry(file_key(name.as_ref()).into()).or_default()
        };
        if let Err(place) = names.binary_search(&name) {
            // Most keys have one or two names, and a daemon keeps them all.
            names.reserve_exact(1);
            names.insert(place, name);
        }
    }

    fn remove(&mut self, name: &Path) {
        for (names_by_key, key) in
            [(&mut self.files, file_key(name)), (&mut self.folders, folder_key(name))]
        {
            let Some(names) = names_by_key.get_mut(&*key) else { continue };
            names.retain(|other| other != name);
            if names.is_empty() {
                names_by_key.remove(&*key);
            }
        }
    }
}

/// A cache of what we have read about folders: their names, snapshots and ignore files.
#[derive(Default)]
pub struct Listings {
    by_folder: BTreeMap<PathBuf, Listing>,
    /// The folders that were read since the last call of [`Listings::forget_unwatched`].
    newly_read: Vec<PathBuf>,
    pub(super) mirrors: Mirrors,
    pub ignores: Ignores,
}

impl Listings {
    /// The files in `folder` that have this key, in order.
    pub fn files(&mut self, folder: &Path, key: &[u8]) -> Vec<PathBuf> {
        let names = self.listing(folder).files.get(key);
        names.into_iter().flatten().map(|name| folder.join(name)).collect()
    }

    /// The folders in `folder` that have this key, in order.
    pub fn folders(&mut self, folder: &Path, key: &[u8]) -> Vec<PathBuf> {
        let names = self.listing(folder).folders.get(key);
        names.into_iter().flatten().map(|name| folder.join(name)).collect()
    }

    /// The files in `folder` that have this key and are named as inputs.
    pub fn inputs(&mut self, folder: &Path, key: &[u8]) -> Vec<PathBuf> {
        let mut files = self.files(folder, key);
        files.retain(|file| self.is_input(file));
        files
    }

    /// Whether `path` is named as an input.
    pub fn is_input(&mut self, path: &Path) -> bool {
        match Role::of(path) {
            Role::Input => true,
            Role::Bare => {
                let family = self.files(parent(path), &file_key(path));
                family.iter().any(|file| has_extension(file, "a"))
            }
            _ => false,
        }
    }

    /// Whether `folder` may hold files that its listing lacks.
    pub fn is_unreadable(&mut self, folder: &Path) -> bool {
        self.listing(folder).is_unreadable
    }

    /// Looks at one name again, after an event about it.
    pub fn refresh(&mut self, path: &Path) {
        let Some(listing) = self.by_folder.get_mut(parent(path)) else { return };
        let Some(name) = path.file_name() else { return };
        listing.remove(name.as_ref());
        if let Ok(metadata) = path.symlink_metadata() {
            let is_folder = metadata.is_dir() || (metadata.is_symlink() && path.is_dir());
            listing.add(name.to_owned(), is_folder);
            if is_folder {
                self.mirrors = Mirrors::default();
            }
        }
    }

    /// Forgets `folder` and the folders in it, so that they are read again when they are needed.
    pub fn forget_tree(&mut self, folder: &Path) {
        self.mirrors = Mirrors::default();
        self.ignores = Ignores::default();
        for path in paths_below(&self.by_folder, folder) {
            self.by_folder.remove(&path);
        }
    }

    /// Forgets the folders for which no event or scan will say that they have changed.
    pub fn forget_unwatched(&mut self, is_watched: impl Fn(&Path) -> bool) {
        for folder in self.newly_read.drain(..) {
            if !is_watched(&folder) {
                self.by_folder.remove(&folder);
            }
        }
    }

    fn listing(&mut self, folder: &Path) -> &Listing {
        self.by_folder.entry(folder.to_owned()).or_insert_with(|| {
            self.newly_read.push(folder.to_owned());
            Listing::read(folder)
        })
    }
}

/// The keys that are `folder` or lie in it, at any depth.
pub fn paths_below<T>(map: &BTreeMap<PathBuf, T>, folder: &Path) -> Vec<PathBuf> {
    let from_folder = map.range::<Path, _>((Bound::Included(folder), Bound::Unbounded));
    from_folder.map(|(path, _)| path).take_while(|path| path.starts_with(folder)).cloned().collect()
}
