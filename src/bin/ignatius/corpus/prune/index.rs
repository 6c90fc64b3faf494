//! The files that belong to a git repository, and that are left out of this checkout on purpose.

use crate::console::{clipped, shown};
use crate::corpus::git;
use crate::corpus::layout::{Role, parent, snapshot_name};
use crate::disk::real_path;
use crate::sys::files::path_from_bytes;
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

/// Asks git once for each repository.
#[derive(Default)]
pub struct Index {
    by_repository: HashMap<PathBuf, Result<LeftOut, String>>,
}

/// The inputs that a checkout may lack. The paths begin at the top of the repository.
#[derive(Default)]
struct LeftOut {
    /// A submodule may be missing, or at another commit than the snapshots were made for.
    submodules: Vec<PathBuf>,
    /// The inputs that a sparse checkout lacks, each under the name that its snapshot has.
    inputs: HashSet<PathBuf>,
}

impl Index {
    /// Why the input of `snapshot` may live on in `folder`, though it is not on the disk.
    pub fn sign_of_input(&mut self, snapshot: &Path, folder: &Path) -> Option<String> {
        let folder = real_path(folder);
        // A submodule that is checked out is a repository itself, so the snapshot's is asked too.
        for place in [&folder, parent(snapshot)] {
            if let Some(top) = git::repository_of(place)
                && let Some(sign) = self.sign_in_repository(&top, snapshot, &folder)
            {
                return Some(sign);
            }
        }
        None
    }

    fn sign_in_repository(&mut self, top: &Path, snapshot: &Path, folder: &Path) -> Option<String> {
        let below = folder.strip_prefix(top).ok()?;
        let left_out = self.by_repository.entry(top.to_owned()).or_insert_with(|| ask_git(top));
        let left_out = match left_out {
            Ok(left_out) => left_out,
            Err(cause) => {
                return Some(format!("git cannot tell if its input was deleted: {cause}"));
            }
        };
        if let Some(submodule) = left_out.submodules.iter().find(|it| below.starts_with(it)) {
            let name = shown(submodule);
            return Some(format!("its input may be in {name}, a submodule"));
        }
        let is_left_out = left_out.inputs.contains(&below.join(snapshot.file_name()?));
        is_left_out.then(|| "its input is in git, outside this sparse checkout".to_owned())
    }
}

fn ask_git(top: &Path) -> Result<LeftOut, String> {
    const SUBMODULE_MODE: &str = " 160000 ";
    const SPARSE_TAG: char = 'S';
    let output = match git::command(top).args(["ls-files", "-z", "-t", "--stage"]).output() {
        Ok(output) => output,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(LeftOut::default()),
        Err(error) => return Err(error.to_string()),
    };
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(clipped(message.lines().next().unwrap_or_default()));
    }
    let mut left_out = LeftOut::default();
    for entry in output.stdout.split(|&byte| byte == 0) {
        let Some(tab) = entry.iter().position(|&byte| byte == b'\t') else { continue };
        let facts = String::from_utf8_lossy(&entry[..tab]);
        let path = &path_from_bytes(&entry[tab + 1..]);
        if facts.contains(SUBMODULE_MODE) {
            left_out.submodules.push(path.to_owned());
        } else if facts.starts_with(SPARSE_TAG) && Role::of(path).may_be_input() {
            left_out.inputs.insert(path.with_file_name(snapshot_name(path)));
        }
    }
    Ok(left_out)
}
