//! Running a solution on inputs, for `judge`, `grade` and `stress` alike.

use super::diagnosis::{outcome_of, status_of};
use super::input::Input;
use super::language::CompileError;
use super::launcher::{OutputFault, OutputFaultKind, Run};
use super::solution::Solution;
use crate::outcome::{Outcome, Status};
use crate::sys::Usage;
use anyhow::Result;
use std::path::Path;

/// After so many time-outs in a row we stop, or one solution would hold up a whole class.
const MOST_TIME_OUTS: usize = 3;

const TRAILING_SPACE: &str =
    "it prints spaces at the ends of lines; we forgive that, but HDU calls it a presentation error";

const LARGE_STACK: &str = "its recursion overflows the 1 MiB of stack that Java has by default, \
    and passes only with our -Xss64m; HDU may not give it that much";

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
    let run = run_with_enough_stack(solution, input)?;
    if run.has_trailing_space {
        solution.note(TRAILING_SPACE);
    }
    let outcome = outcome_of(&run, solution, input);
    // A runtime that cannot start looks like a solution that fails before it answers.
    let is_no_answer =
        |fault: &OutputFault| fault.line == 1 && fault.kind != OutputFaultKind::Route;
    let has_failed_at_once = run.fault.as_ref().is_some_and(is_no_answer);
    if has_failed_at_once && matches!(outcome.status, Status::Crash | Status::WrongAnswer) {
        solution.check_tools()?;
    }
    Ok(outcome)
}

/// Java is first given the stack that it probably has on HDU, so that we can warn if it needs more.
fn run_with_enough_stack(solution: &mut Solution<'_>, input: &Input) -> Result<Run> {
    let needs_more = solution.notes.iter().any(|note| note == LARGE_STACK);
    let plain = if needs_more { None } else { solution.run_with_plain_stack(input)? };
    let Some(plain) = plain else { return solution.run(input, solution.limits) };
    // An overflow in another thread, or one that is caught, shows only as a wrong answer.
    if !matches!(status_of(&plain, solution), Status::Crash | Status::WrongAnswer) {
        return Ok(plain);
    }
    let run = solution.run(input, solution.limits)?;
    if status_of(&run, solution) == Status::Accepted {
        solution.note(LARGE_STACK);
    }
    Ok(run)
}

/// The outcome of the solution as a whole, which is that of the first input that it fails on. With
/// `all_tests` it goes on after that, and lists the outcome on each input.
pub fn grade(solution: &mut Solution<'_>, inputs: &[Input], all_tests: bool) -> Result<Outcome> {
    let mut outcome = Outcome::new(&solution.name, Status::Accepted);
    let mut most = Usage::default();
    let mut time_outs = 0;
    for input in inputs {
        let test = judge(solution, input)?;
        most = most.max(test.usage.unwrap_or_default());
        time_outs = if test.status == Status::TimeLimit { time_outs + 1 } else { 0 };
        if test.status != Status::Accepted && outcome.status == Status::Accepted {
            outcome.status = test.status;
            outcome.diagnostic = test.diagnostic.clone();
            outcome.case = Some(input.name.clone());
            outcome.is_builtin_case = input.is_builtin;
        }
        if all_tests {
            outcome.tests.push(test);
        } else if outcome.status != Status::Accepted {
            break;
        }
        if time_outs == MOST_TIME_OUTS {
            break;
        }
    }
    outcome.usage = Some(most);
    outcome.warnings = solution.notes.clone();
    Ok(outcome)
}
