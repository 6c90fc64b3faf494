//! `judge`: a ready command on each input of a corpus. It writes nothing there.

use super::paths::Paths;
use super::rerun::{Changes, WAITING, inputs_under};
use crate::contestant::language::{Language, find_program};
use crate::contestant::suite::{Selection, select};
use crate::contestant::{LimitFlags, Solution, Workspace};
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::Case;
use crate::diagnostic::Diagnostic;
use crate::flags::ReportFlags;
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::{Report, console};
use crate::sys::process::is_executable;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Also give it the mazes that the judge never would
    #[arg(long)]
    all: bool,
    /// Judge again whenever an input changes, or a file that COMMAND names
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    report: ReportFlags,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Your solution and its arguments; it reads mazes on stdin. No shell is used
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn main(args: &Args) -> Result<Exit> {
    if args.watch {
        return watch(args);
    }
    let workspace = Workspace::new(|interrupt| interrupt.exit())?;
    let mut report = judge_all(args, &workspace)?;
    report.summary();
    report.finish()
}

fn watch(args: &Args) -> Result<Exit> {
    let workspace = Workspace::new(|_| std::process::exit(Exit::Success as i32))?;
    let mut changes = Changes::new(|| watched_files(args));
    let mut is_first_pass = true;
    loop {
        let mut report = judge_all(args, &workspace)?;
        changes.pass_ended(|path| may_be_output(path, &args.command));
        report.summary();
        // Only the first pass can end it. Later, a failed build leaves no program until the next.
        if is_first_pass && report.has_only(&[Status::Skipped, Status::Error]) {
            return report.finish();
        }
        if is_first_pass {
            warn_if_nothing_to_watch(&args.command, &mut report);
            report.ready(WAITING);
        }
        report.finish()?;
        if !is_first_pass {
            console::note(WAITING);
        }
        is_first_pass = false;
        changes.wait();
    }
}

fn watched_files(args: &Args) -> Vec<PathBuf> {
    let mut files: Vec<_> = args.command.iter().map(PathBuf::from).collect();
    files.extend(find_program(&args.command[0]));
    files.extend(args.paths.all().iter().flat_map(|path| inputs_under(path)));
    files
}

/// An argument such as `log.txt` may be a file that the solution writes. A source or a program is not.
fn may_be_output(path: &Path, command: &[OsString]) -> bool {
    let is_argument = command[1..].iter().any(|word| word == path);
    is_argument && Language::of(path).is_none() && !is_executable(path)
}

fn warn_if_nothing_to_watch(command: &[OsString], report: &mut Report) {
    let program = Path::new(&command[0]);
    let is_the_solution = command.len() == 1 || program.components().count() > 1;
    if !is_the_solution && !command.iter().any(|word| Path::new(word).is_file()) {
        let message = "the command names no file to watch, so a new build will not be noticed; \
            `ignatius grade --watch SOURCE` follows a source";
        report.alert(program, message);
    }
}

fn judge_all(args: &Args, workspace: &Workspace) -> Result<Report> {
    let mut report = Report::new(Task::Judge, &args.report, args.junit.as_deref())?;
    let solution = Solution::of_command(&args.command, args.limits);
    let selection = if args.all { Selection::All } else { Selection::JudgeLegal };
    let survey = Survey::of(&args.paths.roots(None)?, Task::Judge);
    let mut has_left_out = false;
    for (done, entry) in survey.entries.iter().enumerate() {
        report.progress(done, survey.entries.len());
        let judged = match entry {
            Entry::Case(case) => judge_one(case, &solution, selection, workspace),
            Entry::Known(outcome) => Ok(outcome.clone()),
        };
        match judged {
            Ok(outcome) => {
                has_left_out |= outcome.left_out.is_some();
                report.outcome(&outcome);
            }
            Err(error) => {
                report.outcome(&Outcome::error(entry.path(), error));
                break;
            }
        }
    }
    survey.warn_of_strays(|path, message| report.warning(path, message));
    if report.has_only(&[Status::Skipped]) {
        let diagnostic = if has_left_out {
            Diagnostic::new("no maze was judged, as none is judge-legal")
                .with_hint("--all gives the solution every maze")
        } else {
            args.paths.no_inputs()
        };
        report.outcome(&Outcome::error(&args.paths.first(), diagnostic));
    }
    Ok(report)
}

/// An error is returned only if the solution cannot be run at all.
fn judge_one(
    case: &Case,
    solution: &Solution,
    selection: Selection,
    workspace: &Workspace,
) -> Result<Outcome> {
    let mut outcome = Outcome::new(&case.input, Status::Skipped);
    let selected = match select(case, selection, workspace) {
        Ok(Some(selected)) => selected,
        Ok(None) => return Ok(outcome),
        Err(error) => return Ok(Outcome::error(&case.input, error)),
    };
    outcome.mazes = Some(selected.input.maze_count());
    outcome.left_out = Some(selected.left_out);
    if selected.input.maze_count() == 0 {
        return Ok(outcome);
    }
    let verdict = solution.judge(&selected.input)?;
    outcome.status = verdict.status;
    outcome.usage = Some(verdict.usage);
    outcome.diagnostic = verdict.diagnostic;
    if let Some(diagnostic) = &mut outcome.diagnostic
        && let Some(maze) = diagnostic.maze
    {
        diagnostic
            .hint
            .get_or_insert(format!("to see a fastest route: {}", case.show_command(maze)));
    }
    Ok(outcome)
}
