//! `coverage`: the edge cases that a corpus has, and those that it lacks.

use super::flags::{Jobs, Paths};
use crate::console::{Exit, Format, ReportFlags};
use crate::coverage::{self, Settings};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Add the smallest built-in input for each missing edge case, to the first PATH
    #[arg(long)]
    fill: bool,
    /// Leave out what HDU never gives, such as 1x1 and a trap on the goal
    #[arg(long)]
    judge_legal: bool,
    /// How to report; json is one object a line
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn main(args: &Args) -> Result<Exit> {
    let settings = Settings {
        fills: args.fill,
        only_judge_legal: args.judge_legal,
        jobs: args.jobs.count(),
        flags: ReportFlags { format: args.format, ..ReportFlags::default() },
    };
    coverage::run(&args.paths.scope(None)?, &settings)
}
