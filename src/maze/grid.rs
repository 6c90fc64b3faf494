//! The grid that the hero crosses.

use super::cell::Cell;
use super::size::{Position, Size};
use std::fmt;

/// A rectangle of floor, traps and monsters, with at least one cell.
///
/// A maze can be built from cells, parsed from text, read by a [`Reader`](crate::Reader) or made by
/// a [`Generator`](crate::Generator). It prints in the judge's input form.
///
/// ```
/// use ignatius::{Cell, Maze, Position, Size};
///
/// let monster = Cell::monster(2).unwrap();
/// let size = Size::new(2, 2).unwrap();
/// let maze = Maze::new(size, vec![Cell::FLOOR, monster, Cell::TRAP, Cell::FLOOR])?;
/// assert_eq!(maze.cell(Position { row: 0, column: 1 }), Some(monster));
/// assert_eq!(maze.to_string(), "2 2\n.2\nX.\n");
/// # Ok::<(), ignatius::CellCountError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) size: Size,
    /// Row after row.
    pub(crate) cells: Vec<Cell>,
}

/// Why [`Maze::new`] gave no maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a maze of {size} takes {} cells, not {found}", size.cells())]
pub struct CellCountError {
    size: Size,
    found: usize,
}

impl Maze {
    /// A maze of these cells, given row after row.
    ///
    /// # Errors
    ///
    /// If their number is not the rows times the columns.
    pub fn new(size: Size, cells: Vec<Cell>) -> Result<Self, CellCountError> {
        if cells.len() != size.cells() {
            return Err(CellCountError { size, found: cells.len() });
        }
        Ok(Self { size, cells })
    }

    pub(crate) fn from_fn(size: Size, cell: impl FnMut(Position) -> Cell) -> Self {
        Self { size, cells: size.positions().map(cell).collect() }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All its cells, row after row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks_exact(self.size.columns)
    }

    /// The cell at `position`, or `None` if that is outside the maze.
    pub fn cell(&self, position: Position) -> Option<Cell> {
        self.size.contains(position).then(|| self.at(position))
    }

    /// The bottom right corner, where every route ends.
    pub fn goal(&self) -> Position {
        Position { row: self.size.rows - 1, column: self.size.columns - 1 }
    }

    /// Whether it keeps the judge's promises: sides from 2 to 100, floor on the start and no trap
    /// on the goal.
    pub fn is_judge_legal(&self) -> bool {
        let sides = 2..=100;
        sides.contains(&self.size.rows)
            && sides.contains(&self.size.columns)
            && self.cells[0] == Cell::FLOOR
            && self.at(self.goal()) != Cell::TRAP
    }

    /// Clears what the judge never puts on the start or the goal.
    pub(crate) fn with_legal_ends(mut self) -> Self {
        self.cells[0] = Cell::FLOOR;
        if self.at(self.goal()) == Cell::TRAP {
            self.set(self.goal(), Cell::FLOOR);
        }
        self
    }

    /// The cell at a position that is known to be inside the maze.
    pub(crate) fn at(&self, position: Position) -> Cell {
        self.cells[self.size.index(position)]
    }

    pub(crate) fn set(&mut self, position: Position, cell: Cell) {
        self.cells[self.size.index(position)] = cell;
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.size.rows, self.size.columns)?;
        // Handing over each character by itself would take a third as long as solving the maze.
        const PIECE: usize = 4096;
        let mut text = Vec::with_capacity(PIECE.min(self.cells.len() + self.size.rows));
        for row in self.rows() {
            for cells in row.chunks(PIECE) {
                if text.len() >= PIECE {
                    f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)?;
                    text.clear();
                }
                text.extend(cells.iter().map(|cell| cell.symbol() as u8));
            }
            text.push(b'\n');
        }
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}
