//! One input and the paths of its companions.

use super::read::is_absent;
use super::root::{CASES, Root, or_here};
use crate::wording::pasteable;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    pub input: PathBuf,
    pub snapshot: PathBuf,
    /// It was named on the command line, so it is never skipped.
    pub named: bool,
    /// An input in another folder that has the same snapshot.
    pub twin: Option<PathBuf>,
}

impl Case {
    pub(super) fn new(input: &Path, snapshots: &Path, named: bool) -> Self {
        // insta writes a backslash in a name as two underscores.
        let name = input.with_extension("snap");
        let name = name.file_name().unwrap_or_default().as_bytes();
        let name = name.split(|&byte| byte == b'\\').collect::<Vec<_>>().join(&b"__"[..]);
        let snapshot = snapshots.join(OsStr::from_bytes(&name));
        Self { input: input.to_owned(), snapshot, named, twin: None }
    }

    pub fn out(&self) -> PathBuf {
        self.input.with_extension("out")
    }

    pub fn ans(&self) -> PathBuf {
        self.input.with_extension("ans")
    }

    pub fn refusal(&self) -> PathBuf {
        self.input.with_added_extension("error")
    }

    pub fn pending(&self) -> PathBuf {
        self.snapshot.with_added_extension("new")
    }

    /// Whether no input is at its path, as against one that cannot be read.
    pub fn is_gone(&self) -> bool {
        match self.input.metadata() {
            Ok(metadata) => !metadata.is_file(),
            Err(_) => is_absent(&self.input),
        }
    }

    pub fn show_command(&self, maze: usize) -> String {
        format!("ignatius show {} --maze {maze}", pasteable(&self.input))
    }

    /// The command `name` for this case alone.
    pub fn command(&self, name: &str) -> String {
        let alone = Root::new(&self.input, None).case(&self.input);
        let snapshots = (alone.snapshot != self.snapshot).then(|| folder_of(&self.snapshot));
        command(name, std::slice::from_ref(&self.input), snapshots)
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    or_here(file.parent().unwrap_or(file))
}

pub fn accept_command(paths: &[PathBuf], snapshots: Option<&Path>) -> String {
    command("accept", if paths == [Path::new(CASES)] { &[] } else { paths }, snapshots)
}

fn command(name: &str, paths: &[PathBuf], snapshots: Option<&Path>) -> String {
    let flag = snapshots.map(|folder| format!("--snapshots {}", pasteable(folder)));
    let words = paths.iter().map(pasteable).chain(flag);
    words.fold(format!("ignatius {name}"), |command, word| command + " " + &word)
}
