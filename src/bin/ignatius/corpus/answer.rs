//! The answer to one input, with the fingerprint of that input.

use super::Hashes;
use super::find::content;
use super::layout::Case;
use crate::answers::{Reading, answer_all};
use crate::console::{Diagnostic, shown};
use crate::disk;
use crate::sys::memory::ensure_room;
use anyhow::Result;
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
    let visit = |maze: &Maze| {
        content::ensure_room_for(maze)?;
        fingerprint.add(maze);
        Ok(())
    };
    let input = content::open_input(case)?;
    let reading = answer_all(input, &mut text, Solver::solve, jobs, visit).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::OutOfMemory => "does not fit in the memory that we may use",
            _ => "passes the limit of 256 MiB",
        };
        let message = format!("the answer to {} {cause}", shown(&case.input));
        Diagnostic::new(message).with_command(case.hint_to_solve())
    })?;
    let Some(reading) = content::whole_reading(case, reading)? else { return Ok(None) };
    let hashes =
        Hashes { fingerprint: fingerprint.value(), answer_hash: disk::content_hash(&text.0) };
    Ok(Some(Answer { text: String::from_utf8(text.0)?, hashes, reading }))
}

/// A buffer that refuses to grow past the limit on an answer, or past the memory that there is.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = LARGEST_ANSWER - self.0.len();
        let bytes = &bytes[..bytes.len().min(room)];
        if bytes.len() > self.0.capacity() - self.0.len() {
            // Growing by a quarter wastes less of a small address space than doubling would.
            let more = bytes.len().max(self.0.len() / 4);
            ensure_room(more)?;
            self.0.try_reserve_exact(more)?;
        }
        self.0.write(bytes)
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
