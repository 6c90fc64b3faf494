//! `gen`: seeded random mazes.

use crate::outcome::Exit;
use crate::report::console::{self, WRITE_FAILED};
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
    #[arg(long, value_name = "RxC", default_value = "10x10", value_parser = size)]
    size: Size,
    /// How many mazes
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,
    /// Picks the mazes; the same seed gives the same bytes everywhere
    #[arg(long, default_value = "1")]
    seed: u64,
}

pub fn main(args: &Args) -> Result<Exit> {
    let (mut generator, mut out) = (Generator::new(args.seed), BufWriter::new(console::data()));
    (0..args.count)
        .try_for_each(|_| {
            out.write_all(generator.maze(args.kind, args.size).to_string().as_bytes())
        })
        .and_then(|()| out.flush())
        .context(WRITE_FAILED)?;
    Ok(Exit::Success)
}

fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())).try_map(|name| {
        Kind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or("unknown kind")
    })
}

fn size(text: &str) -> Result<Size, &'static str> {
    text.split_once(['x', 'X'])
        .and_then(|(rows, columns)| Size::new(rows.parse().ok()?, columns.parse().ok()?))
        .ok_or("give rows and columns as in 20x30, for 1 to 100,000,000 cells")
}
