//! `gen`: seeded random mazes.

use crate::console::{self, Exit, WRITE_FAILED};
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ignatius::{Generator, Kind, Size};
use std::io::{BufWriter, Write};

#[derive(clap::Args)]
pub struct Args {
    /// The family of mazes
    #[arg(long, default_value = "mixed", value_parser = kind())]
    kind: Kind,
    /// Rows and columns
    #[arg(long, value_name = "RxC", default_value = "10x10")]
    size: Size,
    /// How many mazes
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,
    /// Picks the mazes; the same seed gives the same bytes everywhere
    #[arg(long, default_value = "1")]
    seed: u64,
}

pub fn main(args: &Args) -> Result<Exit> {
    let mut generator = Generator::new(args.seed);
    let mut out = BufWriter::new(console::data());
    for _ in 0..args.count {
        let maze = generator.maze(args.kind, args.size);
        out.write_all(maze.to_string().as_bytes()).context(WRITE_FAILED)?;
    }
    out.flush().context(WRITE_FAILED)?;
    Ok(Exit::Success)
}

/// Lists the names in the help and in the shell's completions.
fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())).try_map(|name| name.parse())
}
