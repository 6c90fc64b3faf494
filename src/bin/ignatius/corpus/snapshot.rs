//! Answers as insta snapshots. insta reads them, but has no public writer, and takes a file with a
//! broken header for an empty snapshot; so the header is written and checked here.

use super::read::read_start;
use super::staging::Staged;
use crate::finding::Finding;
use crate::wording::shown;
use anyhow::Result;
use std::path::Path;

/// Byte for byte what `assert_snapshot!` in `tests/corpus.rs` writes.
const HEADER: &str = "---\nsource: tests/corpus.rs\n---\n";

pub(super) enum Stored {
    Absent,
    Damaged,
    /// As insta compares it, with LF line ends; and then one final newline, as an answer has.
    Answer(String),
}

impl Stored {
    pub fn load(path: &Path) -> Result<Self> {
        let Some(head) = head(path)? else { return Ok(Self::Absent) };
        let has_header = head.starts_with("---\nsource: ") && head.contains("\n---\n");
        let snapshot = has_header.then(|| insta::Snapshot::from_file(path).ok()).flatten();
        let text = snapshot.and_then(|snapshot| snapshot.as_text().map(ToString::to_string));
        Ok(text.filter(|text| !text.is_empty()).map_or(Self::Damaged, |it| Self::Answer(it + "\n")))
    }

    pub fn answer(&self) -> Option<&str> {
        match self {
            Self::Answer(answer) => Some(answer),
            _ => None,
        }
    }
}

pub(super) fn damaged(path: &Path, accept: &str) -> Finding {
    Finding::new(format!("the snapshot {} is damaged", shown(path)))
        .with_hint(format!("restore it, or delete it and accept again: {accept}"))
}

/// Whether it is a snapshot of a corpus, and not of some other test that shares its folder.
pub(super) fn is_ours(path: &Path) -> Result<bool> {
    let opening = HEADER.trim_end_matches("---\n");
    Ok(head(path)?.is_some_and(|head| head.starts_with(opening)))
}

pub(super) fn stage(path: &Path, answer: &str) -> Result<Staged> {
    Staged::with_folder(path, &[HEADER, answer])
}

fn head(path: &Path) -> Result<Option<String>> {
    Ok(read_start(path, 1024)?.map(|head| String::from_utf8_lossy(&head).replace("\r\n", "\n")))
}
