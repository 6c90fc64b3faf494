//! Who may use the files and folders that we make. Windows sees to that itself.

use std::fs::File;
use std::path::Path;

/// On Windows, a new folder inherits the rights of the folder that holds it.
pub fn share_folder(_around: &Path, _new: &Path) {}

/// On Windows, a new file inherits the rights of its folder, as the file that it replaces has.
pub fn copy_rights(_path: &Path, _new: &File) {}

/// On Windows, the folder of a user's caches is private already.
pub fn make_private(_folder: &Path, _around: &Path) {}
