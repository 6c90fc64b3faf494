//! One pass of `judge`, which reports a ready command's result on each file of a corpus.

use super::driver;
use super::input::Input;
use super::limits::GivenLimits;
use super::report::{json, summary_line, wording};
use super::rerun::{Pass, Passed, Passes, has_judged, inputs_under};
use super::results::{TestName, TestResult, Verdict};
use super::solution::Solution;
use super::suite::{Loader, Test};
use crate::console::{self, Diagnostic, FileError, Junit, Printer, ReportFlags, Tally, shown};
use crate::corpus::find::Survey;
use crate::corpus::layout::{Scope, show_command};
use crate::ownership::ExportKind;
use anyhow::Result;
use ignatius::counted;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

pub struct Settings {
    pub command: Vec<OsString>,
    pub scope: Scope,
    pub all_mazes: bool,
    pub limits: GivenLimits,
    pub junit: Option<PathBuf>,
    pub flags: ReportFlags,
}

impl Passes for Settings {
    fn pass(&self, pass: &Pass<'_>) -> Result<Passed> {
        let junit_file = pass.export(self.junit.as_deref(), ExportKind::Junit)?;
        let survey = Survey::of_inputs(&self.scope.roots);
        let tests = Loader { all_mazes: self.all_mazes, workspace: pass.workspace }.tests(&survey);
        let mut solution = Solution::of_command(&self.command, self.limits, pass.workspace);
        let mut report = Report {
            printer: Printer::new(self.flags, "files"),
            tally: Tally::default(),
            junit: Junit::of_command("judge"),
            left_out: 0,
        };
        judge_each(&mut solution, tests, &mut report);
        solution.notes.iter().for_each(|note| report.printer.warning(&solution.name, note));
        survey.warn_of_strays(|path, message| report.printer.warning(path, message));
        if report.tally.total() == report.tally.of(Verdict::Skipped.label()) {
            let diagnostic = if report.left_out > 0 {
                Diagnostic::new("no maze was judged, as none is judge-legal")
                    .with_hint("--all gives the solution every maze")
            } else {
                self.scope.no_inputs()
            };
            report.add(&FileError::new(self.scope.first(), diagnostic).into(), None);
        }
        report.summary();
        if let Some(file) = junit_file {
            file.save(&report.junit.into_bytes()?, console::warning_about)?;
        }
        report.printer.finish()?;
        Ok(Passed { exit: report.tally.exit(), has_judged: has_judged(&report.tally) })
    }

    fn files(&self) -> Vec<PathBuf> {
        self.scope.paths.iter().flat_map(|path| inputs_under(path)).collect()
    }

    fn command(&self) -> &[OsString] {
        &self.command
    }
}

fn judge_each(solution: &mut Solution<'_>, tests: Vec<Test>, report: &mut Report) {
    let total = tests.len();
    for (done, test) in tests.into_iter().enumerate() {
        report.printer.progress(done, total);
        match test {
            Test::Unusable(error) => report.add(&error.into(), None),
            Test::Note(path) => report.add(&TestResult::skipped(TestName::in_corpus(&path)), None),
            Test::Ready(input) => match judge(solution, &input) {
                Ok(result) => report.add(&result, Some(input.left_out)),
                Err(error) => {
                    return report.add(&FileError::new(&input.name.path, error).into(), None);
                }
            },
        }
    }
}

fn judge(solution: &mut Solution<'_>, input: &Input) -> Result<TestResult> {
    if input.maze_count() == 0 {
        return Ok(TestResult { mazes: Some(0), ..TestResult::skipped(input.name.clone()) });
    }
    let mut result = driver::judge(solution, input)?;
    // A fault with a column is in the wording, which no route helps to explain.
    if let Some(Diagnostic { maze: Some(maze), column: None, hint, .. }) = &mut result.diagnostic {
        let command = show_command(&input.name.path, *maze);
        hint.get_or_insert(format!("to see a fastest route: {command}"));
    }
    Ok(result)
}

struct Report {
    printer: Printer,
    tally: Tally,
    junit: Junit,
    /// The mazes that were not judge-legal.
    left_out: usize,
}

impl Report {
    fn add(&mut self, result: &TestResult, left_out: Option<usize>) {
        let label = result.verdict.label();
        self.tally.add(label);
        self.left_out += left_out.unwrap_or(0);
        let case = self.junit.add(shown(&result.test.path), label, result.diagnostic.as_ref());
        case.time = result.cost.map(|cost| cost.time);
        if self.printer.shows(label) {
            let human = || wording::test(result, left_out.unwrap_or(0));
            self.printer.tell(human, || json::file(result, left_out));
        }
    }

    fn summary(&mut self) {
        let mut line = summary_line(&self.tally, "file");
        if self.left_out > 0 {
            let mazes = counted(self.left_out, "maze");
            line += &format!("; {mazes} left out as not judge-legal (--all judges every maze)");
        }
        let mut labels = Verdict::ALL.map(Verdict::label).to_vec();
        labels.retain(|label| *label != Verdict::CompileError.label());
        let other = BTreeMap::from([("left_out", self.left_out)]);
        self.printer.summary(line, self.tally.json(&labels, other));
    }
}
