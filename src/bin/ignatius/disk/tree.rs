//! Finding a folder's part of a sorted map of paths.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};

/// The keys that are `folder` or lie in it, at any depth.
pub fn paths_below<T>(map: &BTreeMap<PathBuf, T>, folder: &Path) -> Vec<PathBuf> {
    let from_folder = map.range::<Path, _>((Bound::Included(folder), Bound::Unbounded));
    from_folder.map(|(path, _)| path).take_while(|path| path.starts_with(folder)).cloned().collect()
}
