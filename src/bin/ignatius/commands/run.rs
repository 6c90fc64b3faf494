//! `run` and `verify`: every case through the pipeline, once.

use super::flags::{CorpusFlags, Paths};
use crate::console::values::report_path;
use crate::console::{Exit, ReportFlags};
use crate::corpus::Task;
use crate::corpus::report::Report;
use crate::corpus::run::run_all;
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
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    junit: Option<PathBuf>,
}

pub fn main(args: &Args, task: Task) -> Result<Exit> {
    let scope = args.paths.scope(args.corpus.snapshots.as_deref())?;
    let mut report = Report::new(task, args.report);
    if let Some(path) = &args.junit {
        report.export_to(path)?;
    }
    run_all(&scope, task, args.corpus.jobs.count(), &mut report)?;
    report.summary(&scope);
    report.finish()
}
