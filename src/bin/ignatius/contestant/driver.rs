//! Running a solution on inputs, for `judge`, `grade` and `stress` alike.

use super::input::Input;
use super::language::CompileError;
use super::solution::Solution;
use super::verdict::outcome_of;
use crate::outcome::{Outcome, Status};
use crate::sys::Usage;
use anyhow::Result;
use std::path::Path;

const TRAILING_SPACE: &str =
    "it prints spaces at the ends of lines; we forgive that, but HDU calls it a presentation error";

/// The outcome of a solution that did not build, or could not be judged.
pub fn outcome_of_error(path: &Path, error: anyhow::Error) -> Outcome {
    match error.downcast() {
        Ok(CompileError(diagnostic)) => {
            Outcome { diagnostic: Some(diagnostic), ..Outcome::new(path, Status::CompileError) }
        }
        Err(error) => Outcome::error(path, error),
    }
}

/// The outcome on one input. An error means that the solution cannot be run at all.
pub fn judge(solution: &mut Solution<'_>, input: &Input) -> Result<Outcome> {
    let run = solution.run(input, solution.limits)?;
    if run.has_trailing_space {
        solution.note(TRAILING_SPACE);
    }
    Ok(outcome_of(&run, solution, input))
}

/// The outcome of the solution as a whole, which is that of the first input that it fails on.
pub fn grade(solution: &mut Solution<'_>, inputs: &[Input]) -> Result<Outcome> {
    let mut outcome = Outcome::new(&solution.name, Status::Accepted);
    let mut most = Usage::default();
    for input in inputs {
        let test = judge(solution, input)?;
        most = most.max(test.usage.unwrap_or_default());
        if test.status != Status::Accepted {
            outcome.status = test.status;
            outcome.diagnostic = test.diagnostic;
            outcome.case = Some(test.path);
            outcome.is_builtin_case = input.is_builtin;
            break;
        }
    }
    outcome.usage = Some(most);
    outcome.warnings = solution.notes.clone();
    Ok(outcome)
}
