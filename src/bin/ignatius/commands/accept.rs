//! `accept`: the pipeline once more, storing each new or changed answer as its snapshot.

use super::run::{no_inputs, report_all};
use crate::corpus::find::{Pruner, Survey};
use crate::corpus::layout::{CASES, Root, accept_command};
use crate::corpus::pipeline::holds_answer_of_snapshot;
use crate::disk;
use crate::flags::{CorpusFlags, ReportFlags};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::Report;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Folders or input files
    #[arg(value_name = "PATH", default_value = CASES)]
    paths: Vec<PathBuf>,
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
    let roots = Root::all(&args.paths, snapshots)?;
    let mut survey = Survey::of(&roots, Task::Accept);
    let mut report = Report::new(Task::Accept, &args.report, None)?;
    if survey.entries.is_empty() {
        report.alert(&args.paths[0], &no_inputs(&args.paths).message);
    }
    let mut orphans = Vec::new();
    if args.prune && survey.is_complete() {
        orphans.extend(survey.entries.extract_if(.., |entry| entry.is_orphan()));
    }
    report_all(&survey, Task::Accept, &args.corpus, &mut report)?;
    let mut pruner = Pruner::new(&roots);
    for orphan in &orphans {
        prune(orphan.path(), &mut pruner, &mut report);
    }
    if args.prune && !survey.is_complete() {
        report.alert(&args.paths[0], "nothing is pruned, as some of the corpus could not be read");
    }
    report.summary();
    if !args.prune {
        report.advise(&accept_command(&args.paths, snapshots));
    }
    report.finish()
}

fn prune(orphan: &Path, pruner: &mut Pruner<'_>, report: &mut Report) {
    if let Some(doubt) = pruner.doubt(orphan, |file| holds_answer_of_snapshot(file, orphan)) {
        let mut outcome = Outcome::new(orphan, Status::Orphan);
        outcome.alerts.push(format!("kept, as {doubt}; delete it yourself if it is not needed"));
        return report.outcome(&outcome);
    }
    match disk::remove(orphan) {
        Ok(()) => report.removed(orphan),
        Err(error) => report.outcome(&Outcome::error(orphan, error)),
    }
}
