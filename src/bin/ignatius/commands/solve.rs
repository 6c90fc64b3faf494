//! `solve`: the judge's contract, with mazes in and answers out.

use super::flags::Jobs;
use crate::answers::{answer_all, name_of, open, print_warnings};
use crate::console::{self, Exit, WRITE_FAILED};
use anyhow::{Context, Result};
use ignatius::Solver;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The mazes; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print any fastest route, and not the classic solution's; no maze is then slow
    #[arg(long)]
    any_route: bool,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn main(args: &Args) -> Result<Exit> {
    let source = open(&args.file)?;
    let method = if args.any_route { Solver::solve_any_route } else { Solver::solve };
    let reading = answer_all(source, console::data(), method, args.jobs.count(), |_| Ok(()))
        .context(WRITE_FAILED)?;
    print_warnings(&reading.whole(name_of(&args.file))?, &args.file);
    Ok(Exit::Success)
}
