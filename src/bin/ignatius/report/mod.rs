//! The only place that prints. Human text, JSON, JUnit and CSV all derive from [`Outcome`].

mod advice;
mod csv;
mod event;
mod feedback;
mod human;
mod json;
mod junit;
mod matrix;

pub use crate::console::screen::{Position, Progress};
pub use crate::console::{Format, ReportFlags};
pub use feedback::Feedback;
pub use human::{Human, compiler_warnings, detail_line, indented};

use crate::console;
use crate::console::diagnostic::Diagnostic;
use crate::console::queue::{Item, Queue};
use crate::console::quote::shown;
use crate::console::screen::{Screen, Text};
use crate::disk::Export;
use crate::disk::ownership::ExportKind;
use crate::outcome::{Exit, Outcome, Status, Task};
use advice::Advice;
use anyhow::{Context, Result};
use event::{Count, Event, Summary};
use ignatius::counted;
use std::collections::HashMap;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// How much of a daemon's report may wait for its reader. This is some 30,000 lines.
const QUEUE_BYTES: usize = 4 << 20;

enum Printer {
    Direct(Screen),
    Queued(Queue),
}

pub struct Report {
    human: Human,
    format: Format,
    quiet: bool,
    /// Whether a person reads it who wants only the news. An `ok` file then gets no warning.
    is_brief: bool,
    /// Whether `ok` files are only counted.
    folds: bool,
    has_standing: bool,
    last_standing: String,
    printer: Printer,
    is_ready: bool,
    counts: HashMap<Status, usize>,
    regressions: usize,
    removed: usize,
    /// The files that were folded, and agree with an expected answer.
    agreeing: usize,
    advice: Advice,
    left_out: usize,
    has_other_error: bool,
    export: Option<Export>,
    /// These are kept only for an export, or for the table of tests against solutions.
    outcomes: Vec<Outcome>,
}

impl Report {
    pub fn new(task: Task, flags: &ReportFlags) -> Self {
        let is_grade = task == Task::Grade;
        let is_brief = flags.format == Format::Human && !flags.verbose;
        Self {
            human: Human::new(task),
            format: flags.format,
            quiet: flags.quiet,
            is_brief,
            folds: is_brief && console::is_terminal(),
            printer: Printer::Direct(Screen::new(if is_grade { "solutions" } else { "files" })),
            has_standing: flags.format == Format::Human && console::is_terminal(),
            last_standing: String::new(),
            is_ready: false,
            counts: HashMap::new(),
            regressions: 0,
            removed: 0,
            agreeing: 0,
            advice: Advice::default(),
            left_out: 0,
            has_other_error: false,
            export: None,
            outcomes: Vec::new(),
        }
    }

    /// Takes the file of `--junit`, or for `grade` that of `--csv`, if it can be written.
    pub fn export_to(&mut self, path: Option<&Path>) -> Result<()> {
        let kind = if self.human.task == Task::Grade { ExportKind::Csv } else { ExportKind::Junit };
        self.export = path.map(|path| Export::prepare(path, kind)).transpose()?;
        Ok(())
    }

    /// A report on `folder` that never waits for its reader.
    pub fn for_daemon(flags: &ReportFlags, folder: &Path) -> Result<Self> {
        let mut report = Self::new(Task::Run, flags);
        let human = report.human;
        let format = flags.format;
        let folder = folder.to_owned();
        let mut screen = Screen::new("files");
        let print = move |item| match item {
            Item::Text(text) => screen.print(&text),
            Item::Progress(position) => screen.show_progress(position),
            Item::Standing(line) => screen.show_standing(line),
            Item::Dropped(count) => {
                let reports = counted(count, "report");
                let message =
                    &format!("dropped {reports}, as nobody was reading; no answer was lost");
                screen.print(&render(&Event::Warning { path: &folder, message }, format, human));
            }
        };
        report.printer =
            Printer::Queued(Queue::start(QUEUE_BYTES, print).context("cannot start a thread")?);
        Ok(report)
    }

