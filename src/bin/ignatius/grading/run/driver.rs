//! Running a solution on inputs, for `grade` and `stress` alike.

use super::diagnosis::{result_of, verdict_of};
use super::solution::Solution;
use crate::grading::compile::CompileError;
use crate::grading::results::{Grade, TestResult, Verdict};
use crate::grading::suite::input::TestInput;
use crate::sandbox::launcher::{OutputFault, OutputFaultKind, Run};
use anyhow::Result;
use ignatius::Maze;
use std::path::Path;

/// After so many time-outs in a row we stop, or one solution would hold up a whole class.
const MOST_TIME_OUTS: usize = 3;

const TRAILING_SPACE: &str =
    "it prints spaces at the ends of lines; we forgive that, but HDU calls it a presentation error";

const LARGE_STACK: &str = "its recursion overflows the 1 MiB of stack that Java has by default, \
    and passes only with our -Xss64m; HDU may not give it that much";

/// The grade of a solution that did not build, or could not be judged.
pub fn grade_of_error(path: &Path, error: anyhow::Error) -> Grade {
    match error.downcast() {
        Ok(CompileError { diagnostic, lacks_main }) => {
            Grade { lacks_main, ..Grade::new(path, Verdict::CompileError, Some(diagnostic)) }
        }
        Err(error) => Grade::new(path, Verdict::Error, Some(error.into())),
    }
}

/// The result on one input. An error means that the solution cannot be run at all.
pub fn run_test(solution: &mut Solution<'_>, input: &TestInput) -> Result<TestResult> {
    let run = run_with_enough_stack(solution, input)?;
    if run.output.has_trailing_space {
        solution.note(TRAILING_SPACE);
    }
    let result = result_of(&run, solution, input);
    // A runtime that cannot start looks like a solution that fails before it answers.
    let is_no_answer =
        |fault: &OutputFault| fault.line == 1 && fault.kind != OutputFaultKind::Route;
    let has_failed_at_once = run.output.fault.as_ref().is_some_and(is_no_answer);
    if has_failed_at_once && matches!(result.verdict, Verdict::Crash | Verdict::WrongAnswer) {
        solution.check_tools()?;
    }
    Ok(result)
}

pub fn run_mazes(solution: &mut Solution<'_>, mazes: &[Maze]) -> Result<TestResult> {
    let input = TestInput::of(mazes, solution.workspace)?;
    run_test(solution, &input)
}

/// Java is first given the stack that it probably has on HDU, so that we can warn if it needs more.
fn run_with_enough_stack(solution: &mut Solution<'_>, input: &TestInput) -> Result<Run> {
    if !solution.is_java() || solution.needs_large_stack {
        return solution.run(input, solution.limits);
    }
    let plain = solution.run_with_plain_stack(input)?;
    // An overflow in another thread, or one that is caught, shows only as a wrong answer.
    if !matches!(verdict_of(&plain, solution), Verdict::Crash | Verdict::WrongAnswer) {
        return Ok(plain);
    }
    let run = solution.run(input, solution.limits)?;
    if verdict_of(&run, solution) == Verdict::Accepted {
        solution.needs_large_stack = true;
        solution.note(LARGE_STACK);
    }
    Ok(run)
}

/// Runs a solution on more `inputs`, and adds to its `grade`. It stops at a failure, unless it is
/// to run `all_tests` and list the result on each.
pub fn run_tests(
    solution: &mut Solution<'_>,
    inputs: &[TestInput],
    all_tests: bool,
    grade: &mut Grade,
) -> Result<()> {
    for input in inputs {
        let time_outs = grade.tests.iter().rev().take_while(|it| it.verdict == Verdict::TimeLimit);
        if time_outs.count() == MOST_TIME_OUTS || (!all_tests && grade.failed_test.is_some()) {
            break;
        }
        let test = run_test(solution, input)?;
        grade.cost = Some(grade.cost.unwrap_or_default().max(test.cost.unwrap_or_default()));
        grade.passed += usize::from(test.verdict == Verdict::Accepted);
        if test.verdict.is_failure() && grade.failed_test.is_none() {
            grade.verdict = test.verdict;
            grade.diagnostic = test.diagnostic.clone();
            grade.failed_test = Some(input.name.clone());
        }
        if all_tests {
            grade.tests.push(test);
        }
    }
    grade.notes = solution.notes.clone();
    Ok(())
}
