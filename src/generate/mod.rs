//! Seeded random mazes. ChaCha's stream is fixed by its definition, and every choice is made from
//! it here in 32 bits, so a seed gives the same mazes on every platform.

mod kind;
mod patterns;

pub use kind::{Kind, ParseKindError};

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::route::Direction;
use crate::maze::size::{Position, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Makes mazes, which are judge-legal wherever their size is.
///
/// ```
/// use ignatius::{Generator, Kind, Size};
///
/// let maze = Generator::new(7).maze(Kind::Labyrinth, Size::new(9, 12).unwrap());
/// assert!(maze.is_judge_legal());
/// ```
#[derive(Debug)]
pub struct Generator(ChaCha8Rng);

/// The chances in a hundred that a cell is a trap, and that it is a monster.
#[derive(Clone, Copy)]
struct Chances {
    traps: usize,
    monsters: usize,
}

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
            Kind::Mixed => self.scattered(size, Chances { traps: 20, monsters: 20 }),
            Kind::Open => self.scattered(size, Chances { traps: 0, monsters: 5 }),
            Kind::Dense => self.scattered(size, Chances { traps: 0, monsters: 100 }),
            Kind::Labyrinth => self.labyrinth(size),
            Kind::Winding => self.winding(size),
            Kind::Longest => self.either_way(size, patterns::longest),
            Kind::Dodge => self.either_way(size, patterns::dodge),
            Kind::Zigzag => self.either_way(size, patterns::zigzag),
            Kind::Uniform => {
                let monster = self.monster();
                Maze::from_fn(size, |_| monster)
            }
        };
        maze.with_legal_ends()
    }

    /// One to four judge-legal mazes, as one input to try a solution on. Any 72 rounds in a row
    /// hold every kind at every scale from 3x3 to 100x100.
    pub fn trial(&mut self, round: usize) -> Vec<Maze> {
        const SIDES: [usize; 8] = [3, 4, 6, 8, 12, 20, 40, 100];
        // These are quick to solve, so that no input is much harder than its one main maze.
        const EXTRA_KINDS: [Kind; 6] =
            [Kind::Mixed, Kind::Mixed, Kind::Open, Kind::Dense, Kind::Labyrinth, Kind::Winding];
        let side = SIDES[round % SIDES.len()];
        let kind = Kind::ALL[round % Kind::ALL.len()];

        // Other shapes around it expose swapped sides, and state that the last maze has left.
        let mut mazes = Vec::new();
        for _ in 0..self.below(4) {
            let size = Size { rows: 2 + self.below(side - 1), columns: 2 + self.below(side - 1) };
            let kind = EXTRA_KINDS[self.below(EXTRA_KINDS.len())];
            mazes.push(self.maze(kind, size));
        }
        let place = self.below(mazes.len() + 1);
        mazes.insert(place, self.maze(kind, Size { rows: side, columns: side }));
        mazes
    }

    fn scattered(&mut self, size: Size, chances: Chances) -> Maze {
        Maze::from_fn(size, |_| self.cell(chances))
    }

    fn either_way(&mut self, size: Size, pattern: fn(Size) -> Maze) -> Maze {
        if self.below(2) == 0 { pattern(size) } else { patterns::upright(size, pattern) }
    }

    /// Rooms lie on the even rows and columns, with a wall or a door between each two.
    fn labyrinth(&mut self, size: Size) -> Maze {
        const PASSAGE: Chances = Chances { traps: 0, monsters: 10 };
        let mut maze = Maze::from_fn(size, |at| {
            let is_room = at.row.is_multiple_of(2) && at.column.is_multiple_of(2);
            self.cell(Chances { traps: if is_room { 100 } else { 92 }, monsters: 4 })
        });
        // A depth-first walk opens each room once, with the door that leads to it.
        let mut trail = vec![Position::default()];
        maze.set(Position::default(), Cell::FLOOR);
        while let Some(&here) = trail.last() {
            let leads_to_closed_room =
                |side: &Direction| maze.cell(side.step(side.step(here))) == Some(Cell::TRAP);
            let sides: Vec<_> = Direction::ORDER.into_iter().filter(leads_to_closed_room).collect();
            let Some(side) = sides.get(self.below(sides.len())) else {
                trail.pop();
                continue;
            };
            let door = side.step(here);
            let room = side.step(door);
            maze.set(door, self.cell(PASSAGE));
            maze.set(room, self.cell(PASSAGE));
            trail.push(room);
        }
        // If a side is even, the goal lies beyond the last room and needs a passage of its own.
        let goal = maze.goal();
        maze.set(Position { row: goal.row - goal.row % 2, ..goal }, self.cell(PASSAGE));
        maze
    }

    fn winding(&mut self, size: Size) -> Maze {
        let is_upright = self.below(2) == 0;
        let is_strongest = self.below(3) > 0;
        let lane_length = if is_upright { size.rows } else { size.columns };
        Maze::from_fn(size, |at| {
            let lane = if is_upright { at.column } else { at.row };
            let along = if is_upright { at.row } else { at.column };
            let door = if lane % 4 == 1 { lane_length - 1 } else { 0 };
            if lane % 2 == 1 && along != door {
                Cell::TRAP
            } else if is_strongest {
                Cell::with_fight(9)
            } else {
                self.cell(Chances { traps: 0, monsters: 30 })
            }
        })
    }

    fn cell(&mut self, chances: Chances) -> Cell {
        let roll = self.below(100);
        if roll < chances.traps {
            Cell::TRAP
        } else if roll < chances.traps + chances.monsters {
            self.monster()
        } else {
            Cell::FLOOR
        }
    }

    fn monster(&mut self) -> Cell {
        Cell::with_fight(1 + self.below(9) as u8)
    }

    /// A number below `bound`, or 0 if `bound` is 0.
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }
}
