//! The only place that prints. Human text, JSON and JUnit all derive from [`Outcome`].

pub mod console;
mod human;
mod json;
mod junit;
mod progress;

use crate::flags::{Format, ReportFlags};
use crate::outcome::{Exit, Outcome, Status, Task};
use anyhow::Result;
pub use human::outcome as describe;
use ignatius::counted;
use junit::Junit;
pub use progress::Progress;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Something that a report tells.
enum Event<'a> {
    File(&'a Outcome),
    Warning(&'a Path, &'a str),
    Removed(&'a Path),
    Summary(&'a Summary),
    /// The first pass is done; with what a person is told of that.
    Ready(&'a str),
}

struct Summary {
    counts: Vec<(Status, usize)>,
    left_out: Option<usize>,
}

pub struct Report {
    task: Task,
    format: Format,
    quiet: bool,
    junit: Option<Junit>,
    progress: Progress,
    counts: HashMap<Status, usize>,
    left_out: usize,
    print_failure: Option<anyhow::Error>,
}

impl Report {
    /// Opens the JUnit file now, so that a wrong path fails before the long work.
    pub fn new(task: Task, flags: &ReportFlags, junit: Option<&Path>) -> Result<Self> {
        Ok(Self {
            task,
            format: flags.format,
            quiet: flags.quiet,
            junit: junit.map(Junit::create).transpose()?,
            progress: Progress::new("files"),
            counts: HashMap::new(),
            left_out: 0,
            print_failure: None,
        })
    }

    pub fn file(&mut self, outcome: &Outcome) {
        *self.counts.entry(outcome.status).or_default() += 1;
        self.left_out += outcome.left_out.unwrap_or(0);
        let exit = self.task.exit(outcome.status);
        if let Some(junit) = &mut self.junit {
            junit.add(outcome, exit);
        }
        if !self.quiet || exit != Exit::Success {
            self.tell(&Event::File(outcome));
        }
        for warning in &outcome.warnings {
            self.warning(&outcome.path, warning);
        }
        if let Some(alert) = &outcome.alert {
            self.alert(&outcome.path, alert);
        }
    }

    pub fn warning(&mut self, path: &Path, message: &str) {
        if !self.quiet {
            self.alert(path, message);
        }
    }

    /// A warning that `--quiet` does not hold back.
    pub fn alert(&mut self, path: &Path, message: &str) {
        self.tell(&Event::Warning(path, message));
    }

    /// One warning, however many files hold mazes under a name that is no input's.
    pub fn misnamed(&mut self, paths: &[PathBuf]) {
        let Some((first, others)) = paths.split_first() else { return };
        let mut message =
            "this holds mazes, but only *.in and *.txt are inputs: rename it".to_owned();
        if !others.is_empty() {
            message += &format!(", and {}", counted(others.len(), "other such file"));
        }
        self.warning(first, &message);
    }

    pub fn removed(&mut self, path: &Path) {
        if !self.quiet {
            self.tell(&Event::Removed(path));
        }
    }

    pub fn progress(&mut self, done: usize, total: usize) {
        if !self.quiet {
            self.progress.set(done, total);
        }
    }

    /// Whether no file so far has any other status, which holds too if there is no file.
    pub fn has_only(&self, statuses: &[Status]) -> bool {
        self.counts.keys().all(|status| statuses.contains(status))
    }

    fn count(&self, status: Status) -> usize {
        self.counts.get(&status).copied().unwrap_or(0)
    }

    /// Prints the counts so far, then what to do about new answers and orphans. `accept` is the
    /// command that accepts this same corpus.
    pub fn summary(&mut self, accept: Option<&str>) {
        self.progress.clear();
        let counts = self.task.statuses().iter().map(|&it| (it, self.count(it))).collect();
        let left_out = (self.task == Task::Judge).then_some(self.left_out);
        self.tell(&Event::Summary(&Summary { counts, left_out }));
        let Some(accept) = accept.filter(|_| self.format == Format::Human) else { return };
        let is_news = |status| {
            self.count(status) > 0 && (!self.quiet || self.task.exit(status) != Exit::Success)
        };
        if is_news(Status::New) && self.task != Task::Accept {
            console::note(format!("To store the new answers as snapshots: {accept}"));
        }
        if is_news(Status::Orphan) {
            console::note(format!("To delete the snapshots whose input is gone: {accept} --prune"));
        }
    }

    pub fn ready(&mut self, note: &str) {
        self.tell(&Event::Ready(note));
    }

    pub fn finish(self) -> Result<Exit> {
        self.junit.map(Junit::save).transpose()?;
        let worst = self.counts.into_keys().map(|status| self.task.exit(status)).max();
        self.print_failure.map_or(Ok(worst.unwrap_or(Exit::Success)), Err)
    }

    fn tell(&mut self, event: &Event<'_>) {
        let printed = self.progress.around(|| match self.format {
            Format::Human => human::print(event, self.task),
            Format::Json => json::print(event),
        });
        self.print_failure = self.print_failure.take().or(printed.err());
    }
}
