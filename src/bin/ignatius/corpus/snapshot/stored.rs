//! Answers as insta snapshots.
//!
//! insta reads and compares them, and its word is final. Three things are left to us. It has no
//! public writer. It takes a broken header for an empty snapshot, and can panic on one, so the
//! header is looked at first. And it holds five copies of what it reads, so a very large snapshot
//! is compared as a stream, by the same rules.

use crate::console::{Diagnostic, shown, unreadable};
use crate::corpus::Cause;
use crate::corpus::answer::Answer;
use crate::corpus::find::git_traces::is_conflict_marker;
use crate::corpus::layout::header;
use crate::disk::{self, Lock, Staged};
use crate::sys::memory::ensure_room;
use anyhow::{Context, Result, bail, ensure};
use insta::TextSnapshotKind;
use insta::internals::TextSnapshotContents;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

/// The largest answer still fits if each of its lines has gained a CR.
const LARGEST_SNAPSHOT: u64 = 288 << 20;

const LARGEST_FOR_INSTA: usize = 8 << 20;
const LONGEST_HEADER: u64 = 1024;

/// What is stored under the name of a snapshot or of a pending snapshot.
pub enum Stored {
    Answer(Body),
    /// The text says how.
    Damaged(&'static str),
    /// It is the snapshot of some other test.
    Foreign,
}

impl Stored {
    /// Gives `None` if the file is absent.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let Some(file) = disk::open_if_present(path)? else { return Ok(None) };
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
        Self::classify(path, file, size as usize).map(Some).with_context(|| unreadable(path))
    }

    fn classify(path: &Path, file: File, size: usize) -> io::Result<Self> {
        const BAD_HEADER: &str = "its header is not that of a text snapshot";
        let mut source = BufReader::with_capacity(256, &file);
        if let Some(how) = other_form(source.fill_buf()?) {
            return Ok(Self::Damaged(how));
        }
        let Some(header) = read_header(&mut source)? else {
            return Ok(Self::Damaged("it does not begin with a whole header"));
        };
        if header.lines().any(is_conflict_marker) {
            return Ok(Self::Damaged("its header holds the markers of a merge conflict"));
        }
        // insta can panic on the header of a binary snapshot. YAML's escapes could hide that word,
        // and its aliases could fill the memory.
        let is_safe = !header.contains(['\\', '*']);
        if header.contains("snapshot_kind") && (header.contains("binary") || !is_safe) {
            return Ok(Self::Damaged(BAD_HEADER));
        }
        if !header::is_our_header(&header) {
            let is_refused = is_safe && size <= LARGEST_FOR_INSTA && read_by_insta(path)?.is_none();
            return Ok(if is_refused { Self::Damaged(BAD_HEADER) } else { Self::Foreign });
        }
        if !is_safe {
            return Ok(Self::Damaged(BAD_HEADER));
        }
        let start = source.stream_position()?;
        if is_blank(&mut source)? {
            return Ok(Self::Damaged("it holds no answer"));
        }
        Ok(Self::Answer(Body {
            path: path.to_owned(),
            file,
            size,
            start,
            header_lines: header.lines().count(),
            fingerprint: fingerprint_in(&header),
        }))
    }
}

/// Gives `None` if insta refuses what the file holds. An error is the system's, and says nothing
/// against the snapshot.
fn read_by_insta(path: &Path) -> io::Result<Option<insta::Snapshot>> {
    match insta::Snapshot::from_file(path) {
        Ok(snapshot) => Ok(Some(snapshot)),
        Err(error) => match error.downcast::<io::Error>() {
            Ok(error) if error.raw_os_error().is_some() => Err(*error),
            _ => Ok(None),
        },
    }
}

