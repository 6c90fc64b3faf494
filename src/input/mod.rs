//! Reading mazes as people save them: bytes, then text, then mazes.
//!
//! The reader streams by words, not lines, so its memory does not grow with the length of a line,
//! and it never looks past a maze's last row before it returns that maze.

mod error;
mod problem;
mod rows;
mod scanner;
mod sizes;
mod spot;
mod words;

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::size::Size;
pub use error::{InputError, ParseMazeError, Refusal};
use scanner::Scanner;
use sizes::Sizes;
use std::fmt;
use std::io::Read;
use std::str::FromStr;
pub use words::resembles_mazes;

/// Reads mazes one by one. It buffers its source, and takes memory only as rows arrive.
///
/// ```
/// let mut reader = ignatius::Reader::new("Sample Input\r\n2,2\r\n0,x\r\n1,.\r\n".as_bytes());
/// assert_eq!(reader.next_maze()?.unwrap().to_string(), "2 2\n.X\n1.\n");
/// assert!(reader.next_maze()?.is_none());
/// assert_eq!(reader.warnings().len(), 1);
/// # Ok::<(), ignatius::InputError>(())
/// ```
pub struct Reader<R> {
    scanner: Scanner<R>,
    sizes: Sizes,
    maze: Maze,
    /// How many mazes have a trap or a monster on their start.
    occupied_starts: usize,
    first_occupied_start: Option<usize>,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        Self {
            scanner: Scanner::new(source),
            sizes: Sizes::default(),
            maze: Maze { size: Size { rows: 1, columns: 1 }, cells: Vec::new() },
            occupied_starts: 0,
            first_occupied_start: None,
            finished: false,
        }
    }

    /// The next maze, or `None` at the end of the input and after an error.
    ///
    /// # Errors
    ///
    /// If the source fails, or holds anything but the accepted forms.
    pub fn next_maze(&mut self) -> Result<Option<&Maze>, InputError> {
        if self.finished {
            return Ok(None);
        }
        let found = self.read_maze();
        self.finished = !matches!(found, Ok(true));
        if !found? {
            return Ok(None);
        }
        self.scanner.mazes_read += 1;
        if self.maze.cells[0] != Cell::FLOOR {
            self.occupied_starts += 1;
            self.first_occupied_start.get_or_insert(self.scanner.mazes_read);
        }
        Ok(Some(&self.maze))
    }

    /// Turns the reader into an iterator over owned mazes, which ends after an error.
    ///
    /// ```
    /// let reader = ignatius::Reader::new("1 1\n.\n1 2\n.3\n".as_bytes());
    /// let mazes = reader.mazes().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(mazes.len(), 2);
    /// # Ok::<(), ignatius::InputError>(())
    /// ```
    pub fn mazes(self) -> Mazes<R> {
        Mazes(self)
    }

    /// How many mazes it has returned, which is also the number of the last.
    pub fn mazes_read(&self) -> usize {
        self.scanner.mazes_read
    }

    /// What was odd in the mazes so far: one warning of each kind, however often it occurred.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.sizes.titles > 0 && self.mazes_read() > 0 {
            warnings.push(Warning::Titles(self.sizes.titles));
        }
        if let Some(first) = self.first_occupied_start {
            warnings.push(Warning::OccupiedStart { first, mazes: self.occupied_starts });
        }
        warnings
    }

    /// Returns false at the end of the input.
    fn read_maze(&mut self) -> Result<bool, InputError> {
        let found = self.read_size_and_first_row();
        if !self.sizes.confirm(found)? {
            return Ok(false);
        }
        for row in 2..=self.maze.size.rows {
            rows::read(&mut self.scanner, &mut self.maze, row)?;
        }
        Ok(true)
    }

    fn read_size_and_first_row(&mut self) -> Result<bool, InputError> {
        self.maze.cells.clear();
        let Some(size) = self.sizes.next(&mut self.scanner)? else { return Ok(false) };
        self.maze.size = size;
        rows::read(&mut self.scanner, &mut self.maze, 1)?;
        Ok(true)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("mazes_read", &self.scanner.mazes_read)
            .finish_non_exhaustive()
    }
}

/// The iterator that [`Reader::mazes`] returns.
#[derive(Debug)]
pub struct Mazes<R>(Reader<R>);

impl<R: Read> Iterator for Mazes<R> {
    type Item = Result<Maze, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0.next_maze() {
            Ok(maze) => maze.cloned().map(Ok),
            Err(error) => Some(Err(error)),
        }
    }
}

/// Parses a text that holds exactly one maze, in any form that a [`Reader`] accepts.
impl FromStr for Maze {
    type Err = ParseMazeError;

    fn from_str(text: &str) -> Result<Self, ParseMazeError> {
        let mut mazes = Reader::new(text.as_bytes()).mazes();
        let maze = mazes.next().ok_or(ParseMazeError::NoMaze)??;
        match mazes.next() {
            None => Ok(maze),
            Some(Ok(_)) => Err(ParseMazeError::SeveralMazes),
            Some(Err(error)) => Err(error.into()),
        }
    }
}

/// Something in the input that was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// This many title lines stood before the first maze.
    Titles(usize),
    /// A trap or a monster stood on the start.
    OccupiedStart {
        /// The number of the first such maze, from 1.
        first: usize,
        /// How many such mazes there are.
        mazes: usize,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Titles(1) => write!(f, "ignored a title line before the first maze"),
            Self::Titles(lines) => write!(f, "ignored {lines} title lines before the first maze"),
            Self::OccupiedStart { first, mazes } => {
                write!(f, "ignored the trap or monster on the start of ")?;
                match mazes {
                    1 => write!(f, "maze {first}"),
                    _ => write!(f, "{mazes} mazes, the first being maze {first}"),
                }
            }
        }
    }
}
