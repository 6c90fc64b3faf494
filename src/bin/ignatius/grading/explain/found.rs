//! Adding an input that a solution fails on to the corpus.

use crate::corpus::layout::{Case, Root, default_cases};
use crate::corpus::start::{add_input, create_folder};
use crate::grading::results::Verdict;
use crate::grading::run::driver::run_mazes;
use crate::grading::run::solution::Solution;
use anyhow::Result;
use std::time::Duration;

/// An input that will be kept is worth this much shrinking.
pub const SHRINK_TIME: Duration = Duration::from_secs(15);

/// An input proves nothing about a command that cannot answer any.
pub fn fails_on_everything(solution: &mut Solution<'_>) -> Result<bool> {
    for simplest in ["2 2\n..\n..\n", "2 2\n.X\nX.\n"] {
        if run_mazes(solution, &[simplest.parse()?])?.verdict == Verdict::Accepted {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn save(input: &str, verdict: Verdict) -> Result<Case> {
    let root = Root::new(&default_cases(), None);
    create_folder(root.path())?;
    let verdict = verdict.label().name.replace('_', "-");
    let path = |number| root.path().join("found").join(format!("{verdict}-{number}.in"));
    add_input(&root, (1..).map(path), input.as_bytes())
}
