//! One file a command, each with its flags and a `main`; and what several of them share.

pub mod accept;
pub mod check;
pub mod generate;
pub mod judge;
pub mod manual;
pub mod run;
pub mod show;
pub mod solve;
pub mod stress;
pub mod watch;

use crate::finding::{Finding, unreadable};
use crate::report::console;
use crate::wording::{pasteable, shown};
use anyhow::{Context, Result, ensure};
use ignatius::{Maze, Reader};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

/// What a file argument is called in messages.
fn name_of(path: &Path) -> &Path {
    if path == "-" { Path::new("<stdin>") } else { path }
}

/// Opens a file argument, where `-` is standard input.
fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        if io::stdin().is_terminal() {
            console::note("Reading from the terminal; Ctrl-D ends.");
        }
        return Ok(Box::new(io::stdin()));
    }
    ensure!(
        !path.is_dir(),
        Finding::new(format!("{} is a folder, not a file", shown(path)))
            .with_hint(format!("to solve all that is in it: ignatius run {}", pasteable(path)))
    );
    Ok(Box::new(File::open(path).with_context(|| unreadable(path))?))
}

/// Gives each maze of `source` to `visit` with its number, and returns how many there were, and
/// the warnings.
fn each_maze(
    source: impl Read,
    path: &Path,
    mut visit: impl FnMut(&Maze, usize) -> Result<()>,
) -> Result<(usize, Vec<String>)> {
    let (mut reader, name) = (Reader::new(source), name_of(path));
    for number in 1.. {
        let Some(maze) = reader.next_maze().map_err(|error| Finding::of_input(error, name))? else {
            break;
        };
        visit(maze, number)?;
    }
    let warnings = reader.warnings().iter().map(|it| format!("{}: {it}", shown(name))).collect();
    Ok((reader.mazes_read(), warnings))
}
