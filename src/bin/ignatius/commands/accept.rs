//! `accept`: the pipeline once more, storing each new or changed answer as its snapshot.

use super::run::{no_inputs, report_all};
use crate::corpus::{CASES, Entry, Root, Survey, accept_command, remove};
use crate::flags::{CorpusFlags, ReportFlags};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::Report;
use anyhow::Result;
use std::path::PathBuf;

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
    let mut survey = Survey::of(&Root::all(&args.paths, snapshots)?, Task::Accept);
    let mut report = Report::new(Task::Accept, &args.report, None)?;
    if survey.entries.is_empty() {
        let Outcome { path, finding, .. } = no_inputs(&args.paths);
        finding.iter().for_each(|finding| report.alert(&path, &finding.message));
    }
    let prunes = args.prune && survey.complete;
    let is_orphan =
        |entry: &mut Entry| matches!(entry, Entry::Known(it) if it.status == Status::Orphan);
    let orphans: Vec<_> =
        survey.entries.extract_if(.., |entry| prunes && is_orphan(entry)).collect();
    report_all(&survey, Task::Accept, &args.corpus, &mut report)?;
    for path in orphans.iter().map(Entry::path) {
        match remove(path) {
            Ok(()) => report.removed(path),
            Err(error) => report.file(&Outcome::error(path, error)),
        }
    }
    if args.prune && !prunes {
        report.alert(&args.paths[0], "nothing is pruned, as some of the corpus could not be read");
    }
    report.summary((!args.prune).then(|| accept_command(&args.paths, snapshots)).as_deref());
    report.finish()
}
