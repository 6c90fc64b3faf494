//! `stress`: find an input that a solution fails on, shrink it, and add it to the corpus.

use crate::console::Exit;
use crate::grading::limits::GivenLimits;
use crate::grading::stress::stress;
use anyhow::Result;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source or an executable, to be built and limited as by `grade`
    #[arg(required_unless_present = "exec")]
    solution: Option<PathBuf>,
    /// Or a ready command in any language: all the words that follow. It reads mazes on stdin, and
    /// runs in this folder with no shell
    #[arg(long, value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true, conflicts_with = "solution")]
    exec: Vec<OsString>,
    /// Picks the inputs; the same seed gives the same ones
    #[arg(long, default_value = "1")]
    seed: u64,
    /// How many inputs to try, of one to four mazes each
    #[arg(long, value_name = "N", default_value = "200")]
    rounds: NonZeroUsize,
    #[command(flatten)]
    limits: GivenLimits,
}

pub fn main(args: Args) -> Result<Exit> {
    stress(
        &args.solution.unwrap_or_default(),
        &args.exec,
        args.limits,
        args.seed,
        args.rounds.get(),
    )
}
