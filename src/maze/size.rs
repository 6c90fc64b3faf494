//! The size of a maze, and the positions in it.

use std::fmt;
use std::str::FromStr;

/// A place in a maze, counted from zero. It prints as the judge's `(row,column)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Distance from the top.
    pub row: usize,
    /// Distance from the left.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

/// The rows and columns of a maze. It prints and parses as `5x6`.
///
/// ```
/// let size: ignatius::Size = "5x6".parse()?;
/// assert_eq!(size.rows(), 5);
/// assert_eq!(size.columns(), 6);
/// # Ok::<(), ignatius::ParseSizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Size {
    /// The most cells that one maze may have.
    pub const MAX_CELLS: usize = 100_000_000;

    /// Gives `None` if a side is zero, or if there would be more than [`Size::MAX_CELLS`] cells.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let cells = rows.checked_mul(columns)?;
        (1..=Self::MAX_CELLS).contains(&cells).then_some(Self { rows, columns })
    }

    /// How many rows it has.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// How many columns it has.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn contains(self, position: Position) -> bool {
        position.row < self.rows && position.column < self.columns
    }

    pub(crate) fn index(self, position: Position) -> usize {
        position.row * self.columns + position.column
    }

    /// Every position, row after row.
    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        let in_row = move |row| (0..self.columns).map(move |column| Position { row, column });
        (0..self.rows).flat_map(in_row)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Why a text is not a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give rows and columns as in 20x30, for 1 to 100,000,000 cells")]
#[non_exhaustive]
pub struct ParseSizeError;

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, ParseSizeError> {
        let (rows, columns) = text.split_once(['x', 'X']).ok_or(ParseSizeError)?;
        let rows = rows.parse().map_err(|_| ParseSizeError)?;
        let columns = columns.parse().map_err(|_| ParseSizeError)?;
        Self::new(rows, columns).ok_or(ParseSizeError)
    }
}
