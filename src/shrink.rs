//! Making a failing input small enough to debug by eye: try a smaller one, and keep it if it still
//! fails. Big cuts come first, because each try runs somebody's program.

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::size::{Position, Size};
use std::ops::Range;

/// Shrinks judge-legal `mazes` to fewer mazes, rows and columns and to simpler cells, for as long
/// as `fails` holds. Every input that it tries is judge-legal.
///
/// ```
/// use ignatius::{Generator, Kind, Size, shrink};
///
/// let maze = Generator::new(1).maze(Kind::Dense, Size::new(30, 30).unwrap());
/// let smallest = shrink(vec![maze], |mazes| mazes[0].size().cells() >= 6);
/// assert_eq!(smallest[0].size().cells(), 6);
/// ```
pub fn shrink(mazes: Vec<Maze>, fails: impl FnMut(&[Maze]) -> bool) -> Vec<Maze> {
    shrink_while(mazes, fails, || true)
}

/// Like [`shrink`], but it gives what it has found as soon as `may_go_on` returns false.
///
/// ```
/// let mazes = ignatius::Generator::new(1).trial(9);
/// assert_eq!(ignatius::shrink_while(mazes.clone(), |_| true, || false), mazes);
/// ```
pub fn shrink_while(
    mazes: Vec<Maze>,
    fails: impl FnMut(&[Maze]) -> bool,
    may_go_on: impl Fn() -> bool,
) -> Vec<Maze> {
    let mut search = Search { mazes, fails, may_go_on: &may_go_on };
    loop {
        let before = search.mazes.clone();
        search.drop_mazes();
        for index in 0..search.mazes.len() {
            search.cut(index);
        }
        search.drop_mazes();
        for index in 0..search.mazes.len() {
            search.simplify(index);
        }
        if search.mazes == before {
            return search.mazes;
        }
    }
}

struct Search<'a, F> {
    mazes: Vec<Maze>,
    fails: F,
    may_go_on: &'a dyn Fn() -> bool,
}

/// Some searches need a try for each cell. We make them only in a maze of up to this many cells.
const SMALL: usize = 400;

const NONE: Range<usize> = 0..0;

impl<F: FnMut(&[Maze]) -> bool> Search<'_, F> {
    fn drop_mazes(&mut self) {
        for span in spans(self.mazes.len(), self.may_go_on) {
            let span = span.start..span.end.min(self.mazes.len());
            if span.is_empty() || span.len() == self.mazes.len() {
                continue;
            }
            let fewer = [&self.mazes[..span.start], &self.mazes[span.end..]].concat();
            if (self.fails)(&fewer) {
                self.mazes = fewer;
            }
        }
    }

    fn cut(&mut self, index: usize) {
        let size = self.mazes[index].size;
        for span in spans(size.rows.max(size.columns), self.may_go_on) {
            self.try_without(index, &span, &NONE);
            self.try_without(index, &NONE, &span);
        }
        // A diagonal stretch of a route survives only if a row and a column go together.
        let size = self.mazes[index].size;
        if size.cells() <= SMALL && (self.may_go_on)() {
            for Position { row, column } in size.positions() {
                self.try_without(index, &(row..row + 1), &(column..column + 1));
            }
        }
    }

    fn simplify(&mut self, index: usize) {
        let cells = self.mazes[index].cells.len();
        for simpler in [Cell::FLOOR, Cell::TRAP, Cell::with_fight(1), Cell::with_fight(2)] {
            for span in spans(cells, self.may_go_on).take(2 * SMALL) {
                let mut maze = self.mazes[index].clone();
                for cell in &mut maze.cells[span] {
                    if complexity(simpler) < complexity(*cell) {
                        *cell = simpler;
                    }
                }
                self.try_maze(index, maze);
            }
        }
    }

    /// Tries a maze less these rows and columns, if at least 2x2 is left.
    fn try_without(&mut self, index: usize, rows: &Range<usize>, columns: &Range<usize>) {
        let maze = &self.mazes[index];
        let kept_rows: Vec<_> = (0..maze.size.rows).filter(|row| !rows.contains(row)).collect();
        let kept_columns: Vec<_> =
            (0..maze.size.columns).filter(|it| !columns.contains(it)).collect();
        let size = Size { rows: kept_rows.len(), columns: kept_columns.len() };
        if size.rows < 2 || size.columns < 2 {
            return;
        }
        let smaller = Maze::from_fn(size, |at| {
            maze.at(Position { row: kept_rows[at.row], column: kept_columns[at.column] })
        });
        self.try_maze(index, smaller);
    }

    fn try_maze(&mut self, index: usize, maze: Maze) {
        let maze = maze.with_legal_ends();
        if maze == self.mazes[index] || !(self.may_go_on)() {
            return;
        }
        let earlier = std::mem::replace(&mut self.mazes[index], maze);
        if !(self.fails)(&self.mazes) {
            self.mazes[index] = earlier;
        }
    }
}

/// Floor is simplest, then a trap, then each monster by its strength.
fn complexity(cell: Cell) -> u8 {
    if cell == Cell::TRAP { 1 } else { 2 * cell.fight() }
}

/// The halves of `0..len`, then its quarters, and so on down to single places. Each round goes from
/// the end to the start, so that a cut does not move what is still to be tried.
fn spans(len: usize, may_go_on: &dyn Fn() -> bool) -> impl Iterator<Item = Range<usize>> {
    let halve = |&width: &usize| (width > 1).then(|| width.div_ceil(2));
    let widths = std::iter::successors(Some(len.div_ceil(2).max(1)), halve);
    let spans = widths.flat_map(move |width| {
        let starts = (0..len).step_by(width).rev();
        starts.map(move |start| start..len.min(start + width))
    });
    spans.take_while(|_| may_go_on())
}
