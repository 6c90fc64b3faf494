//! A place in the input, and the refusal that shows it with an excerpt of its line.

use super::error::{InputError, Refusal};
use super::problem::Problem;
use super::words::is_conflict_marker;
use crate::text::printable_characters;
use unicode_width::UnicodeWidthStr;

/// An excerpt shows this many characters on each side of the fault.
const REACH: usize = 40;

/// A place in the input. It is kept for an error that is certain now, or that may become so.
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
        // These two break many rules, but the useful thing to say is the cause.
        let problem = if self.after.contains(&0) {
            Problem::Binary
        } else if self.column == 1 && is_conflict_marker(&self.after, b"<|=>") {
            Problem::MergeConflict
        } else {
            problem
        };
        let mut before = printable_characters(&self.before);
        if before.len() > REACH {
            before.drain(..before.len() - REACH);
            before.insert(0, "…".to_owned());
        }
        let mut after = printable_characters(&self.after);
        if after.len() > REACH {
            after.truncate(REACH);
            after.push("…".to_owned());
        }
        let before = before.concat();
        InputError::Refused(Box::new(Refusal {
            line: self.line,
            column: self.column,
            maze: if problem.follows_a_maze() { self.maze - 1 } else { self.maze },
            message: problem.message(),
            hint: problem.hint(),
            caret: before.width(),
            excerpt: before + &after.concat(),
        }))
    }
}
