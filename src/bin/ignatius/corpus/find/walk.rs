//! Walking through a folder, with the rules for links and for hidden and ignored files.

use crate::console::{Diagnostic, FileError, unreadable};
use crate::corpus::layout::{Ignores, Role, Root, is_passed_over};
use crate::disk::{is_absence, is_absent, is_temporary, or_here};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub enum Found {
    /// A file or a link to one. A link that leads nowhere counts too, so that it is reported.
    File(PathBuf),
    /// A folder, which is given before anything in it is read.
    Folder(PathBuf),
    /// A link to a folder, which is not followed.
    FolderLink(PathBuf),
    Unreadable(Box<FileError>),
}

impl Found {
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Folder(path) | Self::FolderLink(path) => path,
            Self::Unreadable(error) => &error.path,
        }
    }
}

/// All that is in `folder`, at any depth. Of hidden files, it gives only our temporary ones.
pub fn walk(folder: &Path) -> impl Iterator<Item = Found> {
    walk_except(folder, |_, _| false)
}

/// Like [`walk`] for a folder under `root`, but without what is ignored. An ignore file that cannot
/// be used is given at the end.
pub fn walk_corpus(folder: &Path, root: &Root, mut visit: impl FnMut(Found)) {
    let mut ignores = Ignores::default();
    if root.ignores(folder, true, &mut ignores) {
        return;
    }
    let is_ignored = |path: &Path, is_folder| {
        ignores.names(path, is_folder)
            && !is_temporary(path.file_name().unwrap_or_default())
            && !root.keeps_snapshots_at(path)
    };
    walk_except(folder, is_ignored).for_each(&mut visit);
    for error in ignores.errors {
        visit(Found::Unreadable(Box::new(error)));
    }
}

/// Like [`walk`], but it leaves out each path that `is_left_out`, which is told if it is a folder.
pub fn walk_except(
    folder: &Path,
    mut is_left_out: impl FnMut(&Path, bool) -> bool,
) -> impl Iterator<Item = Found> {
    walk_where(folder, move |entry| {
        let name = entry.file_name();
        let is_seen = !is_passed_over(name) || (entry.file_type().is_file() && is_temporary(name));
        is_seen && !is_left_out(path_of(folder, entry), entry.file_type().is_dir())
    })
}

/// Like [`walk`] for a folder of snapshots. It gives only the files that we may have written there,
/// but also the hidden ones, as those are the snapshots of hidden inputs.
pub fn walk_snapshots(folder: &Path) -> impl Iterator<Item = Found> {
    walk_where(folder, |_| true).filter(|found| match found {
        Found::File(path) => {
            matches!(Role::of(path), Role::Snapshot | Role::Pending | Role::Temporary)
        }
        _ => true,
    })
}

fn walk_where(
    folder: &Path,
    is_wanted: impl FnMut(&DirEntry) -> bool,
) -> impl Iterator<Item = Found> {
    let entries = WalkDir::new(or_here(folder)).min_depth(1).into_iter().filter_entry(is_wanted);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => classify(folder, &entry),
        Err(error) => {
            let path = error.path().unwrap_or(folder);
            // A folder that goes while it is read can give any error.
            let cause =
                error.io_error().filter(|cause| !is_absence(cause) && !is_absent(or_here(path)))?;
            let diagnostic = Diagnostic::new(format!("{}: {cause}", unreadable(path)));
            Some(Found::Unreadable(Box::new(FileError::new(path, diagnostic))))
        }
    })
}

/// The current folder is walked as `.`, and our paths have no such part.
fn path_of<'a>(folder: &Path, entry: &'a DirEntry) -> &'a Path {
    if folder.as_os_str().is_empty() { entry.relative_path() } else { entry.path() }
}

fn classify(folder: &Path, entry: &DirEntry) -> Option<Found> {
    let path = path_of(folder, entry).to_owned();
    let kind = entry.file_type();
    if kind.is_dir() {
        return Some(Found::Folder(path));
    }
    if !kind.is_symlink() {
        return kind.is_file().then_some(Found::File(path));
    }
    match path.metadata() {
        Ok(target) if target.is_dir() => Some(Found::FolderLink(path)),
        Ok(target) if !target.is_file() => None,
        _ => Some(Found::File(path)),
    }
}
