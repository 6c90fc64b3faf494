//! Making a failing input small enough to debug by eye: try a smaller one, and keep it if it still
//! fails. Big cuts come first, as each try runs somebody's program.

use crate::maze::{Cell, Maze, Position, Size};
use std::ops::Range;

/// Shrinks judge-legal `mazes` to fewer mazes, rows and columns and to simpler cells, for as long
/// as `fails` holds. Every input that it tries is judge-legal. To stop it early, let `fails`
/// return false.
///
/// ```
/// use ignatius::{Generator, Kind, Size, shrink};
///
/// let maze = Generator::new(1).maze(Kind::Dense, Size::new(30, 30).unwrap());
/// let smallest = shrink(vec![maze], |mazes| mazes[0].size().cells() >= 6);
/// assert_eq!(smallest[0].size().cells(), 6);
/// ```
pub fn shrink(mazes: Vec<Maze>, fails: impl FnMut(&[Maze]) -> bool) -> Vec<Maze> {
    let mut search = Search { mazes, fails };
    loop {
        let before = search.mazes.clone();
        search.drop_mazes();
        (0..search.mazes.len()).for_each(|at| search.cut(at));
        search.drop_mazes();
        (0..search.mazes.len()).for_each(|at| search.simplify(at));
        if search.mazes == before {
            return search.mazes;
        }
    }
}

struct Search<F> {
    mazes: Vec<Maze>,
    fails: F,
}

/// Up to this many cells, a maze is worth the tries that grow with its area.
const SMALL: usize = 400;

impl<F: FnMut(&[Maze]) -> bool> Search<F> {
    fn drop_mazes(&mut self) {
        for at in (0..self.mazes.len()).rev() {
            let maze = self.mazes.remove(at);
            if self.mazes.is_empty() || !(self.fails)(&self.mazes) {
                self.mazes.insert(at, maze);
            }
        }
    }

    fn cut(&mut self, at: usize) {
        let Size { rows, columns } = self.mazes[at].size;
        for span in spans(rows.max(columns)) {
            self.attempt(at, without(&self.mazes[at], &span, &(0..0)));
            self.attempt(at, without(&self.mazes[at], &(0..0), &span));
        }
        // A diagonal stretch of a route survives only if a row and a column go together.
        let size = self.mazes[at].size;
        for Position { row, column } in size.positions().filter(|_| size.cells() <= SMALL) {
            self.attempt(at, without(&self.mazes[at], &(row..row + 1), &(column..column + 1)));
        }
    }

    /// Floor is simplest, then a trap, then a monster by its strength.
    fn simplify(&mut self, at: usize) {
        let rank = |cell: Cell| if cell == Cell::TRAP { 1 } else { 2 * cell.fight() };
        let cells = self.mazes[at].cells.len();
        for simpler in [Cell::FLOOR, Cell::TRAP, Cell::monster(1), Cell::monster(2)] {
            for span in spans(cells).take(2 * SMALL) {
                let mut maze = self.mazes[at].clone();
                for cell in &mut maze.cells[span] {
                    *cell = std::cmp::min_by_key(*cell, simpler, |&cell| rank(cell));
                }
                self.attempt(at, Some(maze));
            }
        }
    }

    fn attempt(&mut self, at: usize, maze: Option<Maze>) {
        let Some(maze) = maze.map(Maze::with_legal_ends) else { return };
        if maze != self.mazes[at] {
            let kept = std::mem::replace(&mut self.mazes[at], maze);
            if !(self.fails)(&self.mazes) {
                self.mazes[at] = kept;
            }
        }
    }
}

/// The halves of `0..len`, then its quarters, and so on to single places; each time from the end,
/// so that a cut does not move what is still to be tried.
fn spans(len: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(len.div_ceil(2)), |&width| {
        (width > 1).then(|| width.div_ceil(2))
    });
    widths.flat_map(move |width| {
        (0..len).step_by(width).rev().map(move |start| start..len.min(start + width))
    })
}

/// `maze` less these rows and columns, if at least 2x2 is left.
fn without(maze: &Maze, rows: &Range<usize>, columns: &Range<usize>) -> Option<Maze> {
    let kept = |side, cut: &Range<usize>| {
        Some((0..side).filter(|at| !cut.contains(at)).collect::<Vec<_>>())
            .filter(|kept| kept.len() >= 2)
    };
    let (rows, columns) = (kept(maze.size.rows, rows)?, kept(maze.size.columns, columns)?);
    Some(Maze::from_fn(Size { rows: rows.len(), columns: columns.len() }, |at| {
        maze.cell(Position { row: rows[at.row], column: columns[at.column] })
    }))
}
