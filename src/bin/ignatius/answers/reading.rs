//! Opening a file argument, where `-` is standard input, and reading the mazes of a source.

use crate::console::{self, Diagnostic, pasteable, shown, unreadable};
use crate::sys::{self, shell::END_OF_INPUT_KEYS};
use anyhow::{Context, Result, bail};
use ignatius::{InputError, Maze, Reader};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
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

/// What a file argument is called in messages.
pub fn name_of(path: &Path) -> &Path {
    if path == "-" { Path::new("<stdin>") } else { path }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        if io::stdin().is_terminal() {
            console::note(format!("Reading from the terminal; {END_OF_INPUT_KEYS} ends."));
        }
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        let hint = if sys::files::is_writable(path) {
            format!("to solve all that is in it: ignatius run {}", pasteable(path))
        } else {
            "name one of the files in it".to_owned()
        };
        bail!(Diagnostic::new(format!("{} is a folder, not a file", shown(path))).with_hint(hint));
    }
    Ok(Box::new(File::open(path).with_context(|| unreadable(path))?))
}

/// Prints the reader's warnings about the file argument `path`.
pub fn print_warnings(reading: &Reading, path: &Path) {
    for warning in &reading.warnings {
        console::warning_about(name_of(path), warning);
    }
}
