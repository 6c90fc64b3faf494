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
    /// Also count and fill what HDU never gives, such as 1x1 and a trap on the goal
    #[arg(long)]
    all_mazes: bool,
    /// How to report; json is one object a line
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn main(args: &Args) -> Result<Exit> {
    let settings = Settings {
        fills: args.fill,
        all_mazes: args.all_mazes,
        jobs: args.jobs.count(),
        flags: ReportFlags { format: args.format, ..ReportFlags::default() },
    };
    coverage::run(&args.paths.scope(None)?, &settings)
}
