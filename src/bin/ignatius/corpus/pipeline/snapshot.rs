//! Answers as insta snapshots.
//!
//! insta has no public writer, takes a file with a broken header for an empty snapshot, and holds
//! several copies of what it reads. So snapshots are written and compared here, by its rules: CRLF
//! equals LF, and white space at the very end does not count.

use crate::diagnostic::Diagnostic;
use crate::disk::{self, Staged, ownership, unreadable};
use crate::quote::shown;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The limit on one file's answer.
pub const LARGEST_ANSWER: usize = 256 << 20;

/// The largest answer still fits if each of its lines has gained a CR.
const LARGEST_SNAPSHOT: u64 = 288 << 20;

const LONGEST_HEADER: u64 = 1024;
const HEADER_END: &str = "---\n";

/// What is stored under the name of a snapshot or of a pending snapshot.
pub enum Stored {
    Absent,
    Answer(Body),
    Damaged,
    /// It is the snapshot of some other test.
    Foreign,
}

impl Stored {
    pub fn open(path: &Path) -> Result<Self> {
        let Some(file) = disk::open_if_present(path)? else { return Ok(Self::Absent) };
        let size = file.metadata().with_context(|| unreadable(path))?.len();
        ensure!(
            size <= LARGEST_SNAPSHOT,
            Diagnostic::new(format!(
                "the snapshot {} is too large: it has {} MiB, and an answer has at most 256 MiB",
                shown(path),
                size >> 20
            ))
            .with_hint("restore it, or delete it and accept again")
        );
        Self::classify(path, file).with_context(|| unreadable(path))
    }

    fn classify(path: &Path, file: File) -> io::Result<Self> {
        let mut source = BufReader::new(&file);
        let header = read_header(&mut source)?;
        let is_whole = header.starts_with("---\nsource: ") && header.ends_with("\n---\n");
        if !is_whole || !is_sound(&header, path) {
            return Ok(Self::Damaged);
        }
        if !ownership::is_our_header(&header) {
            return Ok(Self::Foreign);
        }
        let start = source.stream_position()?;
        if is_blank(&mut source)? {
            return Ok(Self::Damaged);
        }
        Ok(Self::Answer(Body { path: path.to_owned(), file, start }))
    }
}

/// Reads up to the line that ends the header, and gives the text with LF line ends.
fn read_header(source: &mut impl BufRead) -> io::Result<String> {
    let mut source = source.take(LONGEST_HEADER);
    let mut header = Vec::new();
    while !header.ends_with(b"\n---\n") && !header.ends_with(b"\n---\r\n") {
        if source.read_until(b'\n', &mut header)? == 0 {
            break;
        }
    }
    Ok(String::from_utf8_lossy(&header).replace("\r\n", "\n"))
}

/// Whether a header is that of a text snapshot. insta judges every header but the one we write.
fn is_sound(header: &str, path: &Path) -> bool {
    if header.strip_prefix(ownership::SNAPSHOT_OPENING) == Some(HEADER_END) {
        return true;
    }
    // insta can panic on the header of a binary snapshot.
    if header.lines().any(|line| line.contains("snapshot_kind") && line.contains("binary")) {
        return false;
    }
    // YAML's escapes could hide those words, and its aliases could fill the memory. Another test's
    // snapshot may need these characters, but it is refused in any case.
    if header.contains(['\\', '*']) {
        return !ownership::is_our_header(header);
    }
    insta::Snapshot::from_file(path).is_ok_and(|snapshot| snapshot.as_text().is_some())
}

fn is_blank(source: &mut impl BufRead) -> io::Result<bool> {
    for byte in source.bytes() {
        if !byte?.is_ascii_whitespace() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The answer in a snapshot. It is read from the file each time, and never held whole.
pub struct Body {
    path: PathBuf,
    file: File,
    start: u64,
}

impl Body {
    /// Whether it holds exactly `answer`.
    pub fn equals(&self, answer: &str) -> Result<bool> {
        let has_same_bytes =
            disk::has_same_bytes(BufReader::new(self.rewound()?), answer.as_bytes());
        if has_same_bytes.with_context(|| unreadable(&self.path))? {
            return Ok(true);
        }
        self.equals_source(answer.as_bytes())
    }

    /// Whether `source` gives exactly the bytes of its answer.
    pub fn equals_source(&self, mut source: impl BufRead) -> Result<bool> {
        let mut answers = self.answers()?;
        while let Some(answer) = answers.next()? {
            let part = source.by_ref().take(answer.len() as u64);
            if !disk::has_same_bytes(part, answer.as_bytes())? {
                return Ok(false);
            }
        }
        Ok(source.read(&mut [0])? == 0)
    }

    pub fn answers(&self) -> Result<Answers<'_>> {
        Ok(Answers { path: &self.path, source: BufReader::new(self.rewound()?) })
    }

    fn rewound(&self) -> Result<&File> {
        (&self.file).seek(SeekFrom::Start(self.start)).with_context(|| unreadable(&self.path))?;
        Ok(&self.file)
    }
}

/// The answers to the mazes of a snapshot, one at a time.
pub struct Answers<'a> {
    path: &'a Path,
    source: BufReader<&'a File>,
}

impl Answers<'_> {
    /// The next answer, with LF after every line.
    pub fn next(&mut self) -> Result<Option<String>> {
        let mut text = Vec::new();
        while !text.ends_with(b"FINISH\n") {
            let len =
                self.source.read_until(b'\n', &mut text).with_context(|| unreadable(self.path))?;
            if len == 0 {
                text.truncate(text.trim_ascii_end().len());
                if text.is_empty() {
                    return Ok(None);
                }
                text.push(b'\n');
                break;
            }
            if text.ends_with(b"\r\n") {
                text.remove(text.len() - 2);
            }
        }
        let not_text = |_| damaged(self.path, "ignatius accept");
        Ok(Some(String::from_utf8(text).map_err(not_text)?))
    }
}

/// The error for a damaged snapshot. `accept` is the command that would store it again.
pub fn damaged(path: &Path, accept: &str) -> Diagnostic {
    Diagnostic::new(format!("the snapshot {} is damaged", shown(path)))
        .with_hint(format!("restore it, or delete it and accept again: {accept}"))
}

/// Stages a snapshot. Its bytes are those that `assert_snapshot!` in `tests/corpus.rs` writes.
pub fn stage(path: &Path, answer: &str) -> Result<Staged> {
    let header = [ownership::SNAPSHOT_OPENING, HEADER_END].concat();
    Staged::through_links(path, &[header.as_bytes(), answer.as_bytes()])
}

/// Whether `file` holds exactly the answer that is in `snapshot`.
pub fn holds_answer_of_snapshot(file: &Path, snapshot: &Path) -> bool {
    let Ok(Stored::Answer(body)) = Stored::open(snapshot) else { return false };
    let Ok(Some(file)) = disk::open_if_present(file) else { return false };
    body.equals_source(BufReader::new(file)).unwrap_or(false)
}
