//! The strict opposite of our forgiving reader. It takes only what HDU promises, byte for byte.

use anyhow::{Error, Result, bail};
use std::io::{BufRead, BufReader, Read};

const SMALLEST_SIDE: usize = 2;
const LARGEST_SIDE: usize = 100;

/// The first place at which an input is not as promised.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Departure(String);

/// Reads a whole input, and gives the number of its mazes. It fails at the first [`Departure`].
pub fn count_mazes(source: impl Read) -> Result<usize> {
    let mut cursor = Cursor { source: BufReader::new(source), line: 1, column: 1, maze: 0 };
    loop {
        cursor.maze += 1;
        cursor.take_maze()?;
        if cursor.peek()?.is_none() {
            return Ok(cursor.maze);
        }
    }
}

struct Cursor<R> {
    source: BufReader<R>,
    line: usize,
    column: usize,
    maze: usize,
}

impl<R: Read> Cursor<R> {
    fn take_maze(&mut self) -> Result<()> {
        let rows = self.take_side("rows")?;
        self.take_exactly(b' ', "one space")?;
        let columns = self.take_side("columns")?;
        self.take_exactly(b'\n', "LF after the size")?;
        for row in 1..=rows {
            for column in 1..=columns {
                let is_start = row == 1 && column == 1;
                let is_goal = row == rows && column == columns;
                match self.peek()? {
                    Some(b'X' | b'1'..=b'9') if is_start => {
                        bail!(self.unexpected("floor on the start"));
                    }
                    Some(b'X') if is_goal => {
                        bail!(self.unexpected("floor or a monster on the goal"));
                    }
                    Some(b'.' | b'X' | b'1'..=b'9') => self.advance(),
                    _ => {
                        return Err(self.unexpected(&format!(
                            "cell {column} of {columns} in row {row}: one of `.X123456789`"
                        )));
                    }
                }
            }
            self.take_exactly(b'\n', "LF after the last cell of the row")?;
        }
        Ok(())
    }

    fn take_side(&mut self, name: &str) -> Result<usize> {
        if !matches!(self.peek()?, Some(b'1'..=b'9')) {
            return Err(
                self.unexpected(&format!("the number of {name}, with no sign and no leading zero"))
            );
        }
        let first_column = self.column;
        let mut side = 0;
        while side <= LARGEST_SIDE
            && let Some(digit @ b'0'..=b'9') = self.peek()?
        {
            side = 10 * side + usize::from(digit - b'0');
            self.advance();
        }
        if (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side) {
            return Ok(side);
        }
        self.column = first_column;
        Err(self.departure(format!(
            "the number of {name} must be from {SMALLEST_SIDE} to {LARGEST_SIDE}"
        )))
    }

    fn take_exactly(&mut self, byte: u8, description: &str) -> Result<()> {
        if self.peek()? != Some(byte) {
            bail!(self.unexpected(description));
        }
        self.advance();
        if byte == b'\n' {
            self.line += 1;
            self.column = 1;
        }
        Ok(())
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    fn advance(&mut self) {
        self.source.consume(1);
        self.column += 1;
    }

    /// The departure that the byte just looked at is not what was `expected`.
    fn unexpected(&self, expected: &str) -> Error {
        let found = match self.source.buffer() {
            [] => "the end of the file".to_owned(),
            [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                "a byte order mark".to_owned()
            }
            [b'\n', ..] if self.column == 1 => "a blank line".to_owned(),
            [b'\n', ..] => "the end of the line".to_owned(),
            [b'\r', ..] => "CR, as in the line ends of Windows".to_owned(),
            [b' ', ..] => "a space".to_owned(),
            [byte, ..] => format!("`{}`", byte.escape_ascii()),
        };
        self.departure(format!("found {found}, but expected {expected}"))
    }

    fn departure(&self, message: String) -> Error {
        let Self { line, column, maze, .. } = self;
        Departure(format!("{line}:{column} (maze {maze}): {message}")).into()
    }
}
