//! Keeping track of every input. An event or a scan leads to a look at its files, and that says
//! what is due.

use super::burst::Burst;
use super::events::Change;
use super::record::{Committed, NOT_QUIET, Record, Solved, Step, Waits};
use super::reporter::Reporter;
use super::workers::{Done, Job, Workers};
use crate::console::shown;
use crate::corpus::find::{Entry, Found, Kind, Namesakes, StaleFile, Stray, Survey};
use crate::corpus::layout::header::is_our_snapshot;
use crate::corpus::layout::{
    Case, Listings, Role, Root, inputs_related_to, natural_key, paths_below,
};
use crate::corpus::pipeline::Stamps;
use crate::corpus::snapshot::renames::Renames;
use crate::corpus::{Outcome, Status, Task};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Two files whose events come within this time begin a burst.
const BURST_GAP: Duration = Duration::from_millis(5);

/// Looks are taken in the order of their times.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    due: Instant,
    input: Box<Path>,
}

/// The record of every input, and the queue of times at which to look at each again.
pub struct Inputs {
    root: Root,
    listings: Listings,
    /// The nodes of a map are often half empty, so the records are boxed to save memory.
    records: BTreeMap<PathBuf, Box<Record>>,
    queue: BTreeSet<Look>,
    renames: Renames,
    namesakes: Namesakes,
    pub burst: Burst,
    pub waits: Waits,
    pub workers: Workers,
    pub reporter: Reporter,
}

impl Inputs {
    pub fn new(root: Root, waits: Waits, workers: Workers, reporter: Reporter) -> Self {
        Self {
            root,
            listings: Listings::default(),
            records: BTreeMap::new(),
            queue: BTreeSet::new(),
            renames: Renames::default(),
            namesakes: Namesakes::default(),
            burst: Burst::default(),
            waits,
            workers,
            reporter,
        }
    }

    /// Begins the first pass, which is a `run`. All that it finds goes to `show`, and a folder does
    /// so before it is read.
    pub fn begin(&mut self, mut show: impl FnMut(&Found), now: Instant) {
        let mut files = Vec::new();
        let mut observe = |found: &Found| {
            show(found);
            if matches!(found, Found::File(path) if needs_record(path, &self.root)) {
                files.push(found.path().to_owned());
            }
        };
        let roots = std::slice::from_ref(&self.root);
        let survey = Survey::showing(roots, Task::Run, &mut self.listings, &mut observe);
        survey.remove_stale_files();
        files.extend(survey.strays.keys().filter(|it| Role::of(it) == Role::Expected).cloned());
        let orphans = survey.entries.iter().filter(|entry| entry.is_orphan()).map(Entry::path);
        for path in orphans.chain(survey.strays.keys().map(PathBuf::as_path)) {
            self.reconsider(path);
        }
        files.sort_by_cached_key(|path| natural_key(path));
        // No event is taken before these looks, so no file that is being written holds them up.
        for path in files {
            self.records.insert(path.clone(), Record::new(true, now));
            self.look(&path, now);
        }
        self.reporter.begin(&survey, self.workers.unfinished);
    }

    /// Goes on in another folder. The next scan finds each record out of date. A clone or an
    /// unpacker may still be filling that folder, so its files count as a burst.
    pub fn start_over(&mut self, root: Root, now: Instant) {
        self.listings = Listings::default();
        self.renames = Renames::default();
        self.reporter.start_over(&root);
        self.root = root;
        self.burst.expect_more(now);
    }

    /// Tells the snapshots that no input uses, as the first pass does.
    pub fn tell_orphans(&mut self) {
        let survey = Survey::of(std::slice::from_ref(&self.root), Task::Run);
        for orphan in survey.entries.iter().filter(|entry| entry.is_orphan()) {
            self.reconsider(orphan.path());
            self.reporter.report.outcome(&Outcome::new(orphan.path(), Status::Orphan));
        }
    }

    /// Queues a look at each input that an event about a file concerns.
    pub fn take_event(&mut self, path: &Path, change: Change, now: Instant) {
        self.listings.refresh(path);
        if self.is_ignored(path) {
            return;
        }
        self.reconsider(path);
        self.follow_burst(path, change, now);
        let mut inputs = inputs_related_to(path, &self.root, &mut self.listings);
        if needs_record(path, &self.root) || self.is_unused_answer(path) {
            inputs.push(path.to_owned());
        } else if inputs.is_empty() && change != Change::Removed {
            self.remove_if_stale(path);
        }
        for input in inputs {
            let record =
                self.records.entry(input.clone()).or_insert_with(|| Record::new(false, now));
            record.announce(path, change, self.waits, now);
            let quiet_at = record.quiet_at();
            let wait = quiet_at.unwrap_or(now) - now;
            log::debug!("{}: wait {wait:.0?}: {NOT_QUIET}", shown(&input));
            self.schedule(&input, quiet_at);
        }
    }

