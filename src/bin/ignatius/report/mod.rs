//! The only place that prints. Human text, JSON, JUnit and CSV all derive from [`Outcome`].

pub mod console;
mod csv;
mod event;
mod human;
mod json;
mod junit;
mod progress;
mod queue;
mod screen;

pub use human::{Human, indented};
pub use progress::{Position, Progress};

use crate::disk::Export;
use crate::disk::ownership::ExportKind;
use crate::flags::{Format, ReportFlags};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::quote::shown;
use anyhow::{Context, Result};
use event::{Count, Event, Summary, Text};
use ignatius::counted;
use queue::{Item, Queue};
use screen::Screen;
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
    printer: Printer,
    is_ready: bool,
    counts: HashMap<Status, usize>,
    regressions: usize,
    left_out: usize,
    has_bad_test: bool,
    export: Option<Export>,
    /// These are kept only if there is an export.
    outcomes: Vec<Outcome>,
}

impl Report {
    /// `export` is the file of `--junit`, or for `grade` that of `--csv`.
    pub fn new(task: Task, flags: &ReportFlags, export: Option<&Path>) -> Result<Self> {
        let is_grade = task == Task::Grade;
        let kind = if is_grade { ExportKind::Csv } else { ExportKind::Junit };
        Ok(Self {
            human: Human::new(task),
            format: flags.format,
            quiet: flags.quiet,
            printer: Printer::Direct(Screen::new(if is_grade { "solutions" } else { "files" })),
            is_ready: false,
            counts: HashMap::new(),
            regressions: 0,
            left_out: 0,
            has_bad_test: false,
            export: export.map(|path| Export::prepare(path, kind)).transpose()?,
            outcomes: Vec::new(),
        })
    }

    /// A report on `folder` that never waits for its reader.
    pub fn for_daemon(flags: &ReportFlags, folder: &Path) -> Result<Self> {
        let mut report = Self::new(Task::Run, flags, None)?;
        let human = report.human;
        let format = flags.format;
        let folder = folder.to_owned();
        let mut screen = Screen::new("files");
        let print = move |item| match item {
            Item::Text(text) => screen.print(&text),
            Item::Progress(position) => screen.show_progress(position),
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

    pub fn outcome(&mut self, outcome: &Outcome) {
        *self.counts.entry(outcome.status).or_default() += 1;
        self.regressions +=
            usize::from(outcome.status == Status::Changed && outcome.is_regression());
        self.left_out += outcome.left_out.unwrap_or(0);
        if self.export.is_some() {
            self.outcomes.push(outcome.clone());
        }
        if !self.quiet || self.is_failure(outcome.status) {
            self.tell(&Event::Outcome(outcome));
        }
        for warning in &outcome.warnings {
            self.warning(&outcome.path, warning);
        }
        for alert in &outcome.alerts {
            self.alert(&outcome.path, alert);
        }
    }

    /// For `grade`: an input that could not be used. It is no solution, so it is not counted, but
    /// the verdicts lack a test, so it fails the command.
    pub fn bad_test(&mut self, error: &Outcome) {
        self.has_bad_test = true;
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

    /// Advice for people, which JSON leaves out.
    pub fn note(&mut self, note: &str) {
        self.tell(&Event::Note(note));
    }

    /// Pictures and the like that explain the last outcome.
    pub fn lesson(&mut self, text: &str) {
        self.tell(&Event::Lesson(text));
    }

    pub fn removed(&mut self, path: &Path) {
        if !self.quiet {
            self.tell(&Event::Removed(path));
        }
    }

    pub fn progress(&mut self, done: usize, total: usize) {
        let position = Position { done, total };
        match &mut self.printer {
            _ if self.quiet => {}
            Printer::Direct(screen) => screen.show_progress(position),
            Printer::Queued(queue) if done == total => queue.push(Item::Progress(position)),
            Printer::Queued(queue) => queue.offer(Item::Progress(position)),
        }
    }

    /// Whether every outcome so far has one of these statuses. That is true if there is none.
    pub fn has_only(&self, statuses: &[Status]) -> bool {
        self.counts.keys().all(|status| statuses.contains(status))
    }

    /// Prints the counts so far.
    pub fn summary(&mut self) {
        self.progress(0, 0);
        let task = self.human.task;
        let count = |&status: &Status| Count { status, files: self.count(status) };
        let counts = task.statuses().iter().map(count).collect();
        let left_out = (task == Task::Judge).then_some(self.left_out);
        self.tell(&Event::Summary(&Summary { counts, regressions: self.regressions, left_out }));
    }

    /// Says what to do about new answers and orphans. `accept` is the command for this corpus.
    pub fn advise(&mut self, accept: &str) {
        if self.was_shown(Status::New) && self.human.task != Task::Accept {
            self.note(&format!("To store the new answers as snapshots: {accept}"));
        }
        if self.was_shown(Status::Orphan) {
            self.note(&format!("To delete the snapshots whose input is gone: {accept} --prune"));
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
        if self.has_bad_test {
            return Ok(Exit::Trouble);
        }
        let worst = self.counts.into_keys().map(|status| task.exit(status)).max();
        Ok(worst.unwrap_or(Exit::Success))
    }

    fn count(&self, status: Status) -> usize {
        self.counts.get(&status).copied().unwrap_or(0)
    }

    fn is_failure(&self, status: Status) -> bool {
        self.human.task.exit(status) != Exit::Success
    }

    fn was_shown(&self, status: Status) -> bool {
        self.count(status) > 0 && (!self.quiet || self.is_failure(status))
    }

    fn tell(&mut self, event: &Event<'_>) {
        self.print(render(event, self.format, self.human));
    }

    fn print(&mut self, text: Text) {
        match &mut self.printer {
            Printer::Direct(screen) => screen.print(&text),
            Printer::Queued(queue) if self.is_ready => queue.offer(Item::Text(text)),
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
