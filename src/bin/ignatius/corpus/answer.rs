//! The answer to one input, with the fingerprint of that input.

use super::Hashes;
use super::find::content;
use super::layout::Case;
use crate::answers::{Reading, answer_all};
use crate::console::{Diagnostic, pasteable, shown};
use crate::disk;
use anyhow::{Result, bail};
use ignatius::{Maze, Solver};
use std::fmt::Write;
use std::hash::Hasher;
use std::io;
use twox_hash::XxHash3_64;

/// The limit on one file's answer.
const LARGEST_ANSWER: usize = 256 << 20;

/// Our answer to all the mazes of one input.
pub struct Answer {
    pub text: String,
    pub hashes: Hashes,
    pub reading: Reading,
}

/// Solves every maze of a case. Gives `None` for a note, which is a `.txt` with no maze in it.
pub fn solve(case: &Case, jobs: usize) -> Result<Option<Answer>> {
    let mut text = Bounded(Vec::new());
    let mut fingerprint = Fingerprint::default();
    let add_to_fingerprint = |maze: &Maze| fingerprint.add(maze);
    let input = content::open_input(case)?;
    let Ok(reading) = answer_all(input, &mut text, Solver::solve, jobs, add_to_fingerprint) else {
        let message = format!("the answer to {} passes the limit of 256 MiB", shown(&case.input));
        let hint = format!("stream it instead: ignatius solve {}", pasteable(&case.input));
        bail!(Diagnostic::new(message).with_hint(hint));
    };
    let Some(reading) = content::whole_reading(case, reading)? else { return Ok(None) };
    let hashes =
        Hashes { fingerprint: fingerprint.value(), answer_hash: disk::content_hash(&text.0) };
    Ok(Some(Answer { text: String::from_utf8(text.0)?, hashes, reading }))
}

/// A buffer that refuses to grow past the limit on an answer.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = LARGEST_ANSWER - self.0.len();
        self.0.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The XXH3 hash of mazes in clean form. Snapshots store it, so it must never change.
#[derive(Default)]
pub struct Fingerprint {
    hasher: XxHash3_64,
    clean_form: String,
}

impl Fingerprint {
    pub fn add(&mut self, maze: &Maze) {
        self.clean_form.clear();
        // Writing to a string cannot fail.
        let _ = write!(self.clean_form, "{maze}");
        self.hasher.write(self.clean_form.as_bytes());
    }

    pub fn value(&self) -> u64 {
        self.hasher.finish()
    }
}
