//! `judge`: somebody's solution on each input of a corpus. It writes nothing there.

use super::run::no_inputs;
use crate::contestant::{Contestant, stop_on_signals};
use crate::corpus::content::read_case;
use crate::corpus::find::{Entry, Found, Survey, walk};
use crate::corpus::layout::{CASES, Case, Role, Root};
use crate::diagnostic::Diagnostic;
use crate::disk::Stamp;
use crate::flags::ReportFlags;
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::{Report, console};
use anyhow::Result;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Args {
    /// Folders or input files
    #[arg(value_name = "PATH", default_value = CASES)]
    paths: Vec<PathBuf>,
    /// Also give it the mazes that the judge never would
    #[arg(long)]
    all: bool,
    /// Judge again whenever an input changes, or a file that COMMAND names
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    contestant: Contestant,
    #[command(flatten)]
    report: ReportFlags,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

const WAITING: &str = "Waiting for a change to the cases or the solution; Ctrl-C stops.";

pub fn main(args: &Args) -> Result<Exit> {
    let roots = Root::all(&args.paths, None)?;
    if !args.watch {
        stop_on_signals(|interrupt| interrupt.exit())?;
        return pass(args, &roots)?.finish();
    }
    stop_on_signals(|_| std::process::exit(0))?;
    let mut judged = stamps(args, &roots);
    let mut report = pass(args, &roots)?;
    if report.has_only(&[Status::Skipped, Status::Error]) {
        return report.finish();
    }
    report.ready(WAITING);
    report.finish()?;
    loop {
        judged = await_change(&judged, || stamps(args, &roots));
        // From now on no verdict ends it: a build that failed leaves no program, until the next.
        pass(args, &roots)?.finish()?;
        console::note(WAITING);
    }
}

fn pass(args: &Args, roots: &[Root]) -> Result<Report> {
    let mut report = Report::new(Task::Judge, &args.report, args.junit.as_deref())?;
    let survey = Survey::of(roots, Task::Judge);
    let mut any_left_out = false;
    for (done, entry) in survey.entries.iter().enumerate() {
        report.progress(done, survey.entries.len());
        let outcome = match entry {
            Entry::Case(case) => match judge(case, args) {
                Ok(outcome) => outcome,
                Err(error) => {
                    report.outcome(&Outcome::error(&case.input, error));
                    break;
                }
            },
            Entry::Known(outcome) => outcome.clone(),
        };
        any_left_out |= outcome.left_out.is_some();
        report.outcome(&outcome);
    }
    survey.warn_of_strays(|path, message| report.warning(path, message));
    if report.has_only(&[Status::Skipped]) {
        let none_legal = Diagnostic::new("no maze was judged, as none is judge-legal")
            .with_hint("--all gives the solution every maze");
        report.outcome(&Outcome::error(
            &args.paths[0],
            if any_left_out { none_legal } else { no_inputs(&args.paths) },
        ));
    }
    report.summary();
    Ok(report)
}

/// An error is returned only if the solution cannot be run at all.
fn judge(case: &Case, args: &Args) -> Result<Outcome> {
    let (mut mazes, mut numbers, mut count) = (Vec::new(), Vec::new(), 0);
    let contents = read_case(case, |maze, _| {
        count += 1;
        if args.all || maze.is_judge_legal() {
            mazes.push(maze.clone());
            numbers.push(count);
        }
        Ok(())
    });
    let mut outcome = match contents {
        Ok(outcome) if outcome.status == Status::Skipped => return Ok(outcome),
        Ok(_) => Outcome::new(&case.input, Status::Skipped),
        Err(error) => return Ok(Outcome::error(&case.input, error)),
    };
    (outcome.mazes, outcome.left_out) = (Some(mazes.len()), Some(count - mazes.len()));
    if !mazes.is_empty() {
        let verdict = args.contestant.judge(&mazes, |index| numbers[index])?;
        outcome.status = verdict.status;
        outcome.usage =
            Some(crate::outcome::Usage { wall_time: verdict.time, ..Default::default() });
        outcome.diagnostic = verdict.diagnostic.map(|diagnostic| match diagnostic.maze {
            Some(maze) => {
                diagnostic.with_hint(format!("to see a fastest route: {}", case.show_command(maze)))
            }
            None => diagnostic,
        });
    }
    Ok(outcome)
}

type Sighting = Vec<(PathBuf, Stamp)>;

/// The files that a pass depends on. They may lie anywhere, and compilers replace them, so they are
/// polled.
fn stamps(args: &Args, roots: &[Root]) -> Sighting {
    let found = roots.iter().flat_map(|root| walk(root.path()));
    let inputs = found.filter_map(|found| match found {
        Found::File(path) if Role::of(&path) == Role::Input => Some(path),
        _ => None,
    });
    let named = args.contestant.command.iter().map(PathBuf::from).chain(args.paths.iter().cloned());
    let stamp =
        |path: PathBuf| Stamp::of(&path).filter(|it| it.is_file()).map(|stamp| (path, stamp));
    inputs.chain(named).filter_map(stamp).collect()
}

/// Waits until the files differ from `judged` and have stopped changing.
fn await_change(judged: &Sighting, look: impl Fn() -> Sighting) -> Sighting {
    let (mut last, mut pause) = (judged.clone(), Duration::ZERO);
    loop {
        std::thread::sleep(pause.max(Duration::from_millis(100)));
        let began = Instant::now();
        let now = look();
        if now == last && now != *judged {
            return now;
        }
        // A large corpus is looked at less often, to stay near idle.
        (last, pause) = (now, 50 * began.elapsed());
    }
}
