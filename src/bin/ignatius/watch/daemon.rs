//! The daemon's loop: take messages, scan where needed, look at what is due, report.

use super::events::{Change, WatchEvent, explain};
use super::inputs::Inputs;
use super::place::{Occupant, Place};
use super::record::Waits;
use super::reporter::Reporter;
use super::sensor::{Polling, Sensor};
use super::workers::{Done, Workers};
use crate::console::{self, Exit, ReportFlags, shown};
use crate::corpus::find::Found;
use crate::corpus::layout::{Root, Scope};
use crate::sys;
use anyhow::{Context, Result};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// How often we look at the two top folders. No event says that one of them has come back.
const TICK: Duration = Duration::from_millis(400);

/// Under a flood, so many messages are taken, and so many looks, before the others get their turn.
const MESSAGES_PER_TURN: usize = 4096;
const LOOKS_PER_TURN: usize = 256;

pub struct Settings {
    pub polling: Polling,
    pub settle: Option<Duration>,
    pub jobs: usize,
}

/// All that other threads can tell the daemon's thread. If nobody receives, the daemon is stopping.
enum Message {
    Sensed(WatchEvent),
    Done(Done),
    Stop,
}

/// Runs until Ctrl-C or SIGTERM.
pub fn run(
    mut watched: Scope,
    given_snapshots: Option<&Path>,
    settings: Settings,
    flags: ReportFlags,
) -> Result<()> {
    let place = Place::fix(watched.first(), given_snapshots)?;
    let occupant = place.occupant();
    let root = place.root();
    watched.roots = vec![root.clone()];
    let (sender, messages) = mpsc::channel();
    let mut first_request = Some(sender.clone());
    let on_stop_request = move |_| match first_request.take() {
        Some(sender) => drop(sender.send(Message::Stop)),
        None => std::process::exit(Exit::Success as i32),
    };
    sys::signals::on_interrupt(on_stop_request).context("cannot listen for signals")?;

    let from_workers = sender.clone();
    let deliver = move |done| drop(from_workers.send(Message::Done(done)));
    std::thread::scope(|scope| {
        let workers = Workers::new(scope, settings.jobs, deliver)?;
        let forward = Arc::new(move |event| drop(sender.send(Message::Sensed(event))));
        let sensor = Sensor::new(root.clone(), settings.polling, forward, Instant::now());
        let waits = Waits::new(settings.settle, sensor.has_close_events());
        let reporter = Reporter::new(flags, watched)?;
        let mut daemon = Daemon {
            root: root.clone(),
            settle: settings.settle,
            sensor,
            inputs: Inputs::new(root.clone(), waits, workers, reporter),
            place,
            occupant,
            has_untold_orphans: false,
            has_lost_events: false,
            is_stopping: false,
        };
        daemon.begin();
        daemon.serve(&messages);
        daemon.stop(&messages)
    })
}

struct Daemon {
    root: Root,
    settle: Option<Duration>,
    sensor: Sensor,
    inputs: Inputs,
    place: Place,
    occupant: Option<Occupant>,
    /// Whether we have started over, and wait for the new folder to be whole.
    has_untold_orphans: bool,
    has_lost_events: bool,
    is_stopping: bool,
}

impl Daemon {
    /// Watches first and then walks, so that nothing falls between the two.
    fn begin(&mut self) {
        let began = Instant::now();
        if let Err(error) = self.sensor.restart(began) {
            self.poll_instead(&error);
        }
        for top in self.sensor.tops() {
            self.sensor.enter(&top);
        }
        let mut files = 0;
        let observe = |found: &Found| match found {
            Found::Folder(folder) => self.sensor.enter(folder),
            _ => files += 1,
        };
        self.inputs.begin(observe, began);
        self.sensor.scanned_all(files);
    }

