//! `prune`: deleting what is left of the inputs that are gone.

use super::flags::Paths;
use crate::console::{Exit, ReportFlags};
use crate::corpus::Task;
use crate::corpus::prune::prune_all;
use crate::corpus::report::Report;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The snapshots of the one PATH are in this folder
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let scope = args.paths.scope(args.snapshots.as_deref())?;
    let mut report = Report::new(Task::Prune, args.report);
    prune_all(&scope, &mut report);
    report.summary(&scope);
    report.finish()
}
