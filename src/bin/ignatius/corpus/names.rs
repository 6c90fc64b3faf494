//! What a file's name says about it.

use crate::finding::{Finding, unwritable};
use crate::wording::shown;
use anyhow::{Context, Result, bail};
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

pub(super) const TEMPORARY_PREFIX: &str = ".ignatius-";
pub(super) const TEMPORARY_SUFFIX: &str = ".tmp";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    /// `.ans`, somebody else's answer.
    Expected,
    /// `.out`, our answer.
    Answer,
    /// `.error`, why an input is refused.
    Refusal,
    Snapshot,
    Pending,
    Temporary,
    Other,
}

impl Role {
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let ends_with = |suffix: &str| name.ends_with(suffix.as_bytes());
        match path.extension().unwrap_or_default().to_ascii_lowercase().as_encoded_bytes() {
            b"in" | b"txt" => Self::Input,
            _ if ends_with(".ans") => Self::Expected,
            _ if ends_with(".out") => Self::Answer,
            _ if ends_with(".error") && Self::of(&path.with_extension("")) == Self::Input => {
                Self::Refusal
            }
            _ if ends_with(".snap") => Self::Snapshot,
            _ if ends_with(".snap.new") => Self::Pending,
            _ if ends_with(TEMPORARY_SUFFIX) && name.starts_with(TEMPORARY_PREFIX.as_bytes()) => {
                Self::Temporary
            }
            _ => Self::Other,
        }
    }
}

/// Hidden files and folders, and the lock files of office programs. The leftovers of other editors
/// and of downloads have extensions of their own.
pub fn is_passed_over(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

pub(super) fn is_txt(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

/// Every input that could have the folder and the stem of `path`. Trying these few is much cheaper
/// than listing a large folder.
pub fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> {
    ["in", "txt", "IN", "In", "iN", "TXT", "Txt", "tXt", "txT", "TXt", "TxT", "tXT"]
        .into_iter()
        .map(|extension| path.with_extension(extension))
}

/// Sorts paths as people count: 1, 2, 10. Being plain bytes, it orders any names totally.
pub fn natural_key(path: &Path) -> (Vec<u8>, PathBuf) {
    let bytes = path.as_os_str().as_encoded_bytes();
    let mut key = Vec::new();
    for run in bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run[0] {
            b'/' => key.push(0),
            b'0'..=b'9' => {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                key.extend([b'0', digits.len() as u8].iter().chain(digits));
            }
            byte => key.push(byte),
        }
    }
    (key, path.to_owned())
}

/// Creates the file for a report or a picture. A forgotten file name makes the flag take the next
/// argument, so nothing that belongs to a corpus is overwritten.
pub fn create_export(path: &Path) -> Result<File> {
    if Role::of(path) != Role::Other && path.is_file() {
        bail!(
            Finding::new(format!(
                "will not overwrite {}, which may belong to a corpus",
                shown(path)
            ))
            .with_hint("give the flag a file of its own, such as report.xml or maze.svg")
        );
    }
    File::create(path).with_context(|| unwritable(path))
}
