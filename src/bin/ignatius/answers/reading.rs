//! The one loop that reads the mazes of a source, for every command.

use crate::console::Diagnostic;
use anyhow::Result;
use ignatius::{InputError, Maze, Reader};
use std::io::Read;
use std::path::Path;

/// How the reading of a source ended.
pub struct Reading {
    pub mazes: usize,
    pub warnings: Vec<String>,
    /// What stopped the reader before the end of the source.
    pub error: Option<InputError>,
}

impl Reading {
    /// Fails if the reader met an error in the source, which messages call `name`.
    pub fn whole(mut self, name: &Path) -> Result<Self> {
        match self.error.take() {
            Some(error) => Err(Diagnostic::of_input(error, name).into()),
            None => Ok(self),
        }
    }
}

/// Gives each maze of `source` to `visit` with its number, from 1. Only an error of `visit` is
/// returned as an error.
pub fn read_mazes<E>(
    source: impl Read,
    mut visit: impl FnMut(&Maze, usize) -> Result<(), E>,
) -> Result<Reading, E> {
    let mut reader = Reader::new(source);
    let mut mazes = 0;
    let error = loop {
        match reader.next_maze() {
            Ok(Some(maze)) => {
                mazes += 1;
                visit(maze, mazes)?;
            }
            Ok(None) => break None,
            Err(error) => break Some(error),
        }
    };
    let warnings = reader.warnings().iter().map(ToString::to_string).collect();
    Ok(Reading { mazes, warnings, error })
}