/// What an editor has done to a snapshot that begins with these bytes, so that insta cannot read
/// it.
fn other_form(start: &[u8]) -> Option<&'static str> {
    match start {
        [0xEF, 0xBB, 0xBF, ..] => {
            Some("it was saved with a byte order mark, as \"UTF-8 with BOM\"")
        }
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'-', 0, ..] | [0, b'-', ..] => {
            Some("it was saved as UTF-16, and not as UTF-8")
        }
        [b'-', b'-', b'-', b'\r', b'a'..=b'z', ..] => {
            Some("it was saved with CR alone as its line end")
        }
        _ => None,
    }
}

fn fingerprint_in(header: &str) -> Option<u64> {
    let fields = header::header_fields(header);
    let description = fields.iter().find(|field| field.name == "description")?;
    u64::from_str_radix(description.value.strip_prefix("input ")?, 16).ok()
}

/// The lines from the opening `---` to the closing one, or `None` if one of those is missing.
fn read_header(source: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut source = source.take(LONGEST_HEADER);
    let mut header = String::new();
    loop {
        let mut bytes = Vec::new();
        source.read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes);
        let is_first = header.is_empty();
        let is_rule = line.trim_end() == "---";
        if !line.ends_with('\n') || (is_first && !is_rule) {
            return Ok(None);
        }
        header += &line;
        if is_rule && !is_first {
            return Ok(Some(header));
        }
    }
}

fn is_blank(source: &mut impl BufRead) -> io::Result<bool> {
    for byte in source.bytes() {
        if !byte?.is_ascii_whitespace() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The answer in a snapshot of ours.
pub struct Body {
    path: PathBuf,
    file: File,
    pub size: usize,
    /// Where the header ends.
    start: u64,
    header_lines: usize,
    /// The fingerprint that the input had when it was accepted. Format 1 has none.
    pub fingerprint: Option<u64>,
}

impl Body {
    /// Whether `assert_snapshot!` would pass with this answer.
    pub fn matches(&self, answer: &str) -> Result<bool> {
        let size = self.size.max(answer.len());
        if size <= LARGEST_FOR_INSTA && ensure_room(8 * size).is_ok() {
            self.matches_by_insta(answer)
        } else {
            self.matches_as_stream(answer)
        }
    }

    /// Why its answer would differ from this one, if it has a fingerprint to tell.
    pub fn cause_of_change(&self, answer: &Answer) -> Option<Cause> {
        let is_same_input = self.fingerprint? == answer.hashes.fingerprint;
        Some(if is_same_input { Cause::AnswerChanged } else { Cause::InputEdited })
    }

    fn matches_by_insta(&self, answer: &str) -> Result<bool> {
        let snapshot = read_by_insta(&self.path).with_context(|| unreadable(&self.path))?;
        let Some(stored) = snapshot.as_ref().and_then(insta::Snapshot::as_text) else {
            bail!(damaged(&self.path, "insta cannot read it", "ignatius accept"));
        };
        let answer =
            TextSnapshotContents::new(answer.trim_end().to_owned(), TextSnapshotKind::File);
        // The first test is only quicker. The others are insta's `==`, less a notice that it
        // prints.
        Ok(stored.matches_fully(&answer)
            || stored.matches_latest(&answer)
            || stored.matches_legacy(&answer))
    }

    fn matches_as_stream(&self, answer: &str) -> Result<bool> {
        let has_same_bytes = disk::has_same_bytes(self.reader()?, answer.as_bytes());
        if has_same_bytes.with_context(|| unreadable(&self.path))? {
            return Ok(true);
        }
        self.equals(answer.as_bytes())
    }

    /// Whether `source` gives exactly the bytes of its answer.
    fn equals(&self, mut source: impl BufRead) -> Result<bool> {
        let mut answers = self.answers()?;
        while let Some(answer) = answers.next()? {
            let part = source.by_ref().take(answer.len() as u64);
            if !disk::has_same_bytes(part, answer.as_bytes())? {
                return Ok(false);
            }
        }
        Ok(source.read(&mut [0])? == 0)
    }

    /// The `content_hash` of its answer.
    pub fn hash(&self) -> Result<u64> {
        let mut answers = self.answers()?;
        let mut hasher = XxHash3_64::new();
        while let Some(answer) = answers.next()? {
            hasher.write(answer.as_bytes());
        }
        Ok(hasher.finish())
    }

    pub fn answers(&self) -> Result<Answers<'_>> {
        // One answer may be the whole file, in a string that has just doubled.
        ensure_room(2 * self.size).with_context(|| unreadable(&self.path))?;
        let mut answers =
            Answers { path: &self.path, source: self.reader()?, line: self.header_lines + 1 };
        answers.skip_preamble().with_context(|| unreadable(&self.path))?;
        Ok(answers)
    }

    fn reader(&self) -> Result<BufReader<&File>> {
        (&self.file).seek(SeekFrom::Start(self.start)).with_context(|| unreadable(&self.path))?;
        Ok(BufReader::new(&self.file))
    }
}

/// The answers to the mazes of a snapshot, one at a time, and without what insta forgives.
pub struct Answers<'a> {
    path: &'a Path,
    source: BufReader<&'a File>,
    /// The line of the file at which the next answer begins.
    pub line: usize,
}

