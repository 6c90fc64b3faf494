//! `solve`: the judge's contract, mazes in and answers out.

use super::{each_maze, open};
use crate::outcome::Exit;
use crate::report::console::{self, WRITE_FAILED};
use anyhow::{Context, Result};
use ignatius::{AnswerWriter, Solver};
use std::cell::RefCell;
use std::io::{self, Read};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The mazes; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn main(args: &Args) -> Result<Exit> {
    let (mut solver, writer) = (Solver::new(), RefCell::new(AnswerWriter::new(console::data())));
    // Flushing only before a read is fast, yet no answer ever waits for the next maze.
    let mut flushed = Ok(());
    let source = BeforeRead(open(&args.file)?, || {
        flushed = writer.borrow_mut().flush();
        flushed.is_ok()
    });
    let read = each_maze(source, &args.file, |maze, _| {
        writer.borrow_mut().write(solver.solve(maze)).context(WRITE_FAILED)
    });
    let flushed = flushed.and_then(|()| writer.borrow_mut().flush());
    flushed.context(WRITE_FAILED)?;
    read?.1.into_iter().for_each(console::warning);
    Ok(Exit::Success)
}

/// A source that calls a function before each read, and fails if that returns false.
struct BeforeRead<R, F>(R, F);

impl<R: Read, F: FnMut() -> bool> Read for BeforeRead<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.1)() { self.0.read(buffer) } else { Err(io::Error::other(WRITE_FAILED)) }
    }
}
