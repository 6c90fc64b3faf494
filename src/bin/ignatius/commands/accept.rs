//! `accept`: the pipeline once more, storing each new or changed answer as its snapshot.

use super::flags::{CorpusFlags, Paths};
use crate::console::{Exit, ReportFlags};
use crate::corpus::Task;
use crate::corpus::report::Report;
use crate::corpus::run::accept_all;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let scope = args.paths.scope(args.corpus.snapshots.as_deref())?;
    let mut report = Report::new(Task::Accept, args.report);
    accept_all(&scope, args.corpus.jobs.count(), &mut report)?;
    report.summary(&scope);
    report.finish()
}
