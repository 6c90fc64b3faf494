//! What a file's name says about it.

use crate::{disk, sys};
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf, is_separator};

pub const CASES: &str = "cases";
pub(super) const SNAPSHOTS: &str = "snapshots";

/// The part that a file plays in a corpus, going by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `.in` or `.txt`. It can still turn out to be a note, or an answer such as `output1.txt`.
    Input,
    /// No extension. It is an input if a `.a` of the same name is beside it.
    Bare,
    /// `.ans` or `.a`, somebody else's answer.
    Expected,
    /// `.out`, where we write our answer.
    Out,
    /// `.error`, which says why an input fails.
    ErrorFile,
    Snapshot,
    Pending,
    Temporary,
    Other,
}

impl Role {
    pub fn of(path: &Path) -> Self {
        let Some(extension) = path.extension() else { return Self::Bare };
        let name = path.file_name().unwrap_or_default();
        match extension.to_ascii_lowercase().as_encoded_bytes() {
            b"in" | b"txt" => Self::Input,
            b"ans" | b"a" => Self::Expected,
            b"out" => Self::Out,
            b"error" if Self::of(&path.with_extension("")).may_be_input() => Self::ErrorFile,
            b"snap" => Self::Snapshot,
            b"new" if name.as_encoded_bytes().ends_with(b".snap.new") => Self::Pending,
            b"tmp" if disk::is_temporary(name) => Self::Temporary,
            _ => Self::Other,
        }
    }

    pub fn may_be_input(self) -> bool {
        matches!(self, Self::Input | Self::Bare)
    }
}

/// The folder that holds `path`. The current folder is the empty path.
pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A folder's name, and the folder that holds it.
#[derive(Clone, PartialEq)]
pub(super) struct Nesting {
    pub name: OsString,
    pub above: PathBuf,
}

impl Nesting {
    /// Where a folder really lies, also if its path is `..` or a link. Gives `None` for the top of
    /// the disk.
    pub fn of(folder: &Path) -> Option<Self> {
        if is_followed(folder) {
            Self::as_typed(&without_links(Path::new(""), folder))
        } else {
            Self::as_typed(folder)
        }
    }

    /// Like [`Nesting::of`], but a link counts as a folder of its own.
    pub fn as_typed(folder: &Path) -> Option<Self> {
        if let Some(name) = folder.file_name() {
            return Some(Self { name: name.to_owned(), above: parent(folder).to_owned() });
        }
        let real = disk::or_here(folder).canonicalize().ok()?;
        Some(Self { name: real.file_name()?.to_owned(), above: folder.join("..") })
    }
}

/// A link to a folder means that folder. A `cases` that is a link keeps the snapshots beside it.
fn is_followed(folder: &Path) -> bool {
    !folder.file_name().is_some_and(is_cases) && folder.is_symlink() && folder.is_dir()
}

/// The path of `folder` as if the user had typed what each link in it holds. Both paths lead from
/// the folder `start`.
pub fn without_links(start: &Path, folder: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for part in folder.components() {
        push_part(start, &mut path, part);
        let full = start.join(&path);
        if path.file_name().is_some()
            && is_followed(&full)
            && let Ok(target) = full.read_link()
        {
            path = without_links(start, &parent(&path).join(target));
        }
    }
    path
}

/// Adds `part` to a path that leads from `start`. A `..` takes back the name before it, unless that
/// is a link.
pub fn push_part(start: &Path, path: &mut PathBuf, part: Component<'_>) {
    match part {
        Component::CurDir => {}
        Component::ParentDir if path.file_name().is_some() && !start.join(&path).is_symlink() => {
            path.pop();
        }
        _ => path.push(part),
    }
}

pub fn is_cases(name: &OsStr) -> bool {
    sys::is_same_name(name, CASES)
}

pub fn is_snapshots(name: &OsStr) -> bool {
    sys::is_same_name(name, SNAPSHOTS)
}

pub fn has_extension(path: &Path, extension: impl AsRef<OsStr>) -> bool {
    path.extension().unwrap_or_default().eq_ignore_ascii_case(extension)
}

pub(super) fn stem(path: &Path) -> &OsStr {
    path.file_stem().unwrap_or_default()
}

/// The name of an input's snapshot, less its extension. insta writes a backslash as `__`.
pub(super) fn snapshot_stem(input: &Path) -> OsString {
    sys::files::replace_backslashes(stem(input), "__")
}

pub fn snapshot_name(input: &Path) -> OsString {
    let mut name = snapshot_stem(input);
    name.push(".snap");
    name
}

/// Hidden files and folders, and the lock files of office programs.
pub fn is_passed_over(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

pub fn is_archive(path: &Path) -> bool {
    const ENDINGS: [&str; 11] =
        [".zip", ".7z", ".rar", ".tar", ".tgz", ".tbz2", ".txz", ".gz", ".bz2", ".xz", ".zst"];
    let name = lower_case_name(path);
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A key that sorts paths as people count: 1, 2, 10.
pub fn natural_key(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let mut key = Vec::new();
    for run in bytes.chunk_by(|first, second| first.is_ascii_digit() && second.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            // A longer number is a larger one, so the length goes before the digits.
            let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
            key.extend([b'0', (run.len() - zeros) as u8]);
            key.extend(&run[zeros..]);
        } else if is_separator(char::from(run[0])) {
            key.push(1);
        } else {
            key.push(run[0]);
        }
    }
    // The path itself puts `01` and `1` in a fixed order.
    key.push(0);
    key.extend(bytes);
    key
}