    /// Shows each outcome as one row of a table, with room for all these names.
    pub fn use_table<'a>(&mut self, names: impl Iterator<Item = &'a Path>) {
        self.human.name_width = names.map(|name| shown(name).width()).max();
    }

    /// Adds an outcome to the summary, and does not show it.
    pub fn count(&mut self, outcome: &Outcome) {
        *self.counts.entry(outcome.status).or_default() += 1;
    }

    pub fn outcome(&mut self, outcome: &Outcome) {
        self.count(outcome);
        self.regressions +=
            usize::from(outcome.status == Status::Changed && outcome.is_regression());
        self.left_out += outcome.left_out.unwrap_or(0);
        if self.export.is_some() || !outcome.tests.is_empty() {
            self.outcomes.push(outcome.clone());
        }
        let is_left_out = self.human.task == Task::Grade && outcome.status == Status::Skipped;
        let is_shown = !self.quiet || self.is_failure(outcome.status) || is_left_out;
        self.advice.add(outcome, is_shown);
        let is_ok = outcome.status == Status::Ok;
        // After the first pass, a daemon tells only of files that were just changed.
        if is_ok && self.folds && !self.is_ready {
            self.agreeing += usize::from(!outcome.agrees_with.is_empty());
        } else if is_shown {
            self.tell(&Event::Outcome(outcome));
        }
        if !(is_ok && self.is_brief) {
            for warning in &outcome.warnings {
                self.warning(&outcome.path, warning);
            }
        }
        for alert in &outcome.alerts {
            self.alert(&outcome.path, alert);
        }
    }

    /// For `grade`: an error about a test or a file of feedback. It is no solution, so it is not
    /// counted, but it fails the command.
    pub fn other_error(&mut self, error: &Outcome) {
        self.has_other_error = true;
        self.print(render(&Event::Outcome(error), self.format, Human::new(Task::Judge)));
    }

    pub fn warning(&mut self, path: &Path, message: &str) {
        if !self.quiet {
            self.alert(path, message);
        }
    }

    /// A warning that `--quiet` does not hold back.
    pub fn alert(&mut self, path: &Path, message: &str) {
        self.tell(&Event::Warning { path, message });
    }

    /// Names something that was not checked, even in a quiet report and in JUnit.
    pub fn passed_over(&mut self, path: &Path, message: &str) {
        self.alert(path, message);
        let diagnostic = Some(Diagnostic::new(message));
        self.outcomes.push(Outcome { diagnostic, ..Outcome::new(path, Status::Skipped) });
    }

    /// Advice for people, which JSON leaves out.
    pub fn note(&mut self, note: &str) {
        self.tell(&Event::Note(note));
    }

    /// A file that we have deleted. For the daemon, an input that somebody else has.
    pub fn removed(&mut self, path: &Path) {
        self.removed += 1;
        if !self.quiet || self.human.task != Task::Run {
            self.tell(&Event::Removed(path));
        }
    }

    pub fn progress(&mut self, done: usize, total: usize) {
        let position = Position { done, total };
        match &mut self.printer {
            _ if self.quiet => {}
            Printer::Direct(screen) => screen.show_progress(position),
            Printer::Queued(queue) if done == total => queue.push(Item::Progress(position)),
            Printer::Queued(queue) => {
                queue.offer(Item::Progress(position));
            }
        }
    }

    /// Keeps a last line on a terminal, with how many of the daemon's inputs have each status.
    pub fn standing(&mut self, counts: &HashMap<Status, usize>, arguments: &str) {
        let Printer::Queued(queue) = &self.printer else { return };
        if !self.has_standing {
            return;
        }
        let line = human::standing(counts, arguments);
        // If the terminal is paused, the line is offered again next time.
        if line != self.last_standing && queue.offer(Item::Standing(line.clone())) {
            self.last_standing = line;
        }
    }

    /// Whether every outcome so far has one of these statuses. That is true if there is none.
    pub fn has_only(&self, statuses: &[Status]) -> bool {
        self.counts.keys().all(|status| statuses.contains(status))
    }

    /// Prints the counts so far.
    pub fn summary(&mut self) {
        self.progress(0, 0);
        if self.format == Format::Human && !self.quiet {
            self.print(Text::on_stdout(matrix::render(&self.outcomes, console::size().width)));
        }
        let task = self.human.task;
        let count = |&status: &Status| Count { status, files: self.files_with(status) };
        let counts = task.statuses().iter().map(count).collect();
        let removed = matches!(task, Task::Prune | Task::Review).then_some(self.removed);
        let left_out = (task == Task::Judge).then_some(self.left_out);
        self.tell(&Event::Summary(&Summary {
            counts,
            regressions: self.regressions,
            agreeing: self.agreeing,
            removed,
            left_out,
        }));
    }

    /// Says what to do next. `arguments` give a command this corpus.
    pub fn advise(&mut self, arguments: &str) {
        for note in self.advice.notes(self.human.task, arguments) {
            self.note(&note);
        }
    }

    /// Says that the first pass is done.
    pub fn ready(&mut self, note: &str) {
        self.tell(&Event::Ready(note));
        self.is_ready = true;
    }

    /// Saves the export, and gives the exit code.
    pub fn finish(self) -> Result<Exit> {
        let task = self.human.task;
        if let Some(export) = self.export {
            let content = match task {
                Task::Grade => csv::render(&self.outcomes)?,
                _ => junit::render(&self.outcomes, task)?,
            };
            export.save(&content)?;
        }
        match self.printer {
            Printer::Direct(screen) => screen.finish()?,
            Printer::Queued(queue) => queue.finish(),
        }
        if self.has_other_error {
            return Ok(Exit::Trouble);
        }
        let worst = self.counts.into_keys().map(|status| task.exit(status)).max();
        Ok(worst.unwrap_or(Exit::Success))
    }

    fn files_with(&self, status: Status) -> usize {
        self.counts.get(&status).copied().unwrap_or(0)
    }

    fn is_failure(&self, status: Status) -> bool {
        self.human.task.exit(status) != Exit::Success
    }

    fn tell(&mut self, event: &Event<'_>) {
        self.print(render(event, self.format, self.human));
    }

    fn print(&mut self, text: Text) {
        match &mut self.printer {
            Printer::Direct(screen) => screen.print(&text),
            Printer::Queued(queue) if self.is_ready => {
                queue.offer(Item::Text(text));
            }
            // The first pass has only as many lines as the corpus has files, so none is dropped.
            Printer::Queued(queue) => queue.push(Item::Text(text)),
        }
    }
}

fn render(event: &Event<'_>, format: Format, human: Human) -> Text {
    match format {
        Format::Human => human.render(event),
        Format::Json => json::render(event, human.task),
    }
}
