//! Reading mazes as people save them: bytes, then text, then mazes.
//!
//! The reader streams by words, not lines, so its memory does not grow with the length of a line,
//! and it never looks past a maze's last row before it returns that maze.

mod error;
mod problem;
mod rows;
mod scanner;
mod sizes;
mod words;

use crate::maze::{Cell, Maze, Size};
pub use error::{InputError, Refusal};
use scanner::Scanner;
use sizes::Sizes;
use std::fmt;
use std::io::Read;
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
    /// The first maze with a trap or monster on its start, and how many have one.
    occupied_starts: Option<(usize, usize)>,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        Self {
            scanner: Scanner::new(source),
            sizes: Sizes::default(),
            maze: Maze { size: Size { rows: 1, columns: 1 }, cells: Vec::new() },
            occupied_starts: None,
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
            self.occupied_starts.get_or_insert((self.scanner.mazes_read, 0)).1 += 1;
        }
        Ok(Some(&self.maze))
    }

    /// How many mazes it has returned, which is also the number of the last.
    pub fn mazes_read(&self) -> usize {
        self.scanner.mazes_read
    }

    /// What was odd in the mazes so far: one warning of each kind, however often it occurred.
    pub fn warnings(&self) -> Vec<Warning> {
        let titles = self.sizes.titles();
        let titles = (titles > 0 && self.mazes_read() > 0).then_some(Warning::Titles(titles));
        let starts =
            self.occupied_starts.map(|(first, mazes)| Warning::OccupiedStart { first, mazes });
        titles.into_iter().chain(starts).collect()
    }

    fn read_maze(&mut self) -> Result<bool, InputError> {
        let Self { scanner, sizes, maze, .. } = self;
        maze.cells.clear();
        let found = sizes.next(scanner).and_then(|size| {
            let Some(size) = size else { return Ok(false) };
            maze.size = size;
            rows::read(scanner, maze, 1)?;
            Ok(true)
        });
        if !sizes.confirm(found)? {
            return Ok(false);
        }
        (2..=maze.size.rows).try_for_each(|row| rows::read(scanner, maze, row))?;
        Ok(true)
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