    fn follow_burst(&mut self, path: &Path, change: Change, now: Instant) {
        match (Role::of(path), change) {
            // Our own files arrive like this.
            (Role::Pending | Role::ErrorFile, _) | (Role::Out, Change::MovedIn) => {}
            (Role::Snapshot, _) => self.burst.prolong(now),
            (_, Change::Created | Change::MovedIn) => self.burst.arrived(path, BURST_GAP, now),
            (_, Change::Written | Change::Closed) => self.burst.written(path, now),
            (_, Change::Removed) => self.burst.departed(path),
            (_, Change::Touched) => {}
        }
    }

    /// Looks at every input in `folder`, where a scan has found these files.
    pub fn scanned(&mut self, folder: &Path, files: Vec<PathBuf>) {
        self.listings.forget_tree(folder);
        self.listings.refresh(folder);
        let now = Instant::now();
        for path in paths_below(&self.reporter.unused, folder) {
            self.reconsider(&path);
        }
        for path in files {
            self.reconsider(&path);
            if !needs_record(&path, &self.root) && !self.is_unused_answer(&path) {
                self.remove_if_stale(&path);
            } else if !self.records.contains_key(&path) {
                self.burst.arrived(&path, self.waits.unannounced, now);
                self.records.insert(path, Record::new(false, now));
            }
        }
        for input in paths_below(&self.records, folder) {
            self.look(&input, Instant::now());
        }
        if folder == self.root.path() {
            self.renames.retain(|snapshot| self.reporter.unused.contains_key(snapshot));
        }
    }

    fn is_ignored(&mut self, path: &Path) -> bool {
        self.root.ignores(path, false, &mut self.listings.ignores)
    }

    /// Takes note of whether `path` is a snapshot or an expected answer that no input uses.
    fn reconsider(&mut self, path: &Path) {
        let status = match Role::of(path) {
            Role::Snapshot => Status::Orphan,
            Role::Expected => Status::Error,
            _ => return,
        };
        let inputs = inputs_related_to(path, &self.root, &mut self.listings);
        let is_unused = inputs.iter().all(|input| self.is_ignored(input))
            && match status {
                Status::Orphan => is_our_snapshot(path).unwrap_or(false),
                _ => Stray::of_unused_answer(path) == Some(Stray::LoneAnswer),
            };
        if !is_unused {
            self.reporter.unused.remove(path);
        } else if self.reporter.unused.insert(path.to_owned(), status).is_none() {
            self.renames.add(path);
        }
    }

