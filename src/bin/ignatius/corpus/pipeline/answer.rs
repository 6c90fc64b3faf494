//! The answer to one input, with the fingerprint of that input.

use crate::answers::answer_all;
use crate::console::diagnostic::Diagnostic;
use crate::console::quote::{pasteable, shown};
use crate::corpus::content;
use crate::corpus::layout::Case;
use crate::disk;
use crate::outcome::{Digest, Outcome};
use anyhow::{Result, bail};
use ignatius::{Maze, Solver};
use std::hash::Hasher;
use std::{fmt, io};
use twox_hash::XxHash3_64;

/// The limit on one file's answer.
const LARGEST_ANSWER: usize = 256 << 20;

pub struct Answer {
    pub text: String,
    pub digest: Digest,
}

pub struct Solved {
    /// It is `Skipped` for a note, whose answer is empty.
    pub outcome: Outcome,
    pub answer: Answer,
}

pub fn solve(case: &Case, jobs: usize) -> Result<Solved> {
    let mut text = Bounded(Vec::new());
    let mut fingerprinter = Fingerprinter(XxHash3_64::new());
    let input = content::open_input(case)?;
    let Ok(reading) =
        answer_all(input, &mut text, Solver::solve, jobs, |maze| fingerprinter.add(maze))
    else {
        let message = format!("the answer to {} passes the limit of 256 MiB", shown(&case.input));
        let hint = format!("stream it instead: ignatius solve {}", pasteable(&case.input));
        bail!(Diagnostic::new(message).with_hint(hint));
    };
    let outcome = content::outcome_of_reading(case, reading)?;
    let digest =
        Digest { fingerprint: fingerprinter.0.finish(), answer_hash: disk::content_hash(&text.0) };
    let answer = Answer { text: String::from_utf8(text.0)?, digest };
    Ok(Solved { outcome, answer })
}

struct Fingerprinter(XxHash3_64);

impl Fingerprinter {
    fn add(&mut self, maze: &Maze) {
        // Writing to a hasher cannot fail.
        let _ = fmt::write(self, format_args!("{maze}"));
    }
}

impl fmt::Write for Fingerprinter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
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
