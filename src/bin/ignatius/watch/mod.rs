//! The daemon. Its promise: once the folder is quiet, every valid input has its answer.
//!
//! One thread owns all state and reports. Events, results and signals reach it as messages.

mod daemon;
mod events;
mod ledger;
mod reporter;
mod schedule;
mod sensor;
mod tracker;
mod workers;

use crate::corpus::Root;
use crate::outcome::Exit;
use crate::report::Report;
use crate::signals;
use anyhow::Result;
use daemon::Daemon;
pub use sensor::DEFAULT_POLL;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

pub struct Settings {
    pub poll: Option<Duration>,
    pub settle: Option<Duration>,
    pub jobs: Option<NonZeroUsize>,
    /// The command that accepts this corpus.
    pub accept: String,
}

impl Settings {
    fn settle(&self, polling: bool) -> Duration {
        // With close events, only a writer that keeps its file open ever waits, so it can be long.
        let has_close = events::has_close_events() && !polling;
        self.settle.unwrap_or(Duration::from_millis(if has_close { 1000 } else { 100 }))
    }
}

enum Message {
    Changed(PathBuf, events::Change),
    /// The system's queue overflowed, or a watched folder went.
    EventsLost,
    WatchFailed(notify::Error),
    Done(Box<workers::Done>),
    Stop,
}

/// Runs until SIGINT or SIGTERM.
pub fn run(root: Root, settings: Settings, report: Report) -> Result<()> {
    let (sender, receiver) = mpsc::channel();
    let mut first_signal = Some(sender.clone());
    signals::on(&[SIGINT, SIGTERM], move |_| match first_signal.take() {
        Some(sender) => drop(sender.send(Message::Stop)),
        None => std::process::exit(Exit::Success as i32),
    })?;
    Daemon::new(root, settings, report, sender)?.run(&receiver);
    Ok(())
}
