//! Reports for people: a line for each result on stdout, with errors and warnings on stderr.

use super::event::{Event, Summary};
use crate::console;
use crate::console::diagnostic::{Cause, Diagnostic};
use crate::console::quote::shown;
use crate::console::screen::Text;
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::sys::Usage;
use anstyle::{AnsiColor, Style};
use ignatius::counted;
use std::collections::HashMap;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub struct Human {
    pub(super) task: Task,
    /// If the outcomes are the rows of a table, this is the width of its column of names.
    pub(super) name_width: Option<usize>,
}

impl Human {
    pub fn new(task: Task) -> Self {
        Self { task, name_width: None }
    }

    pub(super) fn render(self, event: &Event<'_>) -> Text {
        match *event {
            Event::Outcome(outcome) => {
                let stdout = match self.name_width {
                    Some(name_width) => self.table_row(outcome, name_width),
                    None => self.explain(outcome),
                };
                let error = outcome.diagnostic.as_ref().filter(|_| outcome.status == Status::Error);
                Text { stdout, stderr: error.map(Diagnostic::coloured).unwrap_or_default() }
            }
            Event::Removed(path) => {
                let width = self.status_width();
                Text::on_stdout(format!("{:<width$} {}\n", "removed", shown(path)))
            }
            Event::Summary(summary) => Text::on_stdout(self.summary(summary)),
            Event::Warning { path, message } => {
                Text::on_stderr(console::warning_line(format!("{}: {message}", shown(path))))
            }
            Event::Ready(note) | Event::Note(note) => Text::on_stderr(format!("{note}\n")),
        }
    }

    /// The description and the explanation. If that is long, the verdict is repeated after it, so
    /// that it is still on the screen.
    fn explain(self, outcome: &Outcome) -> String {
        // The summary, a warning and the prompt come after it.
        const LINES_AFTER: usize = 5;
        let description = self.describe(outcome);
        let failed = failed_tests(outcome);
        if outcome.explanation.is_empty() && failed.is_empty() {
            return description;
        }
        let text = format!("{description}{failed}{}", outcome.explanation);
        let size = console::size();
        let fits = size.height_of(&text) + LINES_AFTER <= size.height;
        if fits || !console::is_terminal() { text } else { text + &description }
    }

    /// The result line. The diagnostic is under it, unless it is an error, which goes to stderr.
    pub fn describe(self, outcome: &Outcome) -> String {
        let dim = Style::new().dimmed();
        let mut text = format!("{} {}", self.status(outcome.status), shown(&outcome.path));
        let facts = self.facts(outcome);
        if !facts.is_empty() {
            text += &format!(" {dim}({}){dim:#}", facts.join(", "));
        }
        if outcome.is_regression() {
            let loud = AnsiColor::Red.on_default().bold().invert();
            text += &format!(" {loud}REGRESSION{loud:#}: {}", Cause::AnswerChanged.words());
        }
        text.push('\n');
        if let Some(question) = outcome.question_of_rename() {
            text += &format!("    {question}\n");
        }
        if let Some(diagnostic) = &outcome.diagnostic
            && outcome.status != Status::Error
        {
            text += &indented(diagnostic);
        }
        text
    }

    fn facts(self, outcome: &Outcome) -> Vec<String> {
        let mut facts = Vec::new();
        if let Some(case) = &outcome.case {
            let kind = if outcome.is_builtin_case { "the built-in test " } else { "" };
            facts.push(format!("on {kind}{}", shown(case)));
        }
        if let Some(marks) = outcome.marks() {
            facts.push(format!("{} of {} tests passed", marks.passed, marks.total));
        }
        if let Some(mazes) = outcome.mazes {
            facts.push(counted(mazes, "maze"));
        }
        if outcome.cause() == Some(Cause::InputEdited) {
            facts.push(Cause::InputEdited.words().to_owned());
        }
        if let Some(agreement) = outcome.agreement() {
            facts.push(agreement);
        }
        if let Some(mazes @ 1..) = outcome.left_out {
            facts.push(format!("{mazes} left out"));
        }
        if let Some(usage) = outcome.usage {
            facts.extend(self.usage(usage));
        }
        let line = outcome.diagnostic.as_ref().and_then(|diagnostic| diagnostic.line);
        if let (Status::Error, Some(line)) = (outcome.status, line) {
            facts.push(format!("line {line}"));
        }
        facts
    }

    fn table_row(self, outcome: &Outcome, name_width: usize) -> String {
        let name = shown(&outcome.path);
        let padding = " ".repeat(name_width.saturating_sub(name.width()));
        let time = outcome.usage.map_or("-".to_owned(), |usage| self.time(usage));
        let memory = outcome.usage.map_or("-".to_owned(), memory);
        let marks = match outcome.marks() {
            Some(marks) => format!(" {:>7}", format!("{}/{}", marks.passed, marks.total)),
            None => String::new(),
        };
        let mut remark = outcome.case.as_ref().map(shown).unwrap_or_default();
        if outcome.status == Status::Skipped {
            remark = outcome.reason_and_remedy();
        }
        let status = self.status(outcome.status);
        let row = format!("{status} {name}{padding} {time:>12} {memory:>10}{marks}  {remark}");
        format!("{}\n", row.trim_end())
    }

