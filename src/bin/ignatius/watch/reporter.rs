//! The daemon's report. The first pass is told in order, as `run` tells it. Later changes are told
//! as they come.

use crate::console::{self, ReportFlags, shown};
use crate::corpus::find::Survey;
use crate::corpus::layout::{Location, Root};
use crate::corpus::report::Report;
use crate::corpus::{Outcome, Status, Task};
use crate::disk::or_here;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

pub struct Reporter {
    pub report: Report,
    folder: PathBuf,
    /// The folder and `--snapshots` as the user would type them, for the commands in our hints.
    arguments: String,
    first_pass: Option<FirstPass>,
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

#[derive(Default)]
struct FirstPass {
    total: usize,
    /// The files that are still to be told, in order.
    order: VecDeque<PathBuf>,
    turns: HashMap<PathBuf, Turn>,
}

#[derive(Default)]
struct Turn {
    is_done: bool,
    /// There can be several, if the file is saved again before its turn comes.
    outcomes: Vec<Outcome>,
}

impl FirstPass {
    /// The outcomes of the next file in order. Unless `force` is set, the file must be done.
    fn take_next(&mut self, force: bool) -> Option<Vec<Outcome>> {
        let next = self.order.front()?;
        if !force && self.turns.get(next).is_some_and(|turn| !turn.is_done) {
            return None;
        }
        let turn = self.turns.remove(&self.order.pop_front()?);
        Some(turn.unwrap_or_default().outcomes)
    }
}

impl Reporter {
    pub fn new(flags: ReportFlags, root: &Root, arguments: String) -> Result<Self> {
        let folder = or_here(root.path()).to_owned();
        let mut report = Report::new(Task::Run, flags);
        report.printer.stop_waiting(&folder)?;
        Ok(Self {
            last_line: (!report.printer.is_json() && console::is_terminal()).then(String::new),
            report,
            folder,
            arguments,
            first_pass: None,
            unreadable: HashSet::new(),
            counts: HashMap::new(),
            unused: BTreeMap::new(),
            is_plain: root.location == Location::Plain,
        })
    }

    pub fn begin(&mut self, survey: Survey) {
        survey.warn_of_strays(|path, message| self.report.printer.warning(path, message));
        let mut pass = FirstPass { total: survey.entries.len(), ..FirstPass::default() };
        for entry in survey.entries {
            let path = entry.path().to_owned();
            let mut turn = Turn::default();
            if let Some(outcome) = entry.known_outcome() {
                self.unreadable.extend((outcome.status == Status::Error).then(|| path.clone()));
                turn = Turn { is_done: true, outcomes: vec![outcome] };
            }
            pass.order.push_back(path.clone());
            pass.turns.insert(path, turn);
        }
        self.first_pass = Some(pass);
    }

    /// Tells the outcome of an input whose status was `earlier`.
    pub fn tell(&mut self, outcome: Outcome, earlier: Option<Status>) {
        self.uncount(earlier);
        self.is_plain &= outcome.is_plain || outcome.hashes.is_none();
        *self.counts.entry(outcome.status).or_default() += 1;
        self.done(&outcome.path.clone(), Some(outcome));
    }

    fn uncount(&mut self, status: Option<Status>) {
        if let Some(count) = status.and_then(|status| self.counts.get_mut(&status)) {
            *count -= 1;
        }
    }

    /// Takes note that `input` is done, and tells its outcome now or in its turn.
    pub fn done(&mut self, input: &Path, outcome: Option<Outcome>) {
        if let Some(turn) = self.first_pass.as_mut().and_then(|pass| pass.turns.get_mut(input)) {
            turn.is_done = true;
            turn.outcomes.extend(outcome);
        } else if let Some(outcome) = outcome {
            self.report.outcome(&outcome);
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

    /// Tells the outcomes of the first pass whose turn has come, and its end when that comes.
    /// After that, it keeps the last line of a terminal up to date.
    pub fn advance(&mut self) {
        let Some(pass) = &mut self.first_pass else {
            return self.renew_last_line();
        };
        while let Some(outcomes) = pass.take_next(false) {
            outcomes.iter().for_each(|outcome| self.report.outcome(outcome));
        }
        self.report.printer.progress(pass.total - pass.order.len(), pass.total);
        if !pass.order.is_empty() {
            return;
        }
        self.first_pass = None;
        self.report.summary(&self.arguments);
        let mut message = format!("Watching {} for *.in and *.txt files; ", shown(&self.folder));
        if !self.is_plain {
            message += &format!("`ignatius review{}` shows the news; ", self.arguments);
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
        let listed = [Status::Ok, Status::New, Status::Changed, Status::Disputed, Status::Error];
        let mut line = listed.map(|it| format!("{} {}", count(it), it.name())).join(", ");
        if count(Status::Orphan) > 0 {
            line += &format!(", {} orphan", count(Status::Orphan));
        }
        let new = if self.is_plain { 0 } else { count(Status::New) };
        if new + count(Status::Changed) + count(Status::Orphan) > 0 {
            line += &format!("; next: ignatius review{}", self.arguments);
        } else if count(Status::Disputed) + count(Status::Error) > 0 {
            line += &format!("; next: ignatius verify{}", self.arguments);
        } else {
            line += "; nothing waits";
        }
        // If the terminal is paused, the line is offered again next time.
        if line != *last_line && self.report.printer.keep_last_line(line.clone()) {
            *last_line = line;
        }
    }

    /// Tells what is done of a first pass that was stopped, and ends the report.
    pub fn finish(mut self) -> Result<()> {
        while let Some(outcomes) = self.first_pass.as_mut().and_then(|pass| pass.take_next(true)) {
            outcomes.iter().for_each(|outcome| self.report.outcome(outcome));
        }
        self.report.finish().map(drop)
    }
}
