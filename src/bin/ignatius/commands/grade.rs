//! `grade`: one verdict for each solution, as HDU would give it.

use super::flags::Jobs;
use crate::console::{Exit, ReportFlags};
use crate::grading::grader::Settings;
use crate::grading::{GivenLimits, rerun};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source in C, C++, Java, Python or Rust, an executable, or a folder of them
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// Use only these inputs [default: the built-in ones, and then cases, here or above]
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    limits: GivenLimits,
    /// Go on after a failure, and give marks: the tests passed, of all. After three time-outs in
    /// a row, the other tests count as failed
    #[arg(long)]
    all_tests: bool,
    /// Write a text for each solution into this folder, to hand back as it is
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Build and grade again after each save
    #[arg(long)]
    watch: bool,
    /// Also write the verdicts as a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: Args) -> Result<Exit> {
    let settings = Settings {
        solutions: args.solutions,
        cases: args.cases,
        limits: args.limits,
        all_tests: args.all_tests,
        feedback: args.feedback,
        csv: args.csv,
        jobs: args.jobs.count(),
        flags: args.report,
    };
    if args.watch { rerun::watch(&settings, args.report) } else { rerun::run_once(&settings) }
}
