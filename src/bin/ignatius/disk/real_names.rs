//! Resolving the paths of many files, with one look at each folder.

use super::read::folder_of;
use crate::sys;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// One name for each entry of a folder, however that folder is reached.
#[derive(Default)]
pub struct RealNames {
    folders: HashMap<PathBuf, PathBuf>,
}

impl RealNames {
    pub fn of(&mut self, path: &Path) -> PathBuf {
        let real_folder = self.of_folder(folder_of(path));
        let name = path.file_name().unwrap_or_default();
        match name.to_str() {
            Some(text) if sys::NAMES_IGNORE_CASE => real_folder.join(text.to_lowercase()),
            _ => real_folder.join(name),
        }
    }

    pub fn of_folder(&mut self, folder: &Path) -> PathBuf {
        if let Some(known) = self.folders.get(folder) {
            return known.clone();
        }
        let real = match folder.file_name() {
            // Resolving the whole path for each folder would make a deep tree slow.
            Some(name) if !sys::NAMES_IGNORE_CASE && !folder.is_symlink() => {
                self.of_folder(folder_of(folder)).join(name)
            }
            _ => folder.canonicalize().unwrap_or_else(|_| folder.to_owned()),
        };
        self.folders.insert(folder.to_owned(), real.clone());
        real
    }
}
