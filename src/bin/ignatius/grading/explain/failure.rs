//! Making sure of a failure, and finding the smallest input that has it.

use crate::grading::results::{TestResult, Verdict};
use crate::grading::run::diagnosis::result_of;
use crate::grading::run::solution::Solution;
use crate::grading::suite::input::TestInput;
use crate::sandbox::launcher::{OutputFaultKind, Run};
use crate::sandbox::limits::Limits;
use anyhow::Result;
use ignatius::{Maze, shrink_while};
use std::time::{Duration, Instant};

/// An input on which a solution has failed twice in the same way.
pub struct Failure {
    pub mazes: Vec<Maze>,
    pub result: TestResult,
    pub has_shrunk: bool,
    pub run: Run,
}

impl Failure {
    /// Gives `None` if the solution does not fail with `verdict` again. A time-out must then be
    /// well over the limit, so that it will still be one on a faster day.
    pub fn confirm(
        solution: &Solution<'_>,
        mazes: &[Maze],
        verdict: Verdict,
    ) -> Result<Option<Self>> {
        let tried = Self::of_run(solution, mazes, limits_for_retry(solution, verdict))?;
        Ok((tried.result.verdict == verdict).then_some(tried))
    }

    fn of_run(solution: &Solution<'_>, mazes: &[Maze], limits: Limits) -> Result<Self> {
        let input = TestInput::of(mazes, solution.workspace)?;
        let run = solution.run(&input, limits)?;
        let result = result_of(&run, solution, &input);
        Ok(Self { mazes: mazes.to_vec(), result, has_shrunk: false, run })
    }

    /// Makes the input smaller for as long as the solution fails in the same way. No try begins
    /// after `budget`, but for one that confirms the result.
    pub fn shrunk(self, solution: &Solution<'_>, budget: Duration) -> Result<Self> {
        let deadline = Instant::now() + budget;
        let verdict = self.result.verdict;
        let mut limits = limits_for_retry(solution, verdict);
        // Shrinking would otherwise end just over the limit, where the verdict is a matter of luck.
        if verdict == Verdict::MemoryLimit {
            limits = limits.with_spare_memory();
        }
        let is_alike = |tried: Self| {
            tried.result.verdict == verdict && tried.is_misprint() == self.is_misprint()
        };
        let fails = |mazes: &[Maze]| Self::of_run(solution, mazes, limits).is_ok_and(is_alike);
        let mazes = shrink_while(self.mazes.clone(), fails, || Instant::now() < deadline);
        if mazes == self.mazes {
            return Ok(self);
        }
        // Shrinking tries hundreds of inputs, so one of them may have failed by chance.
        Ok(match Self::confirm(solution, &mazes, verdict)? {
            Some(smaller) => Self { has_shrunk: true, ..smaller },
            None => self,
        })
    }

    /// Whether the fault is in the wording, which no maze helps to explain.
    pub fn is_misprint(&self) -> bool {
        let kind = self.run.output.fault.as_ref().map(|fault| fault.kind);
        self.result.verdict == Verdict::WrongAnswer && kind == Some(OutputFaultKind::Wording)
    }

    pub fn input_text(&self) -> String {
        self.mazes.iter().map(Maze::to_string).collect()
    }
}

fn limits_for_retry(solution: &Solution<'_>, verdict: Verdict) -> Limits {
    if verdict == Verdict::TimeLimit { solution.limits.with_double_time() } else { solution.limits }
}
