//! One row of a maze: either one word, or all the words left on its line.

use super::error::InputError;
use super::problem::{MOST_EXTRA, Problem};
use super::scanner::Scanner;
use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::size::Size;
use std::io::{self, Read};

/// Appends row number `row`, counted from 1, to `maze`.
#[inline]
pub(super) fn read<R: Read>(
    scanner: &mut Scanner<R>,
    maze: &mut Maze,
    row: usize,
) -> Result<(), InputError> {
    if scanner.take_clean_line(maze.size.columns, &mut maze.cells) {
        Ok(())
    } else {
        read_any(scanner, maze, row)
    }
}

fn read_any<R: Read>(
    scanner: &mut Scanner<R>,
    maze: &mut Maze,
    row: usize,
) -> Result<(), InputError> {
    let size = maze.size;
    if scanner.next_word()?.is_none() {
        return Err(scanner.refuse(Problem::EndsInMaze { size, rows_read: row - 1 }));
    }
    let mut found = scanner.take_cells(size.columns, &mut maze.cells)?;
    if found == size.columns && scanner.ends_word(0)? {
        return Ok(());
    }
    let mut words = 1;
    while let Some(byte) = scanner.next_on_line()? {
        if !Cell::is_symbol(byte) {
            let problem = Problem::unknown_cell(scanner.peek_word()?);
            return Err(scanner.refuse(problem));
        }
        if found == size.columns {
            return Err(refuse_long(scanner, size, row)?);
        }
        found += scanner.take_cells(size.columns - found, &mut maze.cells)?;
        words += 1;
    }
    if found == size.columns {
        return Ok(());
    }
    // Two short numbers are probably the size of the next maze.
    let cells = &maze.cells[maze.cells.len() - found..];
    let like_size =
        words == 2 && found <= 6 && cells[0].fight() > 0 && !cells.contains(&Cell::TRAP);
    Err(scanner.refuse(Problem::RowLength { size, row, found, like_size }))
}

fn refuse_long<R: Read>(
    scanner: &mut Scanner<R>,
    size: Size,
    row: usize,
) -> io::Result<InputError> {
    let spot = scanner.spot()?;
    let mut extra = Vec::new();
    while scanner.next_on_line()?.is_some() {
        if scanner.take_cells(MOST_EXTRA - extra.len(), &mut extra)? == 0 {
            break;
        }
    }
    Ok(spot.refuse(Problem::RowLength {
        size,
        row,
        found: size.columns + extra.len(),
        like_size: false,
    }))
}
