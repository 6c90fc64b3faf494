//! `stress`: find an input that a solution fails on, shrink it, and add it to the corpus.

use crate::console::Exit;
use crate::grading::stress::stress;
use crate::grading::{Candidate, GivenLimits};
use anyhow::Result;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source or an executable, to be built and limited as by `grade`
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Picks the inputs; the same seed gives the same ones
    #[arg(long, default_value = "1")]
    seed: u64,
    /// How many inputs to try, of one to four mazes each
    #[arg(long, value_name = "N", default_value = "200")]
    rounds: NonZeroUsize,
    #[command(flatten)]
    limits: GivenLimits,
    /// Or a ready command and its arguments; it reads mazes on stdin. No shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn main(args: Args) -> Result<Exit> {
    let candidate = match args.solution {
        Some(path) => Candidate::File(path),
        None => Candidate::Command(args.command),
    };
    stress(&candidate, args.limits, args.seed, args.rounds.get())
}
