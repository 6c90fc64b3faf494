//! What became of a file, and the exit code that each command gives for that.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Ok,
    New,
    Changed,
    Disputed,
    Orphan,
    Skipped,
    Error,
    /// `accept` has stored the answer, or a solution was judged to be right.
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Crash,
    CompileError,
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
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::Crash => "crash",
            Self::CompileError => "compile_error",
        }
    }

    /// Its name for people.
    pub fn words(self) -> String {
        self.name().replace('_', " ")
    }
}

/// What a command does with its files. The daemon's task is `Run`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Run,
    Verify,
    Accept,
    Review,
    Prune,
    Judge,
    Grade,
}

impl Task {
    /// The name of its command.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Verify => "verify",
            Self::Accept => "accept",
            Self::Review => "review",
            Self::Prune => "prune",
            Self::Judge => "judge",
            Self::Grade => "grade",
        }
    }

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
            Self::Judge => {
                &[Accepted, WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, Crash, Skipped, Error]
            }
            Self::Grade => &[
                Accepted,
                WrongAnswer,
                TimeLimit,
                MemoryLimit,
                OutputLimit,
                Crash,
                CompileError,
                Skipped,
                Error,
            ],
        }
    }

    /// The exit code that one file with this status calls for.
    pub fn exit(self, status: Status) -> Exit {
        match status {
            Status::Ok | Status::Skipped | Status::Accepted => Exit::Success,
            Status::New if self == Self::Run => Exit::Success,
            Status::Orphan if matches!(self, Self::Run | Self::Accept | Self::Prune) => {
                Exit::Success
            }
            Status::Error => Exit::Trouble,
            _ => Exit::Failure,
        }
    }
}

/// The program's exit code is the greatest of these that occurs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A comparison failed.
    Failure = 1,
    /// Bad input, bad usage or an I/O error.
    Trouble = 2,
}
