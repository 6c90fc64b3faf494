//! `watch`: the daemon's flags.

use super::flags::CorpusFlags;
use crate::console::values::{duration, positive_duration};
use crate::console::{Diagnostic, Exit, ReportFlags, shown};
use crate::corpus::layout::{Role, Scope, default_cases};
use crate::corpus::start;
use crate::watch::{self, Polling, Settings};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// The folder; it is created if it is missing [default: cases, here or in a folder above]
    dir: Option<PathBuf>,
    /// Solve a file only when it has been quiet this long, even if it was closed [default: no wait
    /// after a close, 1s while it is open, and 100ms where the system does not report closing]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    settle: Option<Duration>,
    /// Scan instead of waiting for events, as network, WSL and Docker mounts need [default: 500ms,
    /// and longer in a large folder]
    #[arg(long, value_name = "INTERVAL", require_equals = true, value_parser = positive_duration)]
    poll: Option<Option<Duration>>,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let snapshots = args.corpus.snapshots.as_deref();
    let dir = &args.dir.clone().unwrap_or_else(default_cases);
    let polling = match args.poll {
        None => Polling::Off,
        Some(None) => Polling::Automatic,
        Some(Some(interval)) => Polling::Every(interval),
    };
    if !dir.is_dir() {
        create_folder(dir, polling)?;
    }
    let settings = Settings { polling, settle: args.settle, jobs: args.corpus.jobs.count() };
    watch::run(Scope::new(args.dir.as_slice(), snapshots)?, snapshots, settings, args.report)?;
    Ok(Exit::Success)
}

fn create_folder(dir: &Path, polling: Polling) -> Result<()> {
    let name = shown(dir);
    if dir.exists() || Role::of(dir) == Role::Input {
        let message = format!("{name} is not a folder");
        bail!(Diagnostic::new(message).with_hint("watch the folder that holds your inputs"));
    }
    if polling == Polling::Automatic && duration(&name).is_ok() {
        let message = format!("{name} looks like an interval, not a folder");
        bail!(Diagnostic::new(message).with_hint(format!("write it as --poll={name}")));
    }
    start::create_folder(dir)
}
