//! Files that are no inputs, though whoever put them there probably hoped for an answer.

use crate::corpus::content::holds_mazes;
use crate::corpus::layout::{is_archive, is_leftover};
use ignatius::counted;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    Archive,
    /// It holds mazes, under a name that is not an input's.
    Misnamed,
}

impl Stray {
    /// What a file with no role is, if it deserves a warning.
    pub fn of(path: &Path) -> Option<Self> {
        if is_archive(path) {
            path.is_file().then_some(Self::Archive)
        } else {
            (!is_leftover(path) && holds_mazes(path)).then_some(Self::Misnamed)
        }
    }

    /// The warning for one such file, which also stands for so many `others`.
    pub fn warning(self, others: usize) -> String {
        let mut message = String::from(match self {
            Self::Archive => "this is an archive, and the inputs in it are not read: unpack it",
            Self::Misnamed => "this holds mazes, but only *.in and *.txt are inputs: rename it",
        });
        if others > 0 {
            message += &format!(", and {}", counted(others, "other such file"));
        }
        message
    }
}
