//! `grade`: one verdict for each solution, as HDU would give it.

use super::flags::Jobs;
use crate::console::values::report_path;
use crate::console::{Exit, ReportFlags};
use crate::grading::grader::{Settings, grade_once};
use crate::grading::limits::GivenLimits;
use crate::grading::suite::selection::Selection;
use crate::grading::watch;
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("verbose", |flag| flag.help("Name every file that is left out, give a class its notes about HDU, and show which test catches whom")))]
pub struct Args {
    /// A source in C, C++, Java, Python or Rust, an executable, or a folder of them
    #[arg(value_name = "SOLUTION", required_unless_present = "exec")]
    solutions: Vec<PathBuf>,
    /// Or a ready command in any language: all the words that follow. It reads mazes on stdin, and
    /// runs in this folder with no shell
    #[arg(long, value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true, conflicts_with = "solutions")]
    exec: Vec<OsString>,
    /// Use only these inputs [default: the built-in ones, and then cases, here or above]
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    /// Add these tests to the marks, and tell only their verdicts in feedback. Implies --all-tests
    #[arg(long, value_name = "PATH")]
    private: Option<PathBuf>,
    /// Also give the mazes that are not judge-legal, such as 1x1 and a trap on the goal
    #[arg(long)]
    all_mazes: bool,
    #[command(flatten)]
    limits: GivenLimits,
    /// Go on after a failure, and give marks: the tests passed, of all. After three time-outs in
    /// a row, the other tests count as failed
    #[arg(long)]
    all_tests: bool,
    /// Shrink the input that a solution fails on, and store it in cases/found
    #[arg(long)]
    save: bool,
    /// Write a text for each solution into this folder, to hand back as it is
    #[arg(long, value_name = "DIR", value_parser = report_path())]
    feedback: Option<PathBuf>,
    /// Build and grade again after each save
    #[arg(long)]
    watch: bool,
    /// Also write the verdicts as a table for a spreadsheet
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    csv: Option<PathBuf>,
    /// Also write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    junit: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: Args) -> Result<Exit> {
    let settings = Settings {
        solutions: args.solutions,
        command: args.exec,
        saves: args.save,
        junit: args.junit,
        limits: args.limits,
        all_tests: args.all_tests || args.private.is_some(),
        tests: Selection { cases: args.cases, private: args.private, all_mazes: args.all_mazes },
        feedback: args.feedback,
        csv: args.csv,
        jobs: args.jobs.count(),
        flags: args.report,
    };
    if args.watch { watch::watch(&settings) } else { grade_once(&settings) }
}
