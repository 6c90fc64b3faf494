//! A status as every format shows it, and the count of each in a report.

use super::diagnostic::Diagnostic;
use super::json::Summary;
use super::quote::shown;
use super::screen::Text;
use anstyle::{AnsiColor, Style};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// The program's exit code is the greatest of these that occurs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A comparison failed.
    Failure = 1,
    /// Bad input, bad usage or an I/O error.
    Trouble = 2,
}

/// How bad a status is, which decides its colour and the exit code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Severity {
    Fine,
    /// It fails nothing, but somebody should look at it.
    Notice,
    Skipped,
    Failure,
    Error,
}

/// A status of a file or a verdict on a solution, as every format shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label {
    /// The status as JSON spells it, such as `wrong_answer`.
    pub name: &'static str,
    pub severity: Severity,
}

impl Label {
    /// The status as people read it, such as `wrong answer`.
    pub fn words(self) -> String {
        self.name.replace('_', " ")
    }

    pub fn exit(self) -> Exit {
        match self.severity {
            Severity::Error => Exit::Trouble,
            Severity::Failure => Exit::Failure,
            _ => Exit::Success,
        }
    }

    /// The status in colour, in a column of this width.
    pub fn padded(self, width: usize) -> String {
        self.painted(&format!("{:<width$}", self.words()))
    }

    /// The start of the line about one file: this label, the path, and some facts in brackets.
    pub fn headline(self, width: usize, path: &Path, facts: &[String]) -> String {
        let dim = Style::new().dimmed();
        let mut text = format!("{} {}", self.padded(width), shown(path));
        if !facts.is_empty() {
            text += &format!(" {dim}({}){dim:#}", facts.join(", "));
        }
        text
    }

    /// The diagnostic goes under `lines`, unless it is an error, which goes to standard error.
    pub fn with_diagnostic(self, lines: String, diagnostic: Option<&Diagnostic>) -> Text {
        let mut text = Text::on_stdout(lines);
        match diagnostic {
            Some(error) if self.severity == Severity::Error => text.stderr = error.coloured(),
            Some(diagnostic) => text.stdout += &diagnostic.indented(),
            None => {}
        }
        text
    }

    fn painted(self, text: &str) -> String {
        let style = match self.severity {
            Severity::Fine => AnsiColor::Green.on_default(),
            Severity::Notice => AnsiColor::Yellow.on_default(),
            Severity::Skipped => Style::new().dimmed(),
            Severity::Failure | Severity::Error => AnsiColor::Red.on_default().bold(),
        };
        format!("{style}{text}{style:#}")
    }
}

/// How often each label has occurred.
#[derive(Default)]
pub struct Tally(HashMap<Label, usize>);

impl Tally {
    pub fn add(&mut self, label: Label) {
        *self.0.entry(label).or_default() += 1;
    }

    pub fn of(&self, label: Label) -> usize {
        self.0.get(&label).copied().unwrap_or(0)
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    pub fn exit(&self) -> Exit {
        self.0.keys().map(|label| label.exit()).max().unwrap_or(Exit::Success)
    }

    /// A text such as `3 ok`, unless the count is zero.
    pub fn in_words(&self, label: Label) -> Option<String> {
        let count = self.0.get(&label)?;
        Some(label.painted(&format!("{count} {}", label.words())))
    }

    /// The summary in JSON: the count of each of `labels`, and any `other` counts.
    pub fn json(&self, labels: &[Label], mut other: BTreeMap<&'static str, usize>) -> Summary {
        other.extend(labels.iter().map(|&label| (label.name, self.of(label))));
        Summary { counts: other }
    }
}
