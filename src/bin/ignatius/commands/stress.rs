//! `stress`: find an input that a solution fails on, shrink it, and add it to the corpus.

use super::flags::LimitFlags;
use crate::console;
use crate::console::quote::{pasteable, shown, unreadable};
use crate::corpus::layout::{Case, Listings, Root, default_cases};
use crate::disk::{self, Staged};
use crate::grading::failure::{Failure, reason_for_doubt};
use crate::grading::illustration::{illustration, quoted_input};
use crate::grading::language::CompileError;
use crate::grading::{Input, Solution, Workspace, driver};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::{Human, Position, Progress, compiler_warnings};
use crate::sys::Usage;
use anyhow::{Context, Result, bail};
use ignatius::{Generator, Maze, counted};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

const SHRINK_TIME: Duration = Duration::from_secs(15);

/// After so many failures that did not recur, the search ends with the first of them.
const MOST_DOUBTFUL: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A source or an executable, to be built and limited as by `grade`
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Picks the inputs; the same seed gives the same ones
    #[arg(long, default_value = "1")]
    seed: u64,
    /// How many inputs to try, of one to four mazes each
    #[arg(long, value_name = "N", default_value = "200")]
    rounds: NonZeroUsize,
    #[command(flatten)]
    limits: LimitFlags,
    /// Or a ready command and its arguments; it reads mazes on stdin. No shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn main(args: &Args) -> Result<Exit> {
    let workspace = Workspace::new(|interrupt| interrupt.exit())?;
    let human = Human::new(if args.solution.is_some() { Task::Grade } else { Task::Judge });
    let solution = match &args.solution {
        None => Solution::of_command(&args.command, args.limits.given(), &workspace),
        Some(path) => match Solution::of_file(path, args.limits.given(), &workspace) {
            Ok(solution) => solution,
            Err(error) if !error.is::<CompileError>() => return Err(error),
            Err(error) => {
                console::print(&human.describe(&driver::outcome_of_error(path, error)))?;
                return Ok(Exit::Failure);
            }
        },
    };
    console::print(&compiler_warnings(solution.compiler_warnings()))?;
    let mut search = Search { args, solution, workspace: &workspace, human };
    let exit = search.run();
    search.solution.notes.iter().for_each(console::warning);
    exit
}

struct Search<'a> {
    args: &'a Args,
    solution: Solution<'a>,
    workspace: &'a Workspace,
    human: Human,
}

/// A failure that did not recur.
struct Doubt {
    mazes: Vec<Maze>,
    outcome: Outcome,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Exit> {
        let seed = self.args.seed;
        let rounds = self.args.rounds.get();
        let mut generator = Generator::new(seed);
        let mut progress = Progress::new("rounds");
        let mut mazes_passed = 0;
        let mut most = Usage::default();
        let mut doubts = Vec::new();
        for round in 0..rounds {
            progress.set(Position { done: round, total: rounds });
            let mazes = generator.trial(round);
            let outcome = self.judge(&mazes)?;
            if outcome.status == Status::Accepted {
                mazes_passed += mazes.len();
                most = most.max(outcome.usage.unwrap_or_default());
                continue;
            }
            if let Some(failure) = Failure::confirm(&self.solution, &mazes, outcome.status)? {
                drop(progress);
                let status = outcome.status.words();
                console::note(format!("Round {} of seed {seed}: {status}.", round + 1));
                return self.shrink_and_save(failure);
            }
            doubts.push(Doubt { mazes, outcome });
            if doubts.len() == MOST_DOUBTFUL {
                break;
            }
        }
        drop(progress);
        if let Some(doubt) = doubts.first() {
            console::print(&quoted_input(&doubt.mazes))?;
            return self.tell_unsaved(&doubt.outcome, reason_for_doubt(doubt.outcome.status));
        }
        let rounds = counted(rounds, "round");
        let mazes = counted(mazes_passed, "maze");
        let usage = self.human.usage(most).join(" and ");
        console::print(&format!("accepted: {rounds}, {mazes}, seed {seed}; at most {usage}\n"))?;
        Ok(Exit::Success)
    }

    fn judge(&mut self, mazes: &[Maze]) -> Result<Outcome> {
        driver::judge(&mut self.solution, &Input::of(mazes, self.workspace)?)
    }

    fn shrink_and_save(&mut self, failure: Failure) -> Result<Exit> {
        let fails_on_everything = self.fails_on_everything()?;
        let failure = failure.shrunk(&self.solution, SHRINK_TIME)?;
        // The picture comes first, so that the maze is not lost if it cannot be saved.
        let size = console::size();
        console::print(&illustration(&failure, size.width, size.height))?;
        let text = failure.input_text();
        let mut outcome = failure.outcome;
        if fails_on_everything {
            return self.tell_unsaved(&outcome, "it fails even on the simplest mazes");
        }
        let saved = save(&text, outcome.status);
        if let Ok(case) = &saved {
            outcome.path = case.input.clone();
        }
        console::print(&self.human.describe(&outcome))?;
        let case = saved?;
        console::print(&format!(
            "Saved as {}; `ignatius grade` and `ignatius judge` now try it too.\n\
             To store its answer as a snapshot: {}\n",
            pasteable(&case.input),
            case.command("accept")
        ))?;
        Ok(Exit::Failure)
    }

    /// An input proves nothing about a command that cannot answer any.
    fn fails_on_everything(&mut self) -> Result<bool> {
        for simplest in ["2 2\n..\n..\n", "2 2\n.X\nX.\n"] {
            if self.judge(&[simplest.parse()?])?.status == Status::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn tell_unsaved(&self, outcome: &Outcome, reason: &str) -> Result<Exit> {
        console::print(&self.human.describe(outcome))?;
        console::print(&format!("Nothing is saved, because {reason}.\n"))?;
        Ok(Exit::Failure)
    }
}

/// Takes the first name that no file of any case has, unless the same input is there already.
fn save(text: &str, status: Status) -> Result<Case> {
    const MOST_NAMES: usize = 10_000;
    let root = Root::new(&default_cases(), None);
    let folder = root.path().join("found");
    if !disk::is_absent(&folder) {
        folder.read_dir().with_context(|| unreadable(&folder))?;
    }
    let mut listings = Listings::default();
    for number in 1..=MOST_NAMES {
        let name = format!("{}-{number}.in", status.name().replace('_', "-"));
        let case = Case::locate(&folder.join(name), &root, &mut listings);
        if disk::holds_exactly(&case.input, text.as_bytes()).unwrap_or(false) {
            return Ok(case);
        }
        let own_files = [&case.input, &case.out(), &case.snapshot, &case.pending()];
        let is_free = !own_files.iter().any(|path| path.symlink_metadata().is_ok())
            && case.expected.is_empty()
            && case.shares_out.is_empty();
        if is_free && Staged::through_links(&case.input, &[text.as_bytes()])?.commit_new()? {
            return Ok(case);
        }
    }
    bail!("there is no free name in {}", shown(&folder))
}
