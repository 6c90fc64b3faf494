//! The daemon's loop: take messages, scan where needed, start what is due, report what is done.

use super::events::explain;
use super::reporter::Reporter;
use super::schedule::{Hint, retry_after};
use super::sensor::Sensor;
use super::tracker::{Due, Tracker};
use super::workers::{Done, Workers};
use super::{Message, Settings};
use crate::corpus::{Case, Entry, Root, Stamp, Survey, forget, or_here};
use crate::finding::Finding;
use crate::outcome::{Outcome, Status, Task};
use crate::report::{Report, console};
use crate::wording::shown;
use anyhow::Result;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

/// How often the watched folders themselves are looked at; no event says that one has come back.
const TICK: Duration = Duration::from_millis(200);

/// Under a flood of messages, so many are taken before the other work gets its turn.
const BATCH: usize = 4096;

pub struct Daemon {
    settings: Settings,
    reporter: Reporter,
    sensor: Sensor,
    tracker: Tracker,
    workers: Workers,
    running: usize,
    events_lost: bool,
    stopping: bool,
}

impl Daemon {
    pub fn new(
        root: Root,
        settings: Settings,
        report: Report,
        sender: Sender<Message>,
    ) -> Result<Self> {
        Ok(Self {
            workers: Workers::new(settings.jobs, sender.clone())?,
            sensor: Sensor::new(settings.poll, sender),
            tracker: Tracker::new(root, settings.settle(settings.poll.is_some())),
            settings,
            reporter: Reporter::new(report),
            running: 0,
            events_lost: false,
            stopping: false,
        })
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        self.begin();
        let mut next_tick = Instant::now();
        while !self.stopping {
            if self.events_lost || next_tick <= Instant::now() {
                self.mend_watches();
                next_tick = Instant::now() + TICK;
            }
            self.scan();
            self.start_due();
            if self.reporter.advance() {
                self.announce_ready();
            }
            let wake = next_tick.min(self.sensor.next_scan);
            let wake = self.tracker.schedule.next_due().map_or(wake, |due| due.min(wake));
            let first = messages.recv_timeout(wake.saturating_duration_since(Instant::now()));
            for message in first.into_iter().chain(messages.try_iter()).take(BATCH) {
                self.handle(message);
            }
        }
        self.stop(messages);
    }

    fn stop(&mut self, messages: &Receiver<Message>) {
        self.workers.cancel();
        let mut patience = TICK;
        while self.running > 0 {
            match messages.recv_timeout(patience) {
                Ok(message) => self.handle(message),
                Err(_) => {
                    console::note("Finishing the files in hand; Ctrl-C again quits at once.");
                    patience = Duration::MAX;
                }
            }
        }
        self.reporter.stop();
    }

    /// Watches first and then walks, so that nothing falls between the two.
    fn begin(&mut self) {
        if let Err(error) = self.sensor.restart(&self.tracker.root) {
            self.poll_instead(&error);
        }
        let began = Instant::now();
        let survey = Survey::of(std::slice::from_ref(&self.tracker.root), Task::Run);
        self.sensor.scanned(began.elapsed());
        survey.sweep();
        for entry in &survey.entries {
            if let Entry::Case(case) = entry {
                self.tracker.schedule.note(&case.input, Hint::Saved, began);
            }
        }
        self.reporter.begin(survey);
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Changed(path, change) => self.tracker.observe(&path, change),
            Message::EventsLost => self.events_lost = true,
            Message::WatchFailed(error) => self.poll_instead(&error),
            Message::Done(done) => self.conclude(*done),
            Message::Stop => self.stopping = true,
        }
    }

    fn mend_watches(&mut self) {
        // Folders that were made while events were lost have no watch, so all are made anew.
        let renewed = if std::mem::take(&mut self.events_lost) {
            self.sensor.restart(&self.tracker.root).map(|()| true)
        } else {
            self.sensor.renew_stale()
        };
        match renewed {
            Ok(true) => self.sensor.next_scan = Instant::now(),
            Ok(false) => {}
            Err(error) => self.poll_instead(&error),
        }
    }

    fn poll_instead(&mut self, error: &notify::Error) {
        if !self.sensor.is_polling() {
            self.sensor.fall_back_to_polling();
            self.tracker.schedule.settle = self.settings.settle(true);
            self.reporter.report.alert(or_here(&self.tracker.root.path), &explain(error));
        }
    }

    fn scan(&mut self) {
        let is_full = self.sensor.next_scan <= Instant::now();
        if is_full {
            self.tracker.want_full_scan();
        }
        if !self.tracker.wants_scan() {
            return;
        }
        self.sensor.catch_up();
        let began = Instant::now();
        self.tracker.scan().iter().for_each(|error| self.reporter.walk_error(error));
        if is_full {
            self.sensor.scanned(began.elapsed());
        }
    }

    fn start_due(&mut self) {
        let now = Instant::now();
        while let Some((input, hint)) = self.tracker.schedule.take_due(now) {
            let case = self.tracker.root.case(&input);
            match self.tracker.confirm(&case, hint) {
                Due::Solve { bytes } => {
                    self.running += 1;
                    self.workers.start(case, hint, bytes);
                    continue;
                }
                Due::Forget => self.forget(&case),
                Due::Misnamed => self.reporter.report.misnamed(std::slice::from_ref(&input)),
                Due::Nothing => {}
            }
            self.tracker.schedule.finish(&input);
        }
    }

    fn forget(&mut self, case: &Case) {
        if let Err(error) = forget(case) {
            self.reporter.report.warning(&case.input, &Finding::from(error).message);
        }
        self.reporter.done(&case.input, None);
        if self.tracker.ledger.remove(&case.input) {
            self.reporter.report.removed(&case.input);
            self.tracker.recheck_rivals(&case.input);
        }
    }

    fn conclude(&mut self, Done { case, hint, stamps, outcome }: Done) {
        let (input, now) = (&case.input, Instant::now());
        self.running -= 1;
        self.tracker.schedule.finish(input);
        let newer = self.tracker.schedule.waiting(input);
        // An error in a file that is already being saved again is no news.
        let is_overtaken = |outcome: &Outcome| {
            outcome.status == Status::Error && matches!(newer, Some(Hint::Saved | Hint::Writing))
        };
        let Some(outcome) = outcome.filter(|outcome| !is_overtaken(outcome)) else {
            // Events will say whether it is still being written; without them, assume so.
            return match self.sensor.is_polling() {
                true => self.tracker.await_quiet(input, Stamp::of(input)),
                false => self.tracker.schedule.note(input, Hint::Recheck(TICK / 10), now),
            };
        };
        if outcome.finding.as_ref().is_some_and(|finding| finding.transient) {
            self.tracker.schedule.note(input, retry_after(hint), now);
        }
        if self.tracker.ledger.record(&outcome, stamps, hint) {
            self.tracker.recheck_rivals(input);
            self.reporter.done(input, Some(outcome));
        }
    }

    fn announce_ready(&mut self) {
        self.reporter.report.summary(Some(&self.settings.accept));
        let folder = shown(or_here(&self.tracker.root.path));
        self.reporter.report.ready(&format!(
            "Watching {folder} for *.in and *.txt files; `{}` stores new answers; Ctrl-C stops.",
            self.settings.accept
        ));
    }
}
