//! `run` and `verify`: every case through the pipeline, once.

use super::flags::CorpusFlags;
use super::paths::Paths;
use crate::corpus::find::Survey;
use crate::corpus::pipeline::process_all;
use crate::disk::leave_nothing_on_interrupt;
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::{Report, ReportFlags};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    report: ReportFlags,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub fn main(args: &Args, task: Task) -> Result<Exit> {
    let snapshots = args.corpus.snapshots.as_deref();
    let roots = args.paths.roots(snapshots)?;
    let mut report = Report::new(task, &args.report);
    report.export_to(args.junit.as_deref())?;
    let survey = Survey::of(&roots, task);
    report_all(&survey, task, &args.corpus, &mut report)?;
    // A CI job must not pass on a wrong path.
    if report.has_only(&[Status::Skipped, Status::Orphan]) {
        report.outcome(&Outcome::error(&args.paths.first(), args.paths.no_inputs()));
    }
    report.summary();
    report.advise(&args.paths.arguments(snapshots));
    report.finish()
}

/// Runs the pipeline on all that a survey found, and reports it.
pub(super) fn report_all(
    survey: &Survey,
    task: Task,
    flags: &CorpusFlags,
    report: &mut Report,
) -> Result<()> {
    if task != Task::Verify {
        leave_nothing_on_interrupt(|| {})?;
        survey.remove_stale_files();
    }
    process_all(&survey.entries, task, flags.jobs.count(), |progressed| {
        progressed.results.iter().for_each(|outcome| report.outcome(outcome));
        report.progress(progressed.done, survey.entries.len());
    })?;
    if task == Task::Verify {
        survey.warn_of_strays(|path, message| report.passed_over(path, message));
    } else {
        survey.warn_of_strays(|path, message| report.warning(path, message));
    }
    Ok(())
}
