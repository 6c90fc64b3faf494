//! The daemon's loop: take messages, scan where needed, start what is due, report what is done.

use super::events::explain;
use super::message::{Change, Message};
use super::reporter::Reporter;
use super::schedule::Waits;
use super::sensor::{Polling, Sensor};
use super::tracker::{Due, Tracker};
use super::workers::Workers;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::Root;
use crate::corpus::pipeline::forget;
use crate::diagnostic::Diagnostic;
use crate::outcome::{Exit, Task};
use crate::report::Report;
use crate::sys;
use anyhow::{Context, Result};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// How often we look at the two top folders. No event says that one of them has come back.
const TICK: Duration = Duration::from_millis(200);

/// Under a flood of messages, so many are taken before the other work gets its turn.
const BATCH: usize = 4096;

pub struct Settings {
    pub polling: Polling,
    pub settle: Option<Duration>,
    pub jobs: usize,
    /// What gives another command this corpus.
    pub arguments: String,
}

/// Runs until Ctrl-C or SIGTERM.
pub fn run(root: &Root, settings: Settings, report: Report) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let mut first_request = Some(sender.clone());
    let on_stop_request = move || match first_request.take() {
        Some(sender) => drop(sender.send(Message::Stop)),
        None => std::process::exit(Exit::Success as i32),
    };
    sys::signals::on_stop_request(on_stop_request).context("cannot listen for signals")?;

    let sensor = Sensor::new(root, settings.polling, sender.clone(), Instant::now());
    let mut daemon = Daemon {
        settle: settings.settle,
        reporter: Reporter::new(report, root.path(), settings.arguments),
        tracker: Tracker::new(root.clone(), Waits::new(settings.settle, sensor.has_close_events())),
        sensor,
        workers: Workers::new(settings.jobs, sender)?,
        jobs_running: 0,
        has_lost_events: false,
        is_stopping: false,
    };
    daemon.begin(root);
    daemon.serve(&messages);
    daemon.stop(&messages)
}

struct Daemon {
    settle: Option<Duration>,
    reporter: Reporter,
    sensor: Sensor,
    tracker: Tracker,
    workers: Workers,
    jobs_running: usize,
    has_lost_events: bool,
    is_stopping: bool,
}

impl Daemon {
    /// Watches first and then walks, so that nothing falls between the two.
    fn begin(&mut self, root: &Root) {
        let began = Instant::now();
        if let Err(error) = self.sensor.restart(began) {
            self.poll_instead(&error);
        }
        self.tracker.begin(&mut |folder| self.sensor.cover(folder));
        let survey = Survey::of(std::slice::from_ref(root), Task::Run);
        self.sensor.scanned(began, Instant::now());
        survey.remove_stale_files();
        for entry in &survey.entries {
            if let Entry::Case(case) = entry {
                self.tracker.add_to_first_pass(&case.input, began);
            }
        }
        self.reporter.begin(survey);
    }

    fn serve(&mut self, messages: &Receiver<Message>) {
        let mut next_tick = Instant::now();
        while !self.is_stopping {
            if self.has_lost_events || next_tick <= Instant::now() {
                self.mend_watches();
                next_tick = Instant::now() + TICK;
            }
            // What is due is judged by the time before the scan, as events may wait during it.
            let now = Instant::now();
            self.scan();
            self.start_due(now);
            self.reporter.advance();

            let wake = next_tick.min(self.sensor.next_due());
            let wake = self.tracker.next_due().map_or(wake, |due| due.min(wake));
            let first = messages.recv_timeout(wake.saturating_duration_since(Instant::now()));
            for message in first.into_iter().chain(messages.try_iter()).take(BATCH) {
                self.handle(message);
            }
        }
    }

    fn stop(mut self, messages: &Receiver<Message>) -> Result<()> {
        self.workers.cancel();
        let mut patience = TICK;
        while self.jobs_running > 0 {
            match messages.recv_timeout(patience) {
                Ok(message) => self.handle(message),
                Err(_) => {
                    self.reporter.note("Finishing the files in hand; Ctrl-C again quits at once.");
                    patience = Duration::MAX;
                }
            }
        }
        self.reporter.finish()
    }

    fn handle(&mut self, message: Message) {
        let now = Instant::now();
        match message {
            Message::Changed(path, change) => {
                if change == Change::Removed {
                    self.sensor.uncover(&path);
                }
                self.tracker.observe(&path, change, now);
            }
            Message::EventsLost => self.has_lost_events = true,
            Message::WatchFailed(error) => self.poll_instead(&error),
            Message::Done(done) => {
                self.jobs_running -= 1;
                if let Some(outcome) = self.tracker.conclude(*done, self.sensor.is_polling(), now) {
                    self.reporter.done(&outcome.path.clone(), Some(outcome));
                }
            }
            Message::Stop => self.is_stopping = true,
        }
    }

    fn mend_watches(&mut self) {
        let now = Instant::now();
        // A folder may have moved while events were lost, so then all the watches are made anew.
        let mended = if self.has_lost_events {
            self.sensor.restart(now)
        } else {
            self.sensor.renew_stale(now)
        };
        self.has_lost_events = false;
        if let Err(error) = mended {
            self.poll_instead(&error);
        }
    }

    fn poll_instead(&mut self, error: &notify::Error) {
        if !self.sensor.is_polling() {
            self.sensor.fall_back_to_polling(Instant::now());
            self.tracker.set_waits(Waits::new(self.settle, false));
            self.reporter.alert(&explain(error));
        }
    }

    fn scan(&mut self) {
        let began = Instant::now();
        let is_full = self.sensor.is_scan_due(began);
        if is_full {
            self.tracker.want_full_scan(began);
        } else if self.sensor.is_glance_due(began) {
            self.tracker.glance();
            self.sensor.glanced(began, Instant::now());
        }
        let scanned = self.tracker.scan(&mut |folder| self.sensor.cover(folder));
        let ended = Instant::now();
        let errors = self.tracker.take_in(scanned, ended);
        self.reporter.scan_errors(&errors, is_full);
        if is_full {
            self.sensor.scanned(began, ended);
        }
        if self.tracker.is_in_burst(ended) {
            self.sensor.glance_soon(ended);
        }
    }

    fn start_due(&mut self, now: Instant) {
        while let Some(due) = self.tracker.take_due(now) {
            match due {
                Due::Solve { case, hint, size } => {
                    self.jobs_running += 1;
                    self.workers.start(case, hint, size);
                }
                Due::Forget { case, was_reported } => {
                    if let Err(error) = forget(&case) {
                        self.reporter.warning(&case.input, &Diagnostic::from(error).message);
                    }
                    self.reporter.done(&case.input, None);
                    if was_reported {
                        self.reporter.removed(&case.input);
                    }
                }
                Due::PassOver(path) => self.reporter.done(&path, None),
                Due::Warn { path, stray } => self.reporter.warning(&path, &stray.warning(0)),
            }
        }
    }
}
