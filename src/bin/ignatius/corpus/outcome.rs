//! What became of one file of a corpus, and what that means to each command.

use crate::console::{Diagnostic, FileError, Label, Severity};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What we say in place of a command that would have to write.
pub const READ_ONLY: &str = "this folder is read-only, so make any change in a copy of it";

/// The result for one file, as a report tells it.
#[derive(Clone, Default)]
pub struct Outcome {
    pub path: PathBuf,
    pub status: Status,
    pub mazes: Option<usize>,
    pub diagnostic: Option<Diagnostic>,
    /// A snapshot with no fingerprint cannot tell this.
    pub cause: Option<Cause>,
    /// The warnings about the form of the input, such as a title line.
    pub warnings: Vec<String>,
    /// Warnings that even a quiet report gives, such as that a regression was accepted.
    pub alerts: Vec<String>,
    /// This is `None` unless the input was solved.
    pub hashes: Option<Hashes>,
    /// The expected answers that were checked and are right.
    pub agrees_with: Vec<PathBuf>,
    /// For a new input: the one orphan that holds this very answer.
    pub renamed_from: Option<PathBuf>,
    /// Whether it is a new input in a folder that has no snapshots.
    pub is_plain: bool,
    /// The folder of its snapshot, unless that is beside `cases` or was given.
    pub chosen_place: Option<PathBuf>,
    /// Whether its `.out` was written just now.
    pub has_new_out: bool,
    /// How long it took to solve and compare.
    pub time: Duration,
}

impl Outcome {
    pub fn new(path: &Path, status: Status) -> Self {
        Self { path: path.to_owned(), status, ..Self::default() }
    }

    pub fn error(path: &Path, diagnostic: impl Into<Diagnostic>) -> Self {
        Self { diagnostic: Some(diagnostic.into()), ..Self::new(path, Status::Error) }
    }

    pub fn is_regression(&self) -> bool {
        self.cause == Some(Cause::AnswerChanged)
    }

    /// Makes it an error. The first error is the cause, so a later one is only a warning.
    pub fn fail(&mut self, error: impl Into<Diagnostic>) {
        let diagnostic = error.into();
        if self.status == Status::Error {
            self.warnings.push(diagnostic.message);
        } else {
            self.status = Status::Error;
            self.diagnostic = Some(diagnostic);
            self.cause = None;
        }
    }
}

impl From<FileError> for Outcome {
    fn from(error: FileError) -> Self {
        Self::error(&error.path, error.diagnostic)
    }
}

/// Why an answer differs from its snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    InputEdited,
    /// The input is the same, so this is a regression.
    AnswerChanged,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::InputEdited => "input_edited",
            Self::AnswerChanged => "answer_changed",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::InputEdited => "the input was edited",
            Self::AnswerChanged => "same input, another answer",
        }
    }
}

/// The hashes of an input's mazes and of its answer, which tell one solved input from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hashes {
    pub fingerprint: u64,
    /// The hash of the answer, as the ledger holds it.
    pub answer_hash: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Status {
    /// Its answer is now stored as its snapshot.
    Accepted,
    #[default]
    Ok,
    New,
    Changed,
    Disputed,
    Orphan,
    Skipped,
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Ok => "ok",
            Self::New => "new",
            Self::Changed => "changed",
            Self::Disputed => "disputed",
            Self::Orphan => "orphan",
            Self::Skipped => "skipped",
            Self::Error => "error",
        }
    }
}

/// What a command does with a corpus. The daemon's task is `Run`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Run,
    Verify,
    Accept,
    Review,
    Prune,
}

impl Task {
    /// Whether its pipeline may write. `review` first only compares, and stores as `accept` does.
    pub fn writes(self) -> bool {
        matches!(self, Self::Run | Self::Accept)
    }

    /// The statuses that it can give, in the order of its summary.
    pub fn statuses(self) -> &'static [Status] {
        use Status::*;
        match self {
            Self::Run | Self::Verify => &[Ok, New, Changed, Disputed, Orphan, Skipped, Error],
            Self::Accept | Self::Review => {
                &[Accepted, Ok, New, Changed, Disputed, Orphan, Skipped, Error]
            }
            Self::Prune => &[Orphan, Error],
        }
    }

    pub fn label(self, status: Status) -> Label {
        let severity = match status {
            Status::Ok | Status::Accepted => Severity::Fine,
            Status::Skipped => Severity::Skipped,
            Status::New if self == Self::Run => Severity::Notice,
            Status::Orphan if !matches!(self, Self::Verify | Self::Review) => Severity::Notice,
            Status::Error => Severity::Error,
            _ => Severity::Failure,
        };
        Label { name: status.name(), severity }
    }
}