impl Answers<'_> {
    /// insta forgives empty lines at the start, and then one line of `---`.
    fn skip_preamble(&mut self) -> io::Result<()> {
        while let &[byte @ (b'\r' | b'\n'), ..] = self.source.fill_buf()? {
            self.line += usize::from(byte == b'\n');
            self.source.consume(1);
        }
        let mut line = Vec::new();
        self.source.by_ref().take(5).read_until(b'\n', &mut line)?;
        if line == b"---\n" || line == b"---\r\n" {
            self.line += 1;
        } else {
            self.source.seek_relative(-(line.len() as i64))?;
        }
        Ok(())
    }

    /// The next answer, with LF after every line.
    pub fn next(&mut self) -> Result<Option<String>> {
        let mut text = String::new();
        while !text.ends_with("FINISH\n") {
            if self.read_line(&mut text)? == 0 {
                text.truncate(text.trim_end().len());
                return Ok(if text.is_empty() { None } else { Some(text + "\n") });
            }
            // insta turns CRLF into LF once as it reads, and once more as it compares.
            for _ in 0..2 {
                if text.ends_with("\r\n") {
                    text.remove(text.len() - 2);
                }
            }
        }
        Ok(Some(text))
    }

    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        self.line += 1;
        match self.source.read_line(text) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                bail!(damaged(self.path, "it is not UTF-8", "ignatius accept"))
            }
            read => read.with_context(|| unreadable(self.path)),
        }
    }
}

/// The error for a damaged snapshot. `accept` is the command that would store it again.
pub fn damaged(path: &Path, how: &str, accept: &str) -> Diagnostic {
    Diagnostic::new(format!("the snapshot {} is damaged: {how}", shown(path)))
        .with_command(format!("restore it, or delete it and accept again: {accept}"))
}

/// The header that `assert_snapshot!` in `tests/corpus.rs` writes before an answer.
pub fn header(answer: &Answer) -> String {
    let source = header::SNAPSHOT_SOURCE;
    let fingerprint = answer.hashes.fingerprint;
    format!("---\nsource: {source}\ndescription: input {fingerprint:016x}\n---\n")
}

pub fn stage(lock: &Lock, path: &Path, answer: &Answer) -> Result<Staged> {
    lock.stage_through_links(path, &[header(answer).as_bytes(), answer.text.as_bytes()])
}

/// Whether `file` holds exactly the answer that is in `snapshot`.
pub fn holds_answer_of_snapshot(file: &Path, snapshot: &Path) -> Result<bool> {
    let Some(Stored::Answer(body)) = Stored::open(snapshot)? else { return Ok(false) };
    let Some(file) = disk::open_if_present(file)? else { return Ok(false) };
    body.equals(BufReader::new(file))
}

#[cfg(test)]
mod tests;
