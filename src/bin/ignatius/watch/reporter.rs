//! The daemon's report. Each outcome is told as it comes.

use crate::console::{self, ReportFlags, shown};
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Location, Root, Scope};
use crate::corpus::report::{ANSWERED, Report};
use crate::corpus::{Outcome, Status, Task};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Reporter {
    pub report: Report,
    folder: PathBuf,
    scope: Scope,
    /// The first pass is done when all the jobs that began at the start have ended.
    first_jobs: usize,
    pub first_jobs_ended: usize,
    /// The folders that were told as unreadable. Each scan meets them again.
    unreadable: HashSet<PathBuf>,
    /// How many inputs were last told with each status.
    counts: HashMap<Status, usize>,
    /// The snapshots and expected answers that no input uses, with the status that `verify` gives.
    pub unused: BTreeMap<PathBuf, Status>,
    /// Whether no input has had a place for a snapshot yet, so that there is nothing to review.
    is_plain: bool,
    /// On a terminal: the line that shows those counts.
    last_line: Option<String>,
}

impl Reporter {
    pub fn new(flags: ReportFlags, scope: Scope) -> Result<Self> {
        let root = &scope.roots[0];
        let folder = root.path().to_owned();
        let mut report = Report::new(Task::Run, flags);
        report.printer.stop_waiting(&folder)?;
        Ok(Self {
            last_line: (!report.printer.is_json() && console::is_terminal()).then(String::new),
            report,
            folder,
            first_jobs: 0,
            first_jobs_ended: 0,
            unreadable: HashSet::new(),
            counts: HashMap::new(),
            unused: BTreeMap::new(),
            is_plain: root.location == Location::Plain,
            scope,
        })
    }

    /// Tells what the survey has found besides the inputs.
    pub fn begin(&mut self, survey: &Survey, first_jobs: usize) {
        self.first_jobs = first_jobs;
        survey.warn_of_strays(|path, message| self.report.printer.warning(path, message));
        for outcome in survey.entries.iter().filter_map(Entry::known_outcome) {
            self.report.outcome(&outcome);
            if outcome.status == Status::Error {
                self.unreadable.insert(outcome.path);
            }
        }
    }

    /// Forgets what was true only of the last folder.
    pub fn start_over(&mut self, root: &Root) {
        self.unused.clear();
        self.unreadable.clear();
        self.is_plain = root.location == Location::Plain;
        self.scope.roots = vec![root.clone()];
    }

    /// Tells the outcome of an input whose status was `earlier`.
    pub fn tell(&mut self, outcome: &Outcome, earlier: Option<Status>) {
        self.uncount(earlier);
        self.is_plain &= outcome.is_plain || outcome.hashes.is_none();
        *self.counts.entry(outcome.status).or_default() += 1;
        self.report.outcome(outcome);
    }

    fn uncount(&mut self, status: Option<Status>) {
        if let Some(count) = status.and_then(|status| self.counts.get_mut(&status)) {
            *count -= 1;
        }
    }

    pub fn removed(&mut self, input: &Path, earlier: Status) {
        self.uncount(Some(earlier));
        if !self.report.printer.flags.quiet {
            self.report.removed(input);
        }
    }

    /// A warning about the daemon itself, which even a quiet report gives.
    pub fn alert(&mut self, message: &str) {
        self.report.printer.alert(&self.folder, message);
    }

    /// Tells the errors of a scan that were not told before.
    pub fn scan_errors(&mut self, errors: &[Outcome], was_full_scan: bool) {
        for error in errors {
            if self.unreadable.insert(error.path.clone()) {
                self.report.outcome(error);
            }
        }
        if was_full_scan {
            self.unreadable = errors.iter().map(|error| error.path.clone()).collect();
        }
    }

    /// Tells the progress of the first pass, and its end. After that, it keeps the last line of a
    /// terminal up to date.
    pub fn advance(&mut self) {
        if self.report.printer.is_ready {
            return self.renew_last_line();
        }
        if self.first_jobs_ended < self.first_jobs {
            return self.report.printer.progress(self.first_jobs_ended, self.first_jobs);
        }
        self.report.summary(&self.scope);
        let mut message = format!("Watching {} for *.in and *.txt files; ", shown(&self.folder));
        if !self.is_plain {
            message += &format!("`ignatius review{}` shows new answers; ", self.scope.arguments);
        }
        self.report.printer.ready(&(message + "Ctrl-C stops."));
        self.renew_last_line();
    }

    fn renew_last_line(&mut self) {
        let Some(last_line) = &mut self.last_line else { return };
        let mut counts = self.counts.clone();
        for &status in self.unused.values() {
            *counts.entry(status).or_default() += 1;
        }
        *counts.entry(Status::Error).or_default() += self.unreadable.len();
        let count = |status| counts.get(&status).copied().unwrap_or(0);
        let words = |status: Status| format!("{} {}", count(status), status.name());
        let mut line = [Status::Ok, Status::New, Status::Changed].map(words).join(", ");
        if self.is_plain {
            line = format!("{} {}", count(Status::New), ANSWERED.name);
        }
        line += &format!(", {}, {}", words(Status::Disputed), words(Status::Error));
        if count(Status::Orphan) > 0 {
            line += &format!(", {} orphan", count(Status::Orphan));
        }
        let new = if self.is_plain { 0 } else { count(Status::New) };
        if new + count(Status::Changed) + count(Status::Orphan) > 0 {
            line += &format!("; next: ignatius review{}", self.scope.arguments);
        } else if count(Status::Disputed) + count(Status::Error) > 0 {
            line += &format!("; next: ignatius verify{}", self.scope.arguments);
        } else {
            line += "; nothing waits";
        }
        // If the terminal is paused, the line is offered again next time.
        if line != *last_line && self.report.printer.keep_last_line(line.clone()) {
            *last_line = line;
        }
    }
}
