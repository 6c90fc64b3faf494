//! Questions to git. Where it is missing or fails, the answer is no.

use crate::disk::{is_absent, or_here, real_path};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The top of the repository that `path` lies in, as a real path.
pub fn repository_of(path: &Path) -> Option<PathBuf> {
    real_path(path).ancestors().find(|it| !is_absent(&it.join(".git"))).map(Path::to_owned)
}

/// A command for the repository that holds `folder`.
pub fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    // A repository's own settings could name a monitor, which git would run.
    git.args(["-c", "core.fsmonitor=false"]);
    // Inside a hook, these variables may stand for another repository.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    git.current_dir(or_here(folder)).stdin(Stdio::null());
    git
}

/// Whether `folder` is in a repository that does not ignore all of these paths from it.
pub fn would_add(folder: &Path, paths: &[&str]) -> bool {
    // It prints those that are ignored. A code above 1 is a failure.
    let lacks_one = |output: Output| {
        let ignored = String::from_utf8_lossy(&output.stdout).lines().count();
        matches!(output.status.code(), Some(0 | 1)) && ignored < paths.len()
    };
    repository_of(folder).is_some()
        && command(folder).arg("check-ignore").args(paths).output().is_ok_and(lacks_one)
}
