//! The one result type that every command on a corpus gives and every report format shows.

use crate::finding::Finding;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone)]
pub struct Outcome {
    pub path: PathBuf,
    pub status: Status,
    pub mazes: Option<usize>,
    pub finding: Option<Finding>,
    pub warnings: Vec<String>,
    /// A warning that a user's file was moved, which even a quiet report gives.
    pub alert: Option<String>,
    /// For `judge`: how long the solution ran, and how many mazes it was not given.
    pub time: Option<Duration>,
    pub left_out: Option<usize>,
}

impl Outcome {
    pub fn new(path: &Path, status: Status) -> Self {
        Self {
            path: path.to_owned(),
            status,
            mazes: None,
            finding: None,
            warnings: Vec::new(),
            alert: None,
            time: None,
            left_out: None,
        }
    }

    pub fn error(path: &Path, finding: impl Into<Finding>) -> Self {
        Self::new(path, Status::Error).with_finding(finding.into())
    }

    pub fn with_finding(self, finding: Finding) -> Self {
        Self { finding: Some(finding), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Ok,
    New,
    Changed,
    Disputed,
    Orphan,
    Skipped,
    Error,
    /// By `accept` as a snapshot, or by `judge` as right.
    Accepted,
    WrongAnswer,
    TimeLimit,
    OutputLimit,
    Crash,
}

impl Status {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::New => "new",
            Self::Changed => "changed",
            Self::Disputed => "disputed",
            Self::Orphan => "orphan",
            Self::Skipped => "skipped",
            Self::Error => "error",
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::OutputLimit => "output_limit",
            Self::Crash => "crash",
        }
    }

    pub fn words(self) -> String {
        self.name().replace('_', " ")
    }
}

/// What is being done with a corpus. The daemon's task is `Run`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Run,
    Verify,
    Accept,
    Judge,
}

impl Task {
    /// The statuses that it can give, in the order of its summary.
    pub fn statuses(self) -> &'static [Status] {
        use Status::*;
        match self {
            Self::Run | Self::Verify => &[Ok, New, Changed, Disputed, Orphan, Skipped, Error],
            Self::Accept => &[Accepted, Ok, New, Changed, Disputed, Orphan, Skipped, Error],
            Self::Judge => &[Accepted, WrongAnswer, TimeLimit, OutputLimit, Crash, Skipped, Error],
        }
    }

    pub fn exit(self, status: Status) -> Exit {
        match (status, self) {
            (Status::Ok | Status::Skipped | Status::Accepted, _)
            | (Status::New, Self::Run)
            | (Status::Orphan, Self::Run | Self::Accept) => Exit::Success,
            (Status::Error, _) => Exit::Trouble,
            _ => Exit::Failure,
        }
    }
}

/// The greatest that occurs is the program's exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A comparison failed.
    Failure = 1,
    /// Bad input, bad usage or an I/O error.
    Trouble = 2,
}
