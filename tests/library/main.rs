//! The library against an independent oracle, a file a topic. Every random test is seeded.

mod building;
mod checking;
mod diagnostics;
mod drawing;
mod forms;
mod generating;
#[path = "../oracle/mod.rs"]
mod oracle;
mod solving;

use ignatius::{AnswerWriter, InputError, Maze, Reader, Refusal, Solver};
use oracle::Grid;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::Read;
use std::ops::RangeInclusive;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1026);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Mazes of many textures: ties, traps, and monsters weak and strong.
fn grids(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> impl Strategy<Value = Grid> {
    let textures = [".....X", "........XX123456789", "123456789", ".9", "...1", "........X12"];
    (rows, columns, prop::sample::select(textures.to_vec())).prop_flat_map(
        |(rows, columns, cells)| {
            let row = prop::collection::vec(prop::sample::select(cells.as_bytes()), columns);
            prop::collection::vec(row, rows).prop_map(Grid)
        },
    )
}

fn read(source: impl Read) -> Result<Vec<Maze>, Box<Refusal>> {
    let mut reader = Reader::new(source);
    let mut mazes = Vec::new();
    loop {
        match reader.next_maze() {
            Ok(Some(maze)) => mazes.push(maze.clone()),
            Ok(None) => return Ok(mazes),
            Err(InputError::Refused(refusal)) => return Err(refusal),
            Err(error) => panic!("{error}"),
        }
    }
}

fn maze(text: &str) -> Maze {
    read(text.as_bytes()).unwrap().remove(0)
}

fn answer(solver: &mut Solver, maze: &Maze) -> String {
    let mut text = Vec::new();
    let mut writer = AnswerWriter::new(&mut text);
    writer.write(solver.solve(maze)).and_then(|()| writer.flush()).unwrap();
    String::from_utf8(text).unwrap()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(order).collect()
}
