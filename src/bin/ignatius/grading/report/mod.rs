//! The report of `grade`.

pub mod csv;
pub mod feedback;
mod json;
mod junit;
mod matrix;
pub mod wording;

use super::results::{Grade, Origin, Standing, Verdict};
use super::suite::LeftOut;
use crate::console::{self, Exit, FileError, Printer, ReportFlags, Tally, Text, pasteable, shown};
use crate::corpus::Outcome;
use crate::corpus::report::formats;
use crate::disk::export::{Export, Gist};
use crate::disk::{content_hash, folder_of};
use anyhow::Result;
use ignatius::counted;
use std::collections::BTreeMap;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// Whether the file is a table of grades or feedback, and so is nobody's submission.
pub fn is_report(path: &Path) -> bool {
    csv::TABLE.is_kind_of(path) || feedback::FEEDBACK.is_kind_of(path)
}

pub struct Report {
    pub printer: Printer,
    pub tally: Tally,
    grades: Vec<Grade>,
    /// If the grades are the rows of a table, this is the width of its column of names.
    name_width: Option<usize>,
    file_errors: Vec<FileError>,
    /// The hash of the paths that are graded.
    subject: u64,
    /// Whether it ends with the table of tests against solutions, which is for a setter.
    pub shows_matrix: bool,
    pub csv_file: Option<Export>,
    pub junit_file: Option<Export>,
}

impl Report {
    pub fn new(flags: ReportFlags, subject: u64) -> Self {
        Self {
            subject,
            printer: Printer::new(flags, "solutions"),
            tally: Tally::default(),
            grades: Vec::new(),
            name_width: None,
            file_errors: Vec::new(),
            shows_matrix: false,
            csv_file: None,
            junit_file: None,
        }
    }

    /// Shows each grade as one row of a table, with room for all these names.
    pub fn use_table<'a>(&mut self, names: impl Iterator<Item = &'a Path>) {
        self.name_width = names.map(|name| shown(name).width()).max();
    }

    pub fn grade(&mut self, grade: Grade) {
        let label = grade.verdict.label();
        self.tally.add(label);
        // Somebody who was not graded is named even in a quiet report.
        if self.printer.shows(label) || grade.verdict == Verdict::Skipped {
            match self.name_width {
                _ if self.printer.is_json() => json::print_solution(&grade, &mut self.printer),
                Some(name_width) => self.printer.print(table_row(&grade, name_width)),
                None => self.printer.print(in_full(&grade)),
            }
        }
        if let Some(saved) = grade.saved.as_ref().filter(|_| !self.printer.is_json()) {
            let line =
                format!("Saved as {}; `ignatius review` stores its answer.\n", pasteable(saved));
            self.printer.print(Text::on_stdout(line));
        } else if let Some(reason) = grade.unsaved {
            self.printer.alert(&grade.path, &format!("nothing is saved, because {reason}"));
        }
        grade.notes.iter().for_each(|note| self.detail(&grade.path, note));
        self.grades.push(grade);
    }

    /// A warning that would only bury the table of a class.
    pub fn detail(&mut self, path: &Path, message: &str) {
        if self.name_width.is_none() || self.printer.is_json() || self.printer.flags.verbose {
            self.printer.warning(path, message);
        }
    }

    /// An error about a test or a file of feedback. It is not counted, but it fails the command.
    pub fn file_error(&mut self, error: FileError) {
        let outcome = Outcome::from(error.clone());
        let human = || formats::human(&outcome, Verdict::Error.label());
        self.printer.tell(human, formats::json(&outcome));
        self.file_errors.push(error);
    }

    /// Prints the summary, saves the files, and gives the exit code.
    pub fn finish(mut self, left_out: &[LeftOut]) -> Result<Exit> {
        self.printer.end_progress();
        if self.shows_matrix && !self.printer.is_json() && !self.printer.flags.quiet {
            let matrix = matrix::render(&self.grades, console::size().width);
            self.printer.print(Text::on_stdout(matrix));
        }
        if self.printer.is_json() {
            left_out.iter().for_each(|file| self.printer.json(json::left_out(file)));
        } else {
            let lines = wording::left_out(left_out, self.printer.flags.verbose);
            self.printer.print(Text::on_stdout(lines));
        }
        let saved = self.save_files();
        let illegal = left_out.iter().filter(|file| file.same_as.is_none());
        let other = BTreeMap::from([("left_out", illegal.map(|file| file.mazes).sum())]);
        let labels = Verdict::ALL.map(Verdict::label);
        let counts: Vec<_> = labels.iter().filter_map(|&it| self.tally.in_words(it)).collect();
        let line = format!("{}: {}", counted(self.tally.total(), "solution"), counts.join(", "));
        self.printer.summary(line, self.tally.json(&labels, other));
        let mut failed_tests = self.grades.iter().filter_map(|grade| grade.failed_test.as_ref());
        if let Some(test) = failed_tests.find(|test| test.origin == Origin::Builtin) {
            let name = shown(&test.path);
            self.printer
                .note(&format!("{name} is a built-in test; `ignatius init` writes those to disk."));
        }
        saved?;
        self.printer.finish()?;
        Ok(if self.file_errors.is_empty() { self.tally.exit() } else { Exit::Trouble })
    }

    fn save_files(&mut self) -> Result<()> {
        if let Some(file) = self.csv_file.take() {
            let folder = folder_of(&file.path).to_owned();
            let row = |grade: &Grade| shown(&grade.submission) + &grade.result();
            let results = content_hash(String::from_iter(self.grades.iter().map(row)).as_bytes());
            let gist = Gist { subject: self.subject, results };
            let warn = |path: &Path, message: &str| self.printer.alert(path, message);
            file.save_keeping_edits(&csv::render(&self.grades)?, &folder, gist, warn)?;
        }
        if let Some(file) = self.junit_file.take() {
            file.save(&junit::render(&self.grades, &self.file_errors)?)?;
        }
        Ok(())
    }
}

