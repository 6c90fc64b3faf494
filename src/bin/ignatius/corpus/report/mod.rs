//! The report of a command on a corpus.

mod advice;
pub mod formats;
mod written;

pub use formats::heading;

use super::layout::Scope;
use super::outcome::{Outcome, Status, Task};
use crate::console::{
    self, Diagnostic, Exit, Junit, Label, Printer, ReportFlags, Severity, Tally, shown,
};
use crate::disk::export::{Export, ExportKind};
use advice::Advice;
use anyhow::Result;
use ignatius::counted;
use std::collections::BTreeMap;
use std::path::Path;
use written::Written;

pub const ANSWERED: Label = Label { name: "answered", severity: Severity::Fine };

pub struct Report {
    pub printer: Printer,
    task: Task,
    tally: Tally,
    regressions: usize,
    removed: usize,
    /// The `ok` files that were only counted, and agree with an expected answer.
    agreeing: usize,
    /// Whether `ok` files are only counted, as they are on a terminal.
    hides_ok: bool,
    written: Written,
    advice: Advice,
    junit: Junit,
    junit_file: Option<Export>,
}

impl Report {
    pub fn new(task: Task, flags: ReportFlags) -> Self {
        let printer = Printer::new(flags, "files");
        Self {
            hides_ok: !printer.is_json() && !flags.verbose && console::is_terminal(),
            printer,
            task,
            tally: Tally::default(),
            regressions: 0,
            removed: 0,
            agreeing: 0,
            written: Written::default(),
            advice: Advice::default(),
            junit: Junit::of_command(if task == Task::Verify { "verify" } else { "run" }),
            junit_file: None,
        }
    }

    /// Takes the file of `--junit`, if it can be written.
    pub fn export_to(&mut self, path: &Path) -> Result<()> {
        self.junit_file = Some(Export::prepare(path, ExportKind::JUNIT)?);
        Ok(())
    }

    /// Adds a file to the summary, and does not show it.
    pub fn count(&mut self, status: Status) {
        self.tally.add(self.task.label(status));
    }

    pub fn outcome(&mut self, outcome: &Outcome) {
        let mut label = self.task.label(outcome.status);
        if self.junit_file.is_some() {
            formats::add_to_junit(outcome, label, &mut self.junit);
        }
        // Somebody who runs a plain folder only wants its answers, and nothing waits for them.
        let is_plain = self.task == Task::Run && outcome.is_plain;
        if is_plain && outcome.status == Status::New && !self.printer.is_json() {
            label = ANSWERED;
        }
        self.tally.add(label);
        if outcome.status == Status::Changed && outcome.is_regression() {
            self.regressions += 1;
        }
        if outcome.has_new_out && self.task == Task::Run {
            self.written.add(&outcome.path.with_extension("out"));
        }
        let printer = &mut self.printer;
        if !is_plain {
            self.advice.add(outcome, printer.shows(label));
        }
        let is_ok = outcome.status == Status::Ok;
        // After the first pass, a daemon tells only of files that were just changed.
        if is_ok && self.hides_ok && !printer.is_ready {
            self.agreeing += usize::from(!outcome.agrees_with.is_empty());
        } else if printer.shows(label) {
            printer.tell(|| formats::human(outcome, label), formats::json(outcome));
        }
        // A person has seen the warnings about a file that is `ok`, when it was new.
        if !is_ok || printer.is_json() || printer.flags.verbose {
            outcome.warnings.iter().for_each(|warning| printer.warning(&outcome.path, warning));
        }
        outcome.alerts.iter().for_each(|alert| printer.alert(&outcome.path, alert));
    }

    /// Names something that was not checked, even in a quiet report and in JUnit.
    pub fn passed_over(&mut self, path: &Path, message: &str) {
        self.printer.alert(path, message);
        let label = self.task.label(Status::Skipped);
        self.junit.add(shown(path), path, label, Some(&Diagnostic::new(message)));
    }

    /// A file that we have deleted. For the daemon, an input that somebody else has.
    pub fn removed(&mut self, path: &Path) {
        self.removed += 1;
        self.printer.removed(path);
    }

    /// Whether there was no input at all, not even a bad one.
    pub fn has_no_input(&self, counts_orphans: bool) -> bool {
        let count = |status| self.tally.of(self.task.label(status));
        let orphans = if counts_orphans { 0 } else { count(Status::Orphan) };
        self.tally.total() == count(Status::Skipped) + orphans
    }

    /// Prints the counts so far, and what to do next.
    pub fn summary(&mut self, scope: &Scope) {
        let labels: Vec<_> = self.task.statuses().iter().map(|&it| self.task.label(it)).collect();
        let mut other = BTreeMap::new();
        if self.task == Task::Prune {
            other.insert("removed", self.removed);
        }
        self.printer.summary(self.summary_line(), self.tally.json(&labels, other));
        for note in self.advice.notes(self.task, scope) {
            self.printer.note(&note);
        }
        let is_for_a_person = !self.printer.is_json() && !self.printer.flags.quiet;
        let may_have_written = self.task.writes() || self.task == Task::Review;
        if is_for_a_person
            && may_have_written
            && let Some(note) = advice::about_git(scope)
        {
            self.printer.note(&note);
        }
    }

    fn summary_line(&self) -> String {
        let mut parts = Vec::new();
        if self.removed > 0 {
            parts.push(format!("{} removed", self.removed));
        }
        parts.extend(self.tally.in_words(ANSWERED));
        for &status in self.task.statuses() {
            let Some(mut part) = self.tally.in_words(self.task.label(status)) else { continue };
            if status == Status::Changed && self.regressions > 0 {
                part += &format!(" ({})", counted(self.regressions, "regression"));
            }
            parts.push(part);
        }
        if parts.is_empty() {
            return if self.task == Task::Prune { "Nothing to prune." } else { "0 files" }.into();
        }
        let files = counted(self.removed + self.tally.total(), "file");
        let mut line = format!("{files}: {}", parts.join(", "));
        if self.agreeing > 0 {
            let files = counted(self.agreeing, "file");
            line += &format!("; {files} checked against expected answers");
        }
        if let Some(written) = self.written.in_words() {
            line += &format!("; {written}");
        }
        line
    }

    /// Saves the file of `--junit`, and gives the exit code.
    pub fn finish(self) -> Result<Exit> {
        if let Some(file) = self.junit_file {
            file.save(&self.junit.into_bytes()?)?;
        }
        self.printer.finish()?;
        Ok(self.tally.exit())
    }
}
