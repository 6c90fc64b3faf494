//! Which edge cases a corpus has, and so which mistakes it would let through.

mod fill;
mod measure;
mod report;
mod search;
mod table;
mod trial;

use crate::console::{Diagnostic, Exit, ReportFlags, shown};
use crate::corpus::find::Survey;
use crate::corpus::layout::Scope;
use crate::corpus::report::Report;
use crate::corpus::{Outcome, Task};
use crate::disk::finish_writes_on_interrupt;
use anyhow::{Result, ensure};
use measure::measure;
use table::{EDGE_CASES, Predicate};

pub struct Settings {
    pub fills: bool,
    pub all_mazes: bool,
    pub jobs: usize,
    pub flags: ReportFlags,
}

pub fn run(scope: &Scope, settings: &Settings) -> Result<Exit> {
    let mut edge_cases = Vec::from_iter(EDGE_CASES);
    if !settings.all_mazes {
        edge_cases.retain(|edge_case| !matches!(edge_case.predicate, Predicate::OutsideJudge(_)));
    }
    // Bad inputs are told as `verify` tells them.
    let mut files = Report::new(Task::Verify, settings.flags);
    let mut survey = Survey::of_inputs(&scope.roots);
    let mut coverage = measure(&survey, &edge_cases, settings.jobs)?;
    let must_fill = settings.fills && !coverage.missing().is_empty() && scope.first().exists();
    if must_fill {
        let message =
            format!("--fill adds files to a folder, and {} is none", shown(scope.first()));
        ensure!(scope.first().is_dir(), Diagnostic::new(message).with_hint("name a folder first"));
        finish_writes_on_interrupt()?;
        for file in fill::choose(coverage.missing(), settings.all_mazes)? {
            report::added(&fill::add(file, &scope.roots[0])?, &mut files.printer);
        }
        survey = Survey::of_inputs(&scope.roots);
        coverage = measure(&survey, &edge_cases, settings.jobs)?;
    }
    for error in &coverage.errors {
        files.outcome(&error.clone().into());
    }
    if coverage.inputs == 0 && coverage.errors.is_empty() {
        files.outcome(&Outcome::error(scope.first(), scope.no_inputs()));
    }
    survey.warn_of_strays(|path, message| files.passed_over(path, message));
    if coverage.inputs == 0 {
        return files.finish();
    }
    report::print(&coverage, &mut files.printer);
    let is_complete = coverage.missing().is_empty();
    let arguments = &scope.arguments;
    if must_fill {
        files
            .printer
            .note(&format!("To look at the new files and accept them: ignatius review{arguments}"));
    } else if !is_complete && scope.is_writable() {
        let flag = if settings.all_mazes { " --all-mazes" } else { "" };
        files.printer.note(&format!(
            "To add inputs for what is missing: ignatius coverage{arguments}{flag} --fill"
        ));
    }
    Ok(files.finish()?.max(if is_complete { Exit::Success } else { Exit::Failure }))
}
