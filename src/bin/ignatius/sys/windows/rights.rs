//! Who may use the files and folders that we make. Windows sees to that itself.

use std::path::Path;

/// On Windows, a new file or folder inherits the rights of the folder that holds it.
pub fn copy_rights(_model: &Path, _new: &Path) {}

/// On Windows, the folder of a user's caches is private already.
pub fn make_private(_folder: &Path, _around: &Path) {}
