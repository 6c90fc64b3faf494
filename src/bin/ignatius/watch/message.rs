//! All that other threads can tell the daemon's thread.

use super::schedule::Hint;
use crate::corpus::pipeline::Stamps;
use crate::disk::Save;
use crate::outcome::Outcome;
use std::path::PathBuf;

pub enum Message {
    Changed(PathBuf, Change),
    /// The system's queue of events overflowed, or a watched folder went away.
    EventsLost,
    WatchFailed(notify::Error),
    Done(Box<Done>),
    Stop,
}

/// What happened to a file or a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Created,
    /// It was written to, and may still be open.
    Written,
    /// It was closed after writing.
    Closed,
    MovedIn,
    /// Only its times or permissions changed.
    Touched,
    Removed,
}

/// The end of one job.
pub struct Done {
    pub input: PathBuf,
    pub hint: Hint,
    /// This is `None` if the job must be done again, because the case changed meanwhile.
    pub result: Option<Landed>,
}

pub struct Landed {
    pub outcome: Outcome,
    /// The stamps that the outcome is true of.
    pub stamps: Stamps,
    /// The `.out` as the job left it.
    pub out: Option<Save>,
    pub awaits_writer: bool,
}
