//! One line of a report, as far as it is known before any input is solved.

use crate::console::FileError;
use crate::corpus::layout::Case;
use crate::corpus::{Outcome, Status};
use std::path::{Path, PathBuf};

/// Something that a survey has found, and that gets a line in the report.
pub enum Entry {
    Case(Box<Case>),
    Orphan(PathBuf),
    Error(Box<FileError>),
}

impl Entry {
    pub fn is_orphan(&self) -> bool {
        matches!(self, Self::Orphan(_))
    }

    pub fn case(&self) -> Option<&Case> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Case(case) => &case.input,
            Self::Orphan(path) => path,
            Self::Error(error) => &error.path,
        }
    }

    /// The outcome of an orphan or an error. That of a case is known only once it is solved.
    pub fn known_outcome(&self) -> Option<Outcome> {
        match self {
            Self::Case(_) => None,
            Self::Orphan(path) => Some(Outcome::new(path, Status::Orphan)),
            Self::Error(error) => Some(FileError::clone(error).into()),
        }
    }
}
