//! What became of a file, and what that means to each command.

use crate::console::{Label, Severity};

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
