//! What a report tells, in a form that every format can show.

use crate::outcome::{Outcome, Status};
use std::path::Path;

pub enum Event<'a> {
    Outcome(&'a Outcome),
    Warning {
        path: &'a Path,
        message: &'a str,
    },
    Removed(&'a Path),
    Summary(&'a Summary),
    /// The first pass is done. The text is for people.
    Ready(&'a str),
    /// Advice for people, which JSON leaves out.
    Note(&'a str),
}

pub struct Summary {
    pub counts: Vec<Count>,
    pub regressions: usize,
    /// The `ok` files that were not listed, and agree with an expected answer.
    pub agreeing: usize,
    /// For `prune` and `review`: the files that were deleted.
    pub removed: Option<usize>,
    /// For `judge`: the mazes that were not judge-legal.
    pub left_out: Option<usize>,
}

pub struct Count {
    pub status: Status,
    pub files: usize,
}
