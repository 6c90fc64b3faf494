//! `run` and `verify`: every case through the pipeline, once.

use crate::corpus::{CASES, Root, Survey, accept_command, pool, process_all};
use crate::finding::Finding;
use crate::flags::{CorpusFlags, ReportFlags};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::Report;
use crate::wording::shown;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Folders or input files
    #[arg(value_name = "PATH", default_value = CASES)]
    paths: Vec<PathBuf>,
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
    let roots = Root::all(&args.paths, snapshots)?;
    let mut report = Report::new(task, &args.report, args.junit.as_deref())?;
    let survey = Survey::of(&roots, task);
    report_all(&survey, task, &args.corpus, &mut report)?;
    if report.has_only(&[Status::Skipped, Status::Orphan]) {
        report.file(&no_inputs(&args.paths));
    }
    report.summary(Some(&accept_command(&args.paths, snapshots)));
    report.finish()
}

pub(super) fn report_all(
    survey: &Survey,
    task: Task,
    flags: &CorpusFlags,
    report: &mut Report,
) -> Result<()> {
    if task != Task::Verify {
        survey.sweep();
    }
    process_all(&survey.entries, task, &pool(flags.jobs)?, |outcomes, done| {
        outcomes.iter().for_each(|outcome| report.file(outcome));
        report.progress(done, survey.entries.len());
    });
    report.misnamed(&survey.misnamed);
    Ok(())
}

/// A CI job must not pass on a wrong path.
pub(super) fn no_inputs(paths: &[PathBuf]) -> Outcome {
    let names: Vec<_> = paths.iter().map(shown).collect();
    let finding = Finding::new(format!("there are no inputs in {}", names.join(", ")))
        .with_hint("inputs are *.in and *.txt files that hold mazes; `ignatius gen` prints one");
    Outcome::error(paths.first().map_or(Path::new(""), PathBuf::as_path), finding)
}
