//! What a PATH stands for if it is not a folder.

use super::kind::Kind;
use super::strays::Stray;
use crate::console::{Diagnostic, pasteable, shown, unreadable};
use crate::corpus::layout::{CASES, Case, Listings, Role, Root, owners_of};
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
    inputs.retain(|input| !is_special(input));
    if Role::of(path) == Role::Snapshot {
        // A file of the same name beside `cases` comes second, and does not own it.
        inputs.truncate(1);
    }
    inputs
}

/// The snapshot that belongs to the file of `root`, if there is one. Its input may be hidden,
/// ignored or gone.
pub fn snapshot_named_by(root: &Root, listings: &mut Listings) -> Option<PathBuf> {
    let path = root.path();
    let snapshot = match Role::of(path) {
        Role::Snapshot => path.to_owned(),
        Role::Pending => path.with_extension(""),
        Role::ErrorFile => snapshot_by_name(&path.with_extension(""), root, listings)?,
        Role::Input | Role::Bare | Role::Out | Role::Expected => {
            snapshot_by_name(path, root, listings)?
        }
        Role::Temporary | Role::Other => return None,
    };
    snapshot.is_file().then_some(snapshot)
}

/// The snapshot that goes with the name of `file`, unless another input has it.
fn snapshot_by_name(file: &Path, root: &Root, listings: &mut Listings) -> Option<PathBuf> {
    let case = Case::locate(file, root, listings);
    let mut others = case.shares_out.iter().chain(&case.shares_snapshot);
    let is_free = others.all(|other| is_left_out(other, root, listings));
    is_free.then_some(case.snapshot)
}

/// Whether the walk through its corpus passes over `file`, which is the file of `root` or one of
/// the same case.
pub fn is_left_out(file: &Path, root: &Root, listings: &mut Listings) -> bool {
    root.is_hidden() || is_ignored(file, false, listings) || is_special(file)
}

/// Whether an ignore file names `path`, or a folder that it lies in.
pub fn is_ignored(path: &Path, is_folder: bool, listings: &mut Listings) -> bool {
    path.ancestors().any(|step| listings.ignores.names(step, is_folder || step != path))
}

/// Whether `path` is a pipe or a device, which would keep a reader waiting.
pub fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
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
