//! Why an input is refused: the place, the cause and a hint at the remedy.

use super::problem::Problem;
use crate::text::printable;
use std::io;
use unicode_width::UnicodeWidthStr;

/// Why a [`Reader`](crate::Reader) gave no maze.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not in an accepted form.
    #[error(transparent)]
    Refused(Box<Refusal>),
}

/// A fault in an input. Its texts are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}, maze {maze}: {message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The line of the fault, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// The maze that it is in or follows, from 1.
    pub maze: usize,
    /// What is wrong.
    pub message: String,
    /// The likely cause, or what to do.
    pub hint: String,
    /// The line, clipped to the part around the fault.
    pub excerpt: String,
    /// The width in a terminal of the part of `excerpt` before the fault.
    pub caret: usize,
}

/// The characters of a line that an excerpt shows on each side of the fault.
const REACH: usize = 40;

/// A place in the input, kept for an error that is certain now or may become so.
#[derive(Clone)]
pub(super) struct Spot {
    pub line: usize,
    pub column: usize,
    /// The maze being read.
    pub maze: usize,
    /// The nearby bytes of the line.
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Spot {
    pub fn refuse(self, problem: Problem) -> InputError {
        // Whatever a binary file trips over first, that it is binary is the cause.
        let problem = if self.after.contains(&0) { Problem::Binary } else { problem };
        let before = characters(&self.before);
        let before = match before.len().checked_sub(REACH) {
            Some(hidden @ 1..) => format!("…{}", before[hidden..].concat()),
            _ => before.concat(),
        };
        let mut after = characters(&self.after);
        if after.len() > REACH {
            after.splice(REACH.., ["…".to_owned()]);
        }
        let (message, hint) = problem.explain();
        InputError::Refused(Box::new(Refusal {
            line: self.line,
            column: self.column,
            maze: if problem.follows_a_maze() { self.maze - 1 } else { self.maze },
            message,
            hint,
            caret: before.width(),
            excerpt: before + &after.concat(),
        }))
    }
}

/// Each character, or stray byte, as it is shown.
pub(super) fn characters(bytes: &[u8]) -> Vec<String> {
    let mut shown = Vec::new();
    for chunk in bytes.utf8_chunks() {
        shown.extend(chunk.valid().split_inclusive(|_| true).map(|one| printable(one.as_bytes())));
        shown.extend(chunk.invalid().chunks(1).map(printable));
    }
    shown
}
