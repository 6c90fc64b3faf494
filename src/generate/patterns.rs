//! Mazes that follow a fixed pattern, each built to break one kind of wrong solution.

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::size::{Position, Size};

const STRONGEST: Cell = Cell::with_fight(9);

/// Every third diagonal is a wall, with a door at one end and then at the other. The two diagonals
/// between walls form a staircase, so the route covers two thirds of the maze, where straight
/// lanes would cover one half.
pub fn longest(size: Size) -> Maze {
    let last_diagonal = size.rows + size.columns - 2;
    Maze::from_fn(size, |at| {
        let diagonal = at.row + at.column;
        let is_wall = diagonal % 3 == 2 && diagonal < last_diagonal;
        let is_door = if (diagonal / 3).is_multiple_of(2) {
            at.column == 0 || at.row == size.rows - 1
        } else {
            at.row == 0 || at.column == size.columns - 1
        };
        if is_wall && !is_door { Cell::TRAP } else { STRONGEST }
    })
}

/// Lanes like this one, joined at alternate ends. Each dodge takes more steps and less time.
///
/// ```text
/// .9...9...9..
/// ...X...X....
/// XXXXXXXXXXX.
/// ```
pub fn dodge(size: Size) -> Maze {
    Maze::from_fn(size, |at| {
        let is_last_column = at.column == size.columns - 1;
        match at.row % 3 {
            _ if at.row == size.rows - 1 => Cell::FLOOR,
            0 if at.column % 4 == 1 => STRONGEST,
            1 if at.column % 4 == 3 && !is_last_column => Cell::TRAP,
            2 => wall_between_lanes(size, at, at.row / 3),
            _ => Cell::FLOOR,
        }
    })
}

/// Lanes like this one fill the top sixth, and the rest is floor.
///
/// ```text
/// .9...9...9..
/// .9.9.9.9.9.9
/// ...9...9...9
/// XXXXXXXXXXX.
/// ```
pub fn zigzag(size: Size) -> Maze {
    let lanes = (size.rows / 24).max(1);
    Maze::from_fn(size, |at| {
        let open_row = if at.column % 4 == 1 { 2 } else { 0 };
        if at.row / 4 >= lanes || at.row == size.rows - 1 {
            Cell::FLOOR
        } else if at.row % 4 == 3 {
            wall_between_lanes(size, at, at.row / 4)
        } else if at.column % 2 == 1 && at.row % 4 != open_row {
            STRONGEST
        } else {
            Cell::FLOOR
        }
    })
}

/// The wall under a lane has its door at the right, the next at the left, and so on.
fn wall_between_lanes(size: Size, at: Position, lane: usize) -> Cell {
    let door = if lane.is_multiple_of(2) { size.columns - 1 } else { 0 };
    if at.column == door { Cell::FLOOR } else { Cell::TRAP }
}

/// Builds a pattern with its rows and columns swapped.
pub fn upright(size: Size, pattern: fn(Size) -> Maze) -> Maze {
    let lying = pattern(Size { rows: size.columns, columns: size.rows });
    Maze::from_fn(size, |at| lying.at(Position { row: at.column, column: at.row }))
}
