//! Finding an input that a solution fails on, shrinking it, and adding it to the corpus.

use super::compile::CompileError;
use super::explain::failure::Failure;
use super::explain::found;
use super::explain::illustration::{illustration, quoted_input};
use super::limits::GivenLimits;
use super::report::wording;
use super::results::{Cost, TestResult, Verdict};
use super::run::driver;
use super::run::solution::Solution;
use super::submissions::project_of_file;
use crate::console::{self, Exit, Screen, pasteable};
use crate::sandbox::workspace::Workspace;
use anyhow::Result;
use ignatius::{Generator, Maze, counted};
use std::ffi::OsString;
use std::path::Path;

/// After so many failures that did not recur, the search ends with the first of them.
const MOST_UNCONFIRMED: usize = 3;

/// Tries the `command` if it has any word, and else the `file`.
pub fn stress(
    file: &Path,
    command: &[OsString],
    limits: GivenLimits,
    seed: u64,
    rounds: usize,
) -> Result<Exit> {
    let workspace = Workspace::new(limits.confines(command), |interrupt| interrupt.die())?;
    let mut solution =
        match Solution::new(file, command, &project_of_file(file), limits, &workspace) {
            Ok(solution) => solution,
            Err(error) if !error.is::<CompileError>() => return Err(error),
            Err(error) => {
                let grade = driver::grade_of_error(file, error);
                console::print(&wording::grade(&grade).stdout)?;
                return Ok(Exit::Failure);
            }
        };
    console::print(&solution.compiler_warnings)?;
    let exit = search(&mut solution, seed, rounds);
    solution.notes.iter().for_each(console::warning);
    exit
}

/// A failure that did not recur.
struct Unconfirmed {
    mazes: Vec<Maze>,
    result: TestResult,
}

fn search(solution: &mut Solution<'_>, seed: u64, rounds: usize) -> Result<Exit> {
    let mut generator = Generator::new(seed);
    let mut progress = Screen::new("rounds");
    let mut mazes_passed = 0;
    let mut most = Cost::default();
    let mut doubts = Vec::new();
    for round in 0..rounds {
        progress.show_progress(round, rounds);
        let mazes = generator.trial(round);
        let result = driver::run_mazes(solution, &mazes)?;
        if result.verdict == Verdict::Accepted {
            mazes_passed += mazes.len();
            most = most.max(result.cost.unwrap_or_default());
            continue;
        }
        if let Some(failure) = Failure::confirm(solution, &mazes, result.verdict)? {
            drop(progress);
            let verdict = result.verdict.label().words();
            console::note(format!("Round {} of seed {seed}: {verdict}.", round + 1));
            return shrink_and_save(solution, failure);
        }
        doubts.push(Unconfirmed { mazes, result });
        if doubts.len() == MOST_UNCONFIRMED {
            break;
        }
    }
    drop(progress);
    if let Some(doubt) = doubts.first() {
        console::print(&quoted_input(&doubt.mazes))?;
        return tell_unsaved(&doubt.result, wording::reason_for_doubt(doubt.result.verdict));
    }
    let rounds = counted(rounds, "round");
    let mazes = counted(mazes_passed, "maze");
    let cost = wording::cost(most).join(" and ");
    console::print(&format!("accepted: {rounds}, {mazes}, seed {seed}; at most {cost}\n"))?;
    console::note("Another --seed searches other mazes.");
    Ok(Exit::Success)
}

fn shrink_and_save(solution: &mut Solution<'_>, failure: Failure) -> Result<Exit> {
    let fails_on_everything = found::fails_on_everything(solution)?;
    let failure = failure.shrunk(solution, found::SHRINK_TIME)?;
    // The picture comes first, so that the maze is not lost if it cannot be saved.
    console::print(&illustration(&failure, console::size()))?;
    let mut result = failure.result.clone();
    if fails_on_everything {
        return tell_unsaved(&result, wording::FAILS_ON_EVERYTHING);
    }
    let saved = found::save(&failure.input_text(), result.verdict);
    if let Ok(case) = &saved {
        result.test.path = case.input.clone();
    }
    console::print(&wording::test(&result).stdout)?;
    let case = saved?;
    console::print(&format!(
        "Saved as {}; `ignatius grade` now tries it too.\n\
             To store its answer as a snapshot: {}\n",
        pasteable(&case.input),
        case.command("accept")
    ))?;
    Ok(Exit::Failure)
}

fn tell_unsaved(result: &TestResult, reason: &str) -> Result<Exit> {
    console::print(&wording::test(result).stdout)?;
    console::print(&format!("Nothing is saved, because {reason}.\n"))?;
    Ok(Exit::Failure)
}
