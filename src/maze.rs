//! The grid that the hero crosses.

use std::fmt::{self, Write};
use std::hint::select_unpredictable;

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

/// What stands at one position, held as the seconds it takes to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(u8);

impl Cell {
    pub const TRAP: Self = Self(0);
    pub const FLOOR: Self = Self(1);

    /// A monster that is fought for `seconds`, from 1 to 9.
    pub const fn monster(seconds: u8) -> Self {
        Self(seconds + 1)
    }

    /// Has no short circuit, so that whole rows are tested with vector instructions.
    #[inline]
    pub fn is_symbol(byte: u8) -> bool {
        byte.is_ascii_digit() | (byte == b'.') | (byte | 0x20 == b'x')
    }

    /// The cell for a byte that passes [`Cell::is_symbol`].
    #[inline]
    pub fn from_symbol(byte: u8) -> Self {
        select_unpredictable(byte > b'9', Self::TRAP, Self::monster(byte.saturating_sub(b'0')))
    }

    pub fn symbol(self) -> char {
        match self {
            Self::TRAP => 'X',
            Self::FLOOR => '.',
            monster => char::from(b'0' + monster.fight()),
        }
    }

    /// The step and the fight together; 0 for a trap, which cannot be entered.
    pub fn seconds(self) -> u8 {
        self.0
    }

    pub fn fight(self) -> u8 {
        self.0.saturating_sub(1)
    }
}

/// A rectangle of floor, traps and monsters, with at least one cell.
///
/// Mazes come from a [`Reader`](crate::Reader) or a [`Generator`](crate::Generator). One prints in
/// the judge's input form: its size line, then its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) size: Size,
    /// Row after row.
    pub(crate) cells: Vec<Cell>,
}

impl Maze {
    pub(crate) fn from_fn(size: Size, cell: impl FnMut(Position) -> Cell) -> Self {
        Self { size, cells: size.positions().map(cell).collect() }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether it keeps the judge's promises: sides from 2 to 100, floor on the start and no trap
    /// on the goal.
    pub fn is_judge_legal(&self) -> bool {
        [self.size.rows, self.size.columns].iter().all(|side| (2..=100).contains(side))
            && self.cells[0] == Cell::FLOOR
            && self.cell(self.goal()) != Cell::TRAP
    }

    /// Clears what the judge never puts on the start or the goal.
    pub(crate) fn with_legal_ends(mut self) -> Self {
        self.cells[0] = Cell::FLOOR;
        if let Some(goal @ &mut Cell::TRAP) = self.cells.last_mut() {
            *goal = Cell::FLOOR;
        }
        self
    }

    pub(crate) fn goal(&self) -> Position {
        Position { row: self.size.rows - 1, column: self.size.columns - 1 }
    }

    pub(crate) fn cell(&self, position: Position) -> Cell {
        self.cells[self.size.index(position)]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks_exact(self.size.columns)
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.size.rows, self.size.columns)?;
        self.rows().try_for_each(|row| {
            row.iter().try_for_each(|cell| f.write_char(cell.symbol()))?;
            f.write_char('\n')
        })
    }
}

/// The rows and columns of a maze. It prints as `5x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Size {
    /// The most cells that one maze may have.
    pub const MAX_CELLS: usize = 100_000_000;

    /// `None` if a side is zero, or there would be more than [`Size::MAX_CELLS`] cells.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let cells = rows.checked_mul(columns)?;
        (1..=Self::MAX_CELLS).contains(&cells).then_some(Self { rows, columns })
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn index(self, position: Position) -> usize {
        position.row * self.columns + position.column
    }

    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position { row, column }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
