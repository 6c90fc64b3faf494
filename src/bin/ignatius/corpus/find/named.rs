//! What a PATH stands for if it is not a folder.

use super::kind::Kind;
use super::strays::Stray;
use crate::console::{Diagnostic, pasteable, shown, unreadable};
use crate::corpus::layout::{CASES, Listings, Role, Root, file_key, owners_of, parent};
use crate::disk::is_absence;
use std::path::{Path, PathBuf};

/// An input stands for itself. An answer, an error file or a snapshot stands for its input.
pub fn inputs_named_by(root: &Root, listings: &mut Listings) -> Vec<PathBuf> {
    let path = root.path();
    if matches!(Kind::of(path, root, listings), Kind::Input(_)) {
        return vec![path.to_owned()];
    }
    let mut inputs = owners_of(path, root, listings);
    inputs.retain(|it| it != path && listings.is_input(it) && !listings.ignores.names(it, false));
    inputs
}

pub fn is_snapshot(root: &Root) -> bool {
    Role::of(root.path()) == Role::Snapshot && root.keeps_snapshots_at(root.path())
}

/// The files that are left of the case that `deleted` belonged to.
pub fn files_named_like(deleted: &Path, root: &Root, listings: &mut Listings) -> Vec<PathBuf> {
    if Role::of(deleted) != Role::Snapshot {
        return owners_of(deleted, root, listings);
    }
    // The first of these folders that has such files has the first claim.
    let folders = root.mirrored(parent(deleted));
    let mut families = folders.iter().map(|folder| listings.files(folder, &file_key(deleted)));
    families.find(|files| !files.is_empty()).unwrap_or_default()
}

/// Why a PATH that is not a folder cannot be taken as an input.
pub fn refusal_of_named(path: &Path) -> Diagnostic {
    let name = shown(path);
    match path.metadata() {
        Ok(_) if Stray::of(path) == Some(Stray::Archive) => {
            Diagnostic::new(format!("{name} is an archive"))
                .with_hint("unpack it, and name its folder")
        }
        Ok(_) => {
            Diagnostic::new(format!("{name} is not a folder or a *.in or *.txt file")).with_hint(
                format!("rename it, or print its answer: ignatius solve {}", pasteable(path)),
            )
        }
        Err(error) if is_absence(&error) => {
            let hint = if path == CASES {
                "`ignatius init` makes it, with examples; or name a folder of *.in files"
            } else {
                "name a folder of *.in files, or one such file; the default is ./cases"
            };
            Diagnostic::new(format!("{name} does not exist")).with_hint(hint)
        }
        Err(error) => Diagnostic::new(format!("{}: {error}", unreadable(path))),
    }
}