    fn serve(&mut self, messages: &Receiver<Message>) {
        let mut next_tick = Instant::now();
        while !self.is_stopping {
            self.follow_place();
            if self.has_lost_events || next_tick <= Instant::now() {
                self.mend_watches();
                next_tick = Instant::now() + TICK;
            }
            // What is due is judged by the time before the scan, as events may wait during it.
            let now = Instant::now();
            self.scan();
            self.inputs.look_at_due(LOOKS_PER_TURN, now);
            self.inputs.resume_blocked(now);
            self.inputs.reporter.advance();

            let mut wake = self.sensor.next_due();
            if !self.sensor.is_polling() {
                wake = wake.min(next_tick);
            }
            let wake = self.inputs.next_due().map_or(wake, |due| due.min(wake));
            let first = messages.recv_timeout(wake.saturating_duration_since(Instant::now()));
            for message in first.into_iter().chain(messages.try_iter()).take(MESSAGES_PER_TURN) {
                self.handle(message);
            }
        }
    }

    fn handle(&mut self, message: Message) {
        let now = Instant::now();
        match message {
            Message::Sensed(WatchEvent::Changed(path, change)) => {
                log::debug!("event: {}: {change:?}", shown(&path));
                if !self.sensor.take_folder_event(&path, change) {
                    self.inputs.take_event(&path, change, now);
                } else if change == Change::Created && !self.root.holds_snapshot(&path) {
                    self.inputs.burst.expect_more(now);
                }
            }
            Message::Sensed(WatchEvent::EventsLost) => self.has_lost_events = true,
            Message::Sensed(WatchEvent::WatchFailed(error)) => self.poll_instead(&error),
            Message::Done(done) => self.inputs.conclude(done, now),
            Message::Stop => self.is_stopping = true,
        }
    }

    fn scan(&mut self) {
        let is_full = self.sensor.plan_scans(Instant::now());
        let mut errors = Vec::new();
        let mut files = 0;
        for scan in self.sensor.scan() {
            log::debug!("scan: {}: {} files", shown(&scan.folder), scan.files.len());
            errors.extend(scan.errors);
            files += scan.files.len();
            self.inputs.scanned(&scan.folder, scan.files);
        }
        self.inputs.reporter.scan_errors(&errors, is_full);
        if is_full {
            self.sensor.scanned_all(files);
        }
        let now = Instant::now();
        if self.inputs.burst.is_recent(now) {
            self.sensor.poll_folders_soon(now);
        }
    }

    /// Starts over if another folder has come to the path. This comes before every look, so that
    /// the inputs of one project are not compared with the snapshots of another.
    fn follow_place(&mut self) {
        let now = Instant::now();
        if self.has_untold_orphans && !self.inputs.burst.is_recent(now) {
            self.has_untold_orphans = false;
            self.inputs.tell_orphans();
        }
        let occupant = self.place.occupant();
        if occupant == self.occupant {
            return;
        }
        self.occupant = occupant;
        let name = shown(self.root.path());
        if self.occupant.is_none() {
            return console::note(format!("Waiting for {name} to come back, as it is gone."));
        }
        console::note(format!("Starting over, as another folder has come to {name}."));
        self.root = self.place.root();
        self.sensor.start_over(self.root.clone());
        self.inputs.start_over(self.root.clone(), now);
        self.has_untold_orphans = true;
        self.has_lost_events = true;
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
        self.sensor.look_at_ignore_files(now);
        if let Err(error) = mended {
            self.poll_instead(&error);
        }
    }

    fn poll_instead(&mut self, error: &notify::Error) {
        if !self.sensor.is_polling() {
            self.sensor.fall_back_to_polling(Instant::now());
            self.inputs.waits = Waits::new(self.settle, false);
            self.inputs.reporter.alert(&explain(error));
        }
    }

    fn stop(mut self, messages: &Receiver<Message>) -> Result<()> {
        self.inputs.workers.cancel();
        let mut patience = TICK;
        while self.inputs.workers.unfinished > 0 {
            match messages.recv_timeout(patience) {
                Ok(message) => self.handle(message),
                Err(_) => {
                    let note = "Finishing the files in hand; Ctrl-C again quits at once.";
                    self.inputs.reporter.report.printer.note(note);
                    patience = Duration::MAX;
                }
            }
        }
        self.inputs.finish()
    }
}
