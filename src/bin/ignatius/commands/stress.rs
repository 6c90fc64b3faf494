//! `stress`: find an input that a solution fails on, shrink it, and add it to the corpus.

use super::grade::compiler_warnings;
use crate::contestant::coach::Failure;
use crate::contestant::{Input, LimitFlags, Prepared, Solution, Workspace};
use crate::corpus::layout::{CASES, Case, Listings, Root};
use crate::disk::{self, Staged};
use crate::outcome::{Exit, Outcome, Status, Task, Usage};
use crate::quote::pasteable;
use crate::report::{Human, Position, Progress, console};
use anyhow::Result;
use ignatius::{Generator, counted};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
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
    let Some(path) = &args.solution else {
        let solution = Solution::of_command(&args.command, args.limits);
        return Search { args, solution: &solution, workspace: &workspace, task: Task::Judge }
            .run();
    };
    match Solution::of_file(path, args.limits, 1, &workspace)? {
        Prepared::Ready(solution) => {
            solution.dialect_warning().into_iter().for_each(console::warning);
            console::verdict(&compiler_warnings(&solution))?;
            Search { args, solution: &solution, workspace: &workspace, task: Task::Grade }.run()
        }
        Prepared::CompileError(diagnostic) => {
            let outcome = Outcome {
                diagnostic: Some(diagnostic),
                ..Outcome::new(path, Status::CompileError)
            };
            console::verdict(&Human::new(Task::Grade).describe(&outcome))?;
            Ok(Exit::Failure)
        }
    }
}

struct Search<'a> {
    args: &'a Args,
    solution: &'a Solution,
    workspace: &'a Workspace,
    /// The command whose limits the solution is under.
    task: Task,
}

impl Search<'_> {
    fn run(&self) -> Result<Exit> {
        let seed = self.args.seed;
        let rounds = self.args.rounds.get();
        let mut generator = Generator::new(seed);
        let mut progress = Progress::new("rounds");
        let mut mazes_passed = 0;
        let mut most = Usage::default();
        let mut doubtful = Vec::new();
        for round in 0..rounds {
            progress.set(Position { done: round, total: rounds });
            let mazes = generator.trial(round);
            let verdict = self.solution.judge(&Input::of(&mazes, self.workspace)?)?;
            if verdict.status == Status::Accepted {
                mazes_passed += mazes.len();
                most = most.max(verdict.usage);
                continue;
            }
            let failure = Failure { mazes, verdict };
            if failure.recurs(self.solution, self.workspace)? {
                drop(progress);
                let status = failure.verdict.status.words();
                console::note(format!(
                    "Round {} of seed {seed}: {status}. Shrinking the input.",
                    round + 1
                ));
                return self.shrink_and_save(failure);
            }
            doubtful.push(failure);
            if doubtful.len() == MOST_DOUBTFUL {
                break;
            }
        }
        drop(progress);
        if let Some(failure) = doubtful.first() {
            return self.tell_unsaved(failure, reason_for_doubt(failure));
        }
        let rounds = counted(rounds, "round");
        let mazes = counted(mazes_passed, "maze");
        let usage = Human::new(self.task).usage(most).join(" and ");
        console::verdict(&format!("accepted: {rounds}, {mazes}, seed {seed}; at most {usage}\n"))?;
        Ok(Exit::Success)
    }

    fn shrink_and_save(&self, failure: Failure) -> Result<Exit> {
        let fails_on_everything = self.fails_on_everything()?;
        let failure = failure.shrunk(self.solution, self.workspace, SHRINK_TIME);
        if fails_on_everything {
            return self.tell_unsaved(&failure, "it fails even on the simplest mazes");
        }
        // Shrinking tries hundreds of inputs, so one of them may have failed by chance.
        if !failure.recurs(self.solution, self.workspace)? {
            return self.tell_unsaved(&failure, reason_for_doubt(&failure));
        }
        // The picture comes first, so that the maze is not lost if it cannot be saved.
        console::verdict(&failure.illustration(console::size().width))?;
        let saved = save(&failure.input_text(), failure.verdict.status);
        self.tell(&failure, saved.as_ref().map_or(Path::new("(not saved)"), |case| &case.input))?;
        let case = saved?;
        console::verdict(&format!(
            "Saved as {}; `ignatius grade` and `ignatius judge` now try it too.\n\
             To store its answer as a snapshot: {}\n",
            pasteable(&case.input),
            case.command("accept")
        ))?;
        Ok(Exit::Failure)
    }

    /// An input proves nothing about a command that cannot answer any.
    fn fails_on_everything(&self) -> Result<bool> {
        for simplest in ["2 2\n..\n..\n", "2 2\n.X\nX.\n"] {
            let input = Input::of(&[simplest.parse()?], self.workspace)?;
            if self.solution.judge(&input)?.status == Status::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn tell_unsaved(&self, failure: &Failure, reason: &str) -> Result<Exit> {
        console::verdict(&failure.illustration(console::size().width))?;
        self.tell(failure, Path::new("(not saved)"))?;
        console::verdict(&format!("Nothing is saved, because {reason}.\n"))?;
        Ok(Exit::Failure)
    }

    fn tell(&self, failure: &Failure, path: &Path) -> Result<()> {
        let mut outcome = Outcome::new(path, failure.verdict.status);
        outcome.mazes = Some(failure.mazes.len());
        outcome.usage = Some(failure.verdict.usage);
        outcome.diagnostic = failure.verdict.diagnostic.clone();
        console::verdict(&Human::new(self.task).describe(&outcome))
    }
}

fn reason_for_doubt(failure: &Failure) -> &'static str {
    if failure.verdict.status == Status::TimeLimit {
        "it ends within twice the time limit, and so might pass on another day"
    } else {
        "it did not fail in the same way on a second try"
    }
}

/// Takes the first name that no file of any case has, unless the same input is there already.
fn save(text: &str, status: Status) -> Result<Case> {
    let root = Root::new(Path::new(CASES), None);
    let mut listings = Listings::default();
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{}-{number}.in", status.name().replace('_', "-"));
        let case = Case::locate(&root.path().join("found").join(name), &root, &mut listings);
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
}