/// The verdict and its explanation. If that is long, the verdict is repeated after it, so that it
/// is still on the screen.
fn in_full(grade: &Grade) -> Text {
    // What was left out, the summary, a warning and the prompt come after it.
    const LINES_AFTER: usize = 8;
    let mut text = wording::grade(grade);
    let verdict = text.stdout.clone();
    text.stdout += &wording::failed_tests(grade.tests.iter(), usize::MAX);
    text.stdout += &grade.compiler_warnings;
    text.stdout += &wording::explanation(grade);
    let size = console::size();
    let fits = size.height_of(&text.stdout) + LINES_AFTER <= size.height;
    if !fits && console::is_terminal() && text.stdout != verdict {
        text.stdout += &verdict;
    }
    text
}

fn table_row(grade: &Grade, name_width: usize) -> Text {
    let name = shown(&grade.path);
    let padding = " ".repeat(name_width.saturating_sub(name.width()));
    let [time, memory] = grade.cost.map_or(["-".into(), "-".into()], wording::cost);
    let score = match grade.score() {
        Some(score) => format!(" {:>7}", format!("{}/{}", score.passed, score.total)),
        None => String::new(),
    };
    let remark = match (&grade.failed_test, &grade.diagnostic) {
        (Some(test), _) => shown(&test.path),
        (None, Some(reason)) if grade.verdict == Verdict::Skipped => reason.in_one_line(),
        (None, Some(error)) if grade.verdict == Verdict::CompileError => error.message.clone(),
        _ => String::new(),
    };
    let label = grade.verdict.label();
    let verdict = label.padded(wording::GRADE_WIDTH);
    let best = if grade.standing == Standing::Best { "best  " } else { "" };
    let row = format!("{verdict} {name}{padding} {time:>12} {memory:>10}{score}  {best}{remark}");
    let error = grade.diagnostic.as_ref().filter(|_| grade.verdict == Verdict::Error);
    label.with_diagnostic(format!("{}\n", row.trim_end()), error)
}
