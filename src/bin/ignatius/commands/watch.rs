//! `watch`: the daemon's flags.

use crate::corpus::{CASES, Role, Root, accept_command};
use crate::finding::Finding;
use crate::flags::{CorpusFlags, ReportFlags, duration, positive_duration};
use crate::outcome::{Exit, Task};
use crate::report::Report;
use crate::watch::{self, DEFAULT_POLL, Settings};
use crate::wording::shown;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// The folder; it is created if it is missing
    #[arg(default_value = CASES)]
    dir: PathBuf,
    /// Solve a file that is still open once it has been quiet this long [default: 1s, or 100ms
    /// where the system does not report closing]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    settle: Option<Duration>,
    /// Scan instead of waiting for events, as network, WSL and Docker mounts need [default: 500ms]
    #[arg(long, value_name = "INTERVAL", require_equals = true, value_parser = positive_duration)]
    poll: Option<Option<Duration>>,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let (dir, snapshots) = (&args.dir, args.corpus.snapshots.as_deref());
    ensure!(
        dir.is_dir() || !(dir.exists() || Role::of(dir) == Role::Input),
        Finding::new(format!("{} is not a folder", shown(dir)))
            .with_hint("watch the folder that holds your inputs")
    );
    ensure!(
        dir.is_dir() || args.poll != Some(None) || duration(&shown(dir)).is_err(),
        Finding::new(format!("{} looks like an interval, not a folder", shown(dir)))
            .with_hint(format!("write it as --poll={}", shown(dir)))
    );
    std::fs::create_dir_all(dir).with_context(|| format!("cannot create {}", shown(dir)))?;
    let settings = Settings {
        poll: args.poll.map(|interval| interval.unwrap_or(DEFAULT_POLL)),
        settle: args.settle,
        jobs: args.corpus.jobs,
        accept: accept_command(std::slice::from_ref(dir), snapshots),
    };
    watch::run(Root::new(dir, snapshots), settings, Report::new(Task::Run, &args.report, None)?)?;
    Ok(Exit::Success)
}
