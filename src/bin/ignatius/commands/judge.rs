//! `judge`: a ready command on each input of a corpus. It writes nothing there.

use super::flags::{LimitFlags, Paths};
use crate::console::diagnostic::Diagnostic;
use crate::corpus::layout::show_command;
use crate::grading::language::{Language, find_program};
use crate::grading::rerun::{self, Passes, inputs_under};
use crate::grading::suite::{Selection, Suite, Test};
use crate::grading::{Input, Solution, Workspace, driver};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::{Report, ReportFlags};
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
    if args.watch { rerun::watch(args) } else { rerun::run_once(args) }
}

impl Passes for Args {
    fn report(&self) -> Report {
        Report::new(Task::Judge, &self.report)
    }

    fn export(&self) -> Option<&Path> {
        self.junit.as_deref()
    }

    fn pass(&self, report: &mut Report, workspace: &Workspace) -> Result<()> {
        let selection = if self.all { Selection::All } else { Selection::JudgeLegal };
        let scope = self.paths.scope(None)?;
        let suite = Suite::load(&scope.roots, selection, workspace);
        let mut solution = Solution::of_command(&self.command, self.limits.given(), workspace);
        let mut has_left_out = false;
        for (done, test) in suite.tests.iter().enumerate() {
            report.progress(done, suite.tests.len());
            match test {
                Test::Unusable(outcome) => {
                    has_left_out |= outcome.left_out.is_some();
                    report.outcome(outcome);
                }
                Test::Ready(input) => match judge(&mut solution, input) {
                    Ok(outcome) => report.outcome(&outcome),
                    Err(error) => {
                        report.outcome(&Outcome::error(&input.name, error));
                        break;
                    }
                },
            }
        }
        solution.notes.iter().for_each(|note| report.warning(&solution.name, note));
        suite.strays.iter().for_each(|stray| report.warning(&stray.path, &stray.message));
        if report.has_only(&[Status::Skipped]) {
            let diagnostic = if has_left_out {
                Diagnostic::new("no maze was judged, as none is judge-legal")
                    .with_hint("--all gives the solution every maze")
            } else {
                scope.no_inputs()
            };
            report.outcome(&Outcome::error(scope.first(), diagnostic));
        }
        report.summary();
        if self.watch && !report.has_only(&[Status::Skipped, Status::Error]) {
            warn_if_nothing_to_watch(&self.command, report);
        }
        Ok(())
    }

    fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.command.iter().map(PathBuf::from).collect();
        files.extend(find_program(&self.command[0]));
        files.extend(
            self.paths
                .scope(None)
                .iter()
                .flat_map(|it| &it.paths)
                .flat_map(|path| inputs_under(path)),
        );
        files
    }

    /// An argument such as `log.txt` may be one. A source or a program is not.
    fn may_be_output(&self, path: &Path) -> bool {
        let is_argument = self.command[1..].iter().any(|word| word == path);
        is_argument && Language::of(path).is_none() && !is_executable(path)
    }
}

fn judge(solution: &mut Solution<'_>, input: &Input) -> Result<Outcome> {
    let mut outcome = driver::judge(solution, input)?;
    outcome.left_out = Some(input.left_out);
    // A fault with a column is in the wording, which no route helps to explain.
    if let Some(Diagnostic { maze: Some(maze), column: None, hint, .. }) = &mut outcome.diagnostic {
        let command = show_command(&input.name, *maze);
        hint.get_or_insert(format!("to see a fastest route: {command}"));
    }
    Ok(outcome)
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
