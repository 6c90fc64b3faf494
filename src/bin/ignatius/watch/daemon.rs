//! The daemon's loop: take messages, scan where needed, look at what is due, report.

use super::events::{Change, WatchEvent, explain};
use super::inputs::Inputs;
use super::record::Waits;
use super::reporter::Reporter;
use super::sensor::{Polling, Sensor};
use super::workers::{Done, Workers};
use crate::console::{self, Exit, ReportFlags, shown};
use crate::corpus::find::Found;
use crate::corpus::layout::{Root, Scope};
use crate::disk::is_same_file;
use crate::sys;
use anyhow::{Context, Result};
use std::env;
use std::path::{Path, PathBuf};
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
pub fn run(watched: Scope, settings: Settings, flags: ReportFlags) -> Result<()> {
    let root = watched.roots[0].clone();
    let has_relative_path = root.path().is_relative() || root.snapshots().is_relative();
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
            start_folder: env::current_dir().ok().filter(|_| has_relative_path),
            has_said_it_is_gone: false,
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
    /// The full path of the folder that we were started in, if our paths lead from there.
    start_folder: Option<PathBuf>,
    has_said_it_is_gone: bool,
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

    /// A process stays in its folder even when that is deleted. So if a project is cloned anew, we
    /// must enter the folder that now has the path.
    fn follow_start_folder(&mut self) {
        let Some(folder) = &self.start_folder else { return };
        if !is_same_file(folder, Path::new(".")) && env::set_current_dir(folder).is_ok() {
            self.has_lost_events = true;
        }
        let is_gone = env::current_dir().is_err();
        if is_gone && !self.has_said_it_is_gone {
            console::note(format!(
                "Waiting for {} to come back, as it was deleted.",
                shown(folder)
            ));
        }
        self.has_said_it_is_gone = is_gone;
    }

    fn mend_watches(&mut self) {
        self.follow_start_folder();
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
