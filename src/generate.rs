//! Seeded random mazes. ChaCha's stream is fixed by its definition, and every choice is made from
//! it here in 32 bits, so a seed gives the same mazes on every platform.

use crate::maze::{Cell, Maze, Position, Size};
use crate::route::Direction;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A family of mazes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A fifth traps, a fifth monsters, the rest floor. Some have no route.
    Mixed,
    /// Floor with a few monsters, so that many routes tie.
    Open,
    /// A monster on every cell.
    Dense,
    /// Corridors with dead ends, a few loops and a few monsters.
    Labyrinth,
    /// One corridor to and fro, most often full of the strongest monsters.
    Winding,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Mixed, Self::Open, Self::Dense, Self::Labyrinth, Self::Winding];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Open => "open",
            Self::Dense => "dense",
            Self::Labyrinth => "labyrinth",
            Self::Winding => "winding",
        }
    }
}

/// Makes mazes, which are judge-legal wherever their size is.
///
/// ```
/// use ignatius::{Generator, Kind, Size};
///
/// let maze = Generator::new(7).maze(Kind::Labyrinth, Size::new(9, 12).unwrap());
/// assert!(maze.is_judge_legal());
/// ```
pub struct Generator(ChaCha8Rng);

impl Generator {
    /// A generator whose mazes depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The next maze.
    pub fn maze(&mut self, kind: Kind, size: Size) -> Maze {
        let maze = match kind {
            Kind::Mixed => Maze::from_fn(size, |_| self.cell(20, 20)),
            Kind::Open => Maze::from_fn(size, |_| self.cell(0, 5)),
            Kind::Dense => Maze::from_fn(size, |_| self.cell(0, 100)),
            Kind::Labyrinth => self.labyrinth(size),
            Kind::Winding => self.winding(size),
        };
        maze.with_legal_ends()
    }

    /// One to four judge-legal mazes, as one input to try a solution on. Any 40 rounds in a row
    /// hold every kind at every scale from 3x3 to 100x100.
    pub fn trial(&mut self, round: usize) -> Vec<Maze> {
        const SIDES: [usize; 8] = [3, 4, 6, 8, 12, 20, 40, 100];
        let (side, kind) = (SIDES[round % SIDES.len()], Kind::ALL[round % Kind::ALL.len()]);
        // Other shapes and kinds around it expose swapped sides and state left by the last maze.
        let mut mazes = Vec::new();
        for _ in 0..self.below(4) {
            let size = Size { rows: 2 + self.below(side - 1), columns: 2 + self.below(side - 1) };
            let kind = Kind::ALL[self.below(Kind::ALL.len())];
            mazes.push(self.maze(kind, size));
        }
        let place = self.below(mazes.len() + 1);
        mazes.insert(place, self.maze(kind, Size { rows: side, columns: side }));
        mazes
    }

    fn labyrinth(&mut self, size: Size) -> Maze {
        let is_room = |at: Position| at.row.is_multiple_of(2) && at.column.is_multiple_of(2);
        let mut maze = Maze::from_fn(size, |at| self.cell(if is_room(at) { 100 } else { 92 }, 4));
        // A depth-first walk opens each room once, with the door that leads to it.
        let mut trail = vec![Position::default()];
        maze.cells[0] = Cell::FLOOR;
        while let Some(&here) = trail.last() {
            let closed: Vec<_> = Direction::ORDER
                .into_iter()
                .map(|side| [side.step(here), side.step(side.step(here))])
                .filter(|&[_, room]| room.row < size.rows && room.column < size.columns)
                .filter(|&[_, room]| maze.cell(room) == Cell::TRAP)
                .collect();
            if let Some(&[door, room]) = closed.get(self.below(closed.len())) {
                maze.cells[size.index(door)] = self.cell(0, 10);
                maze.cells[size.index(room)] = self.cell(0, 10);
                trail.push(room);
            } else {
                trail.pop();
            }
        }
        // With an even side, the goal lies beyond the last room.
        let goal = maze.goal();
        maze.cells[size.index(Position { row: goal.row - goal.row % 2, ..goal })] =
            self.cell(0, 10);
        maze
    }

    fn winding(&mut self, size: Size) -> Maze {
        let (upright, strongest) = (self.below(2) == 0, self.below(3) > 0);
        Maze::from_fn(size, |at| {
            let (lane, along, length) = if upright {
                (at.column, at.row, size.rows)
            } else {
                (at.row, at.column, size.columns)
            };
            let gap = if lane % 4 == 1 { length - 1 } else { 0 };
            match () {
                () if lane % 2 == 1 && along != gap => Cell::TRAP,
                () if strongest => Cell::monster(9),
                () => self.cell(0, 30),
            }
        })
    }

    /// A cell with these chances in a hundred of a trap and of a monster.
    fn cell(&mut self, traps: usize, monsters: usize) -> Cell {
        match self.below(100) {
            roll if roll < traps => Cell::TRAP,
            roll if roll < traps + monsters => Cell::monster(1 + self.below(9) as u8),
            _ => Cell::FLOOR,
        }
    }

    /// A number below `bound`, or 0 if that is 0.
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }
}
