//! A way from the start of a maze to its goal.

use super::size::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    /// The order in which both engines try a cell's neighbours. It decides between equally fast
    /// routes, and snapshots store routes, so it must never change.
    pub const ORDER: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Down => Self::Up,
        }
    }

    const fn row_change(self) -> isize {
        match self {
            Self::Up => -1,
            Self::Down => 1,
            Self::Left | Self::Right => 0,
        }
    }

    const fn column_change(self) -> isize {
        match self {
            Self::Left => -1,
            Self::Right => 1,
            Self::Up | Self::Down => 0,
        }
    }

    /// The change of index in a flat grid whose rows are `stride` apart.
    pub const fn offset(self, stride: usize) -> isize {
        self.row_change() * stride.cast_signed() + self.column_change()
    }

    /// The next position this way. Past the top or the left edge it wraps, to far outside any maze.
    pub fn step(self, from: Position) -> Position {
        Position {
            row: from.row.wrapping_add_signed(self.row_change()),
            column: from.column.wrapping_add_signed(self.column_change()),
        }
    }
}

/// A step without its positions. It takes two bytes, because a route can have a hundred million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub direction: Direction,
    pub fight: u8,
}

/// One second of walking, and the fight that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where the hero stands.
    pub from: Position,
    /// The neighbour that he enters.
    pub to: Position,
    /// Seconds of fighting there; 0 on floor.
    pub fight: u8,
}

/// A fastest route, as a [`Solver`](crate::Solver) finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) seconds: u32,
    /// From the goal back to the start, the order in which the engines find them.
    pub(crate) moves: Vec<Move>,
}

impl Route {
    /// The time of all steps and fights together.
    pub fn seconds(&self) -> u32 {
        self.seconds
    }

    /// The steps from the start to the goal.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut here = Position::default();
        self.moves.iter().rev().map(move |next| {
            let from = here;
            here = next.direction.step(from);
            Step { from, to: here, fight: next.fight }
        })
    }
}