    fn reconsider_files_of(&mut self, case: &Case) {
        for path in case.expected.iter().chain([&case.snapshot]) {
            self.reconsider(path);
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        let next_look = self.queue.first().map(|look| look.due);
        next_look.into_iter().chain(self.workers.next_try()).min()
    }

    /// Takes up to `most` of the looks that are due.
    pub fn look_at_due(&mut self, most: usize, now: Instant) {
        for _ in 0..most {
            let Some(look) = self.queue.first().filter(|look| look.due <= now) else { break };
            let input = look.input.clone();
            self.look(&input, now);
        }
        // Nothing tells us of changes outside the root, so what we read there is not kept.
        self.listings.forget_unwatched(|folder| self.root.holds(folder));
    }

    fn look(&mut self, input: &Path, now: Instant) {
        self.schedule(input, None);
        let is_ignored = self.is_ignored(input);
        let Some(record) = self.records.get_mut(input) else { return };
        if record.is_running() {
            // Its files are changing under our own hands. The end of the job brings another look.
            return;
        }
        let case = Case::locate(input, &self.root, &mut self.listings);
        let mut stamps = Stamps::of(&case);
        stamps.is_gone |= is_ignored;
        let step = record.look(input, stamps, self.waits, &mut self.burst, now);
        record.is_in_first_pass &= step == Step::Solve;
        match step {
            Step::Rest => {}
            Step::Tell => {
                self.tell(input);
                self.schedule_next_look(input, now);
            }
            Step::LookAgainAt(time) => self.schedule(input, Some(time)),
            Step::Solve => self.solve(&case, stamps, now),
            Step::Forget => {
                self.withdraw(&case);
                self.records.remove(input);
            }
        }
    }

    fn solve(&mut self, case: &Case, stamps: Stamps, now: Instant) {
        let path = &case.input;
        if !self.reporter.unused.is_empty() {
            self.reconsider_files_of(case);
        }
        let stray = match Kind::of(path, &self.root, &mut self.listings) {
            Kind::Input(case) => return self.start_job(*case, stamps, now),
            Kind::Answer if self.is_unused_answer(path) => Stray::of_unused_answer(path),
            Kind::Unknown => Stray::of(path),
            Kind::Answer | Kind::Generated => None,
        };
        self.withdraw(case);
        let Some(record) = self.records.get_mut(path) else { return };
        // The survey has warned of those that were there at the start.
        record.has_warning |= std::mem::take(&mut record.is_in_first_pass) && stray.is_some();
        if let Some(stray) = stray.filter(|_| !record.has_warning) {
            // An expected answer often comes a moment before its input.
            let due = record.bad_news_due();
            if stray == Stray::LoneAnswer && now < due {
                return self.schedule(path, Some(due));
            }
            record.has_warning = true;
            self.reporter.report.printer.warning(path, stray.warning());
        }
        record.start(now);
        record.finish(Solved { stamps, is_transient: false }, now);
    }

    fn start_job(&mut self, mut case: Case, stamps: Stamps, now: Instant) {
        let Some(record) = self.records.get_mut(&case.input) else { return };
        self.namesakes.mark(&mut case);
        record.start(now);
        self.workers.start(Job { case, stamps, is_tentative: record.is_tentative });
    }

    fn is_unused_answer(&mut self, path: &Path) -> bool {
        Role::of(path) == Role::Expected
            && self.root.holds(path)
            && inputs_related_to(path, &self.root, &mut self.listings).is_empty()
    }

    /// Takes the end of a job.
    pub fn conclude(&mut self, done: Done, now: Instant) {
        self.workers.unfinished -= 1;
        match done {
            Done::Ended { input, result } => self.take_result(&input, result.map(|it| *it), now),
            Done::Blocked(job) => self.workers.set_aside(*job, now),
        }
    }

    fn take_result(&mut self, input: &Path, result: Option<Committed>, now: Instant) {
        let Some(record) = self.records.get_mut(input) else { return };
        record.conclude(input, result, self.waits, now);
        if std::mem::take(&mut record.is_in_first_pass) {
            self.tell(input);
            self.reporter.first_jobs_ended += 1;
        }
        self.schedule_next_look(input, now);
    }

    /// Tries the locks that jobs wait for. A lock may be held for ever, so the first pass goes on
    /// without the jobs that have waited long.
    pub fn resume_blocked(&mut self, now: Instant) {
        self.workers.resume_blocked(now);
        if self.reporter.report.printer.is_ready {
            return;
        }
        for input in self.workers.long_blocked() {
            let Some(record) = self.records.get_mut(input) else { continue };
            if std::mem::take(&mut record.is_in_first_pass) {
                self.reporter.first_jobs_ended += 1;
            }
        }
    }

    fn tell(&mut self, input: &Path) {
        let Some(record) = self.records.get_mut(input) else { return };
        let earlier = record.told.map(|told| told.status);
        let Some(mut outcome) = record.take_news() else { return };
        self.renames.annotate(&mut outcome, |snapshot| self.reporter.unused.contains_key(snapshot));
        self.reporter.tell(&outcome, earlier);
    }

    /// Tells the news that was still held back, if it still holds, and ends the report.
    pub fn finish(mut self) -> Result<()> {
        self.records.retain(|input, record| {
            let mut stamps = || Stamps::of(&Case::locate(input, &self.root, &mut self.listings));
            record.untold.is_some() && record.solved.is_some_and(|solved| solved.stamps == stamps())
        });
        for input in Vec::from_iter(self.records.keys().cloned()) {
            self.tell(&input);
        }
        self.reporter.report.finish().map(drop)
    }

    /// The file is gone, or is no input any more. Its `.out` and its snapshot stay.
    fn withdraw(&mut self, case: &Case) {
        self.namesakes.forget(&case.input);
        if !Role::of(&case.input).may_be_input() {
            return;
        }
        self.listings.refresh(&case.input);
        self.remove_if_stale(&case.error_file());
        self.remove_if_stale(&case.pending());
        self.reconsider_files_of(case);
        let Some(record) = self.records.get_mut(&case.input) else { return };
        record.untold = None;
        if let Some(told) = record.told.take() {
            self.reporter.removed(&case.input, told.status);
        }
    }

    fn remove_if_stale(&mut self, path: &Path) {
        if let Some(file) = StaleFile::of(path, &self.root, &mut self.listings) {
            let _ = file.remove();
        }
    }

    fn schedule_next_look(&mut self, input: &Path, now: Instant) {
        let due = self.records.get(input).and_then(|record| record.next_look(&self.burst, now));
        self.schedule(input, due);
    }

    /// Makes `due` the time of the next look at `input`.
    fn schedule(&mut self, input: &Path, due: Option<Instant>) {
        let Some(record) = self.records.get_mut(input) else { return };
        if let Some(earlier) = std::mem::replace(&mut record.due, due) {
            self.queue.remove(&Look { due: earlier, input: input.into() });
        }
        if let Some(due) = due {
            self.queue.insert(Look { due, input: input.into() });
        }
    }
}

/// Whether the file could be an input, or deserve a warning that it is none.
fn needs_record(path: &Path, root: &Root) -> bool {
    matches!(Role::of(path), Role::Input | Role::Bare | Role::Other) && root.holds(path)
}
