//! `run`, `verify` and `accept`: finding the cases, putting each through the pipeline, and
//! reporting.

use super::find::Survey;
use super::layout::Scope;
use super::pipeline::Pipeline;
use super::report::Report;
use super::{Outcome, Task};
use crate::disk::finish_writes_on_interrupt;
use anyhow::Result;

/// Does the work of `run` or of `verify`.
pub fn run_all(scope: &Scope, task: Task, jobs: usize, report: &mut Report) -> Result<()> {
    let survey = Survey::of(&scope.roots, task);
    process(&survey, task, jobs, report)?;
    if !report.has_no_input(scope.names_a_snapshot()) {
        return Ok(());
    }
    if survey.listed_files == scope.roots.len() {
        report.printer.warning(
            scope.first(),
            "no input was named, so none was solved; to check them all: ignatius verify",
        );
    } else {
        // A CI job must not pass on a wrong path.
        report.outcome(&Outcome::error(scope.first(), scope.no_inputs()));
    }
    Ok(())
}

/// Does the work of `accept`.
pub fn accept_all(scope: &Scope, jobs: usize, report: &mut Report) -> Result<()> {
    let survey = Survey::of(&scope.roots, Task::Accept);
    if survey.entries.is_empty() {
        report.printer.alert(scope.first(), &scope.no_inputs().message);
    }
    process(&survey, Task::Accept, jobs, report)
}

fn process(survey: &Survey, task: Task, jobs: usize, report: &mut Report) -> Result<()> {
    if task.writes() {
        finish_writes_on_interrupt()?;
        survey.remove_stale_files();
    }
    let mut done = 0;
    Pipeline::new(task, jobs).process_all(&survey.entries, |outcomes| {
        outcomes.iter().for_each(|outcome| report.outcome(outcome));
        done += outcomes.len();
        report.printer.progress(done, survey.entries.len());
    })?;
    if task.writes() {
        survey.warn_of_strays(|path, message| report.printer.warning(path, message));
    } else {
        survey.warn_of_strays(|path, message| report.passed_over(path, message));
    }
    Ok(())
}