    /// The time and the memory, in words.
    pub fn usage(self, usage: Usage) -> [String; 2] {
        [self.time(usage), memory(usage)]
    }

    fn time(self, usage: Usage) -> String {
        if self.task == Task::Grade {
            format!("{} ms CPU", usage.cpu_time.as_millis())
        } else {
            format!("{} ms", usage.wall_time.as_millis())
        }
    }

    fn summary(self, summary: &Summary) -> String {
        let removed = summary.removed.unwrap_or(0);
        let total = removed + summary.counts.iter().map(|count| count.files).sum::<usize>();
        if total == 0 && self.task == Task::Prune {
            return "Nothing to prune.\n".to_owned();
        }
        let mut text = counted(total, if self.task == Task::Grade { "solution" } else { "file" });
        let mut separator = ':';
        if removed > 0 {
            text += &format!(": {removed} removed");
            separator = ',';
        }
        for count in summary.counts.iter().filter(|count| count.files > 0) {
            let style = self.style(count.status);
            text +=
                &format!("{separator} {style}{} {}{style:#}", count.files, count.status.words());
            if count.status == Status::Changed && summary.regressions > 0 {
                text += &format!(" ({})", counted(summary.regressions, "regression"));
            }
            separator = ',';
        }
        if summary.agreeing > 0 {
            text += &format!(
                "; {} checked against expected answers",
                counted(summary.agreeing, "file")
            );
        }
        if let Some(mazes @ 1..) = summary.left_out {
            let mazes = counted(mazes, "maze");
            text += &format!("; {mazes} left out as not judge-legal (--all judges every maze)");
        }
        text + "\n"
    }

    fn status(self, status: Status) -> String {
        let style = self.style(status);
        let width = self.status_width();
        format!("{style}{:<width$}{style:#}", status.words())
    }

    fn status_width(self) -> usize {
        let widths = self.task.statuses().iter().map(|status| status.name().len());
        widths.fold("disputed".len(), usize::max)
    }

    fn style(self, status: Status) -> Style {
        if self.task.exit(status) != Exit::Success {
            return AnsiColor::Red.on_default().bold();
        }
        match status {
            Status::New | Status::Orphan => AnsiColor::Yellow.on_default(),
            Status::Skipped => Style::new().dimmed(),
            _ => AnsiColor::Green.on_default(),
        }
    }
}

/// Where the daemon's inputs stand, and the command to run next.
pub(super) fn standing(counts: &HashMap<Status, usize>, arguments: &str) -> String {
    let count = |status| counts.get(&status).copied().unwrap_or(0);
    let shown = [Status::Ok, Status::New, Status::Changed, Status::Disputed, Status::Error];
    let line = shown.map(|status| format!("{} {}", count(status), status.name())).join(", ");
    if count(Status::New) + count(Status::Changed) > 0 {
        format!("{line}; next: ignatius review{arguments}")
    } else if count(Status::Disputed) + count(Status::Error) > 0 {
        format!("{line}; next: ignatius verify{arguments}")
    } else {
        format!("{line}; nothing waits")
    }
}

fn memory(usage: Usage) -> String {
    format!("{:.1} MiB", usage.peak_bytes as f64 / f64::from(1 << 20))
}

/// A line for each test that a solution has failed, and one for those that were then not run.
pub(super) fn failed_tests(outcome: &Outcome) -> String {
    let mut text = String::new();
    let mut unrun = 0;
    for test in &outcome.tests {
        match test.status {
            Status::Accepted => {}
            Status::Skipped => unrun += 1,
            status => text += &format!("    {:<12} {}\n", status.words(), shown(&test.path)),
        }
    }
    if unrun > 0 && !text.is_empty() {
        text += &format!("    {} not run, after so many time-outs\n", counted(unrun, "test"));
    }
    text
}

/// A compiler's warnings, as they stand under a result line.
pub fn compiler_warnings(lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    indented(&Diagnostic { detail: lines.to_vec(), ..Diagnostic::new("the compiler warns:") })
}

/// A diagnostic as it stands under a result line.
pub fn indented(diagnostic: &Diagnostic) -> String {
    let mut text = String::new();
    if !diagnostic.message.is_empty() {
        text += &format!("    {}\n", diagnostic.message);
    }
    for line in &diagnostic.detail {
        text += &detail_line(line);
    }
    if let Some(hint) = &diagnostic.hint {
        text += &format!("    {hint}\n");
    }
    text
}

/// One line of a diff or of an excerpt.
pub fn detail_line(line: &str) -> String {
    let style = match line.as_bytes().first() {
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'+') => AnsiColor::Green.on_default(),
        _ => Style::new().dimmed(),
    };
    format!("    {style}{line}{style:#}\n")
}
