//! `gen`: seeded random mazes.

use crate::console::Exit;
use crate::mazes;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ignatius::{Kind, Size};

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
    mazes::generate(args.kind, args.size, args.count, args.seed)?;
    Ok(Exit::Success)
}

/// Lists the names in the help and in the shell's completions.
fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())).try_map(|name| name.parse())
}
