//! What every report does alike: the choice of a format, warnings, notes and progress.

use super::json::{self, LossyPath};
use super::label::{Exit, Label};
use super::queue::{Item, Queue};
use super::quote::shown;
use super::screen::{Screen, Text};
use super::streams::warning_line;
use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use ignatius::counted;
use serde::Serialize;
use std::path::Path;

/// How much of a daemon's report may wait for its reader. This is some 30,000 lines.
const QUEUE_BYTES: usize = 4 << 20;

#[derive(Args, Clone, Copy, Default)]
pub struct ReportFlags {
    /// How to report; json is one object a line
    #[arg(long, default_value = "human")]
    pub format: Format,
    /// Report only failures and the summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Also list the files that are ok, and repeat the warnings about their form
    #[arg(short, long, conflicts_with = "quiet")]
    pub verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

enum Outlet {
    Direct(Screen),
    Queued(Queue),
}

/// Prints a report for people or as JSON, directly or through a queue.
pub struct Printer {
    pub flags: ReportFlags,
    outlet: Outlet,
    /// Whether the first pass is done, in a command that goes on watching.
    pub is_ready: bool,
}

impl Printer {
    /// `unit` is what the progress bar counts.
    pub fn new(flags: ReportFlags, unit: &'static str) -> Self {
        Self { flags, outlet: Outlet::Direct(Screen::new(unit)), is_ready: false }
    }

    /// From now on it never waits for its reader. Any warning about that is filed under `folder`.
    pub fn stop_waiting(&mut self, folder: &Path) -> Result<()> {
        let format = self.flags.format;
        let folder = folder.to_owned();
        let mut screen = Screen::new("files");
        let print = move |item| match item {
            Item::Text(text) => screen.print(&text),
            Item::Progress { done, total } => screen.show_progress(done, total),
            Item::LastLine(line) => screen.show_last_line(line),
            Item::Dropped(count) => {
                let reports = counted(count, "report");
                let message =
                    format!("dropped {reports}, as nobody was reading; no answer was lost");
                screen.print(&warning_text(&folder, &message, format));
            }
        };
        let queue = Queue::start(QUEUE_BYTES, print).context("cannot start a thread")?;
        self.outlet = Outlet::Queued(queue);
        Ok(())
    }

    pub fn is_json(&self) -> bool {
        self.flags.format == Format::Json
    }

    /// Whether a result with this label is shown. A quiet report shows failures and errors.
    pub fn shows(&self, label: Label) -> bool {
        !self.flags.quiet || label.exit() != Exit::Success
    }

    /// Prints one thing, in the form that the user has chosen.
    pub fn tell(&mut self, human: impl FnOnce() -> Text, record: impl Serialize) {
        if self.is_json() { self.json(record) } else { self.print(human()) }
    }

    pub fn json(&mut self, record: impl Serialize) {
        self.print(Text::on_stdout(json::line(record)));
    }

    pub fn warning(&mut self, path: &Path, message: &str) {
        if !self.flags.quiet {
            self.alert(path, message);
        }
    }

    /// A warning that `--quiet` does not hold back.
    pub fn alert(&mut self, path: &Path, message: &str) {
        self.print(warning_text(path, message, self.flags.format));
    }

    pub fn removed(&mut self, path: &Path) {
        let human = || Text::on_stdout(format!("removed  {}\n", shown(path)));
        self.tell(human, json::Removed { path: LossyPath(path) });
    }

    /// Advice for people, which JSON leaves out.
    pub fn note(&mut self, note: &str) {
        if !self.is_json() {
            self.print(Text::on_stderr(format!("{note}\n")));
        }
    }

    /// Says that the first pass is done. The note is for people.
    pub fn ready(&mut self, note: &str) {
        self.tell(|| Text::on_stderr(format!("{note}\n")), json::Ready {});
        self.is_ready = true;
    }

    /// Takes the progress bar away, and prints the last line of a report.
    pub fn summary(&mut self, line: String, record: json::Summary) {
        self.end_progress();
        self.tell(|| Text::on_stdout(line + "\n"), record);
    }

    /// Takes the progress bar away, as when all is done.
    pub fn end_progress(&mut self) {
        self.progress(1, 1);
    }

    pub fn progress(&mut self, done: usize, total: usize) {
        let item = Item::Progress { done, total };
        match &mut self.outlet {
            _ if self.flags.quiet => {}
            Outlet::Direct(screen) => screen.show_progress(done, total),
            Outlet::Queued(queue) if done == total => queue.push(item),
            Outlet::Queued(queue) => {
                queue.offer(item);
            }
        }
    }

    /// Keeps a line under a daemon's report. Returns false if the terminal cannot take it now.
    pub fn keep_last_line(&mut self, line: String) -> bool {
        let Outlet::Queued(queue) = &self.outlet else { return false };
        queue.offer(Item::LastLine(line))
    }

    pub fn print(&mut self, text: Text) {
        match &mut self.outlet {
            Outlet::Direct(screen) => screen.print(&text),
            Outlet::Queued(queue) if self.is_ready => {
                queue.offer(Item::Text(text));
            }
            // The first pass has only as many lines as the corpus has files, so none is dropped.
            Outlet::Queued(queue) => queue.push(Item::Text(text)),
        }
    }

    /// Fails if anything could not be printed.
    pub fn finish(self) -> Result<()> {
        match self.outlet {
            Outlet::Direct(screen) => return screen.finish(),
            Outlet::Queued(queue) => queue.finish(),
        }
        Ok(())
    }
}

fn warning_text(path: &Path, message: &str, format: Format) -> Text {
    if format == Format::Human {
        return Text::on_stderr(warning_line(format!("{}: {message}", shown(path))));
    }
    Text::on_stdout(json::line(json::Warning { path: LossyPath(path), message }))
}
