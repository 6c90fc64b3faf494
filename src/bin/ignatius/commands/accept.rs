//! `accept`: the pipeline once more, storing each new or changed answer as its snapshot.

use super::flags::CorpusFlags;
use super::paths::Paths;
use super::prune::{prune_orphans, take_orphans};
use super::run::report_all;
use crate::corpus::find::Survey;
use crate::outcome::{Exit, Task};
use crate::report::{Report, ReportFlags};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Also delete the snapshots whose input is gone
    #[arg(long)]
    prune: bool,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let snapshots = args.corpus.snapshots.as_deref();
    let roots = args.paths.roots(snapshots)?;
    let mut survey = Survey::of(&roots, Task::Accept);
    let mut report = Report::new(Task::Accept, &args.report);
    if survey.entries.is_empty() {
        report.alert(&args.paths.first(), &args.paths.no_inputs().message);
    }
    let mut orphans = Vec::new();
    if args.prune {
        orphans = take_orphans(&mut survey, &args.paths, &mut report);
    }
    report_all(&survey, Task::Accept, &args.corpus, &mut report)?;
    prune_orphans(&orphans, &roots, &mut report);
    report.summary();
    report.advise(&args.paths.arguments(snapshots));
    report.finish()
}
