//! A search whose rules can be varied, to see what a solution with some mistake would find.
//!
//! It is given only judge-legal mazes, so it need not save memory.

use ignatius::{Cell, Maze, Position};
use std::collections::VecDeque;

/// The maze gets a frame this thick. Rules may open its inner ring, and the outer one is all traps.
const FRAME: usize = 2;

/// No cell costs more than this.
const HIGHEST_COST: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Left,
    Right,
    Down,
}

/// A cell of the maze, or one just past its edge.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: isize,
    pub column: isize,
}

impl Place {
    pub fn in_maze(self, maze: &Maze) -> Option<Cell> {
        let row = self.row.try_into().ok()?;
        let column = self.column.try_into().ok()?;
        maze.cell(Position { row, column })
    }
}

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// What the search sees at a place, given what is there. Past the edge there are traps.
    pub sees: &'a dyn Fn(Place, Cell) -> Cell,
    /// What it reckons for entering a cell, from 1 to [`HIGHEST_COST`].
    pub cost: fn(Cell) -> u32,
    pub directions: &'a [Direction],
    /// Whether the end of a row leads to the start of the next.
    pub wraps: bool,
}

/// The rules of the problem.
pub const RIGHT: Rules<'_> = Rules {
    sees: &|_, cell| cell,
    cost: seconds_to_enter,
    directions: &[Direction::Up, Direction::Left, Direction::Right, Direction::Down],
    wraps: false,
};

pub fn seconds_to_enter(cell: Cell) -> u32 {
    1 + u32::from(cell.fight())
}

/// What a search knows of the cheapest routes to one cell.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    cost: u32,
    /// The time that the fastest of them takes.
    pub seconds: u32,
    /// How many there are. It is 0 if the cell cannot be reached.
    pub routes: u64,
}

/// A maze in its frame, as some rules see it.
pub struct Board {
    cells: Vec<Cell>,
    width: usize,
    offsets: Vec<isize>,
    cost: fn(Cell) -> u32,
    wraps: bool,
}

impl Board {
    pub fn new(maze: &Maze, rules: Rules<'_>) -> Self {
        let rows = maze.size().rows();
        let columns = maze.size().columns();
        let width = columns + 2 * FRAME;
        let mut cells = vec![Cell::TRAP; (rows + 2 * FRAME) * width];
        for (row, line) in (-1..=rows.cast_signed()).zip(cells.chunks_mut(width).skip(1)) {
            for (column, cell) in (-1..=columns.cast_signed()).zip(&mut line[1..]) {
                let place = Place { row, column };
                *cell = (rules.sees)(place, place.in_maze(maze).unwrap_or(Cell::TRAP));
            }
        }
        let offset = |direction: &Direction| match direction {
            Direction::Up => -width.cast_signed(),
            Direction::Left => -1,
            Direction::Right => 1,
            Direction::Down => width.cast_signed(),
        };
        let offsets = rules.directions.iter().map(offset).collect();
        Self { cells, width, offsets, cost: rules.cost, wraps: rules.wraps }
    }

    fn index(&self, position: Position) -> usize {
        (position.row + FRAME) * self.width + position.column + FRAME
    }

    fn neighbours(&self, here: usize) -> impl Iterator<Item = usize> {
        let wraps = self.wraps && here % self.width == self.width - FRAME - 1;
        let step = move |&offset: &isize| {
            let over_frame = if wraps && offset == 1 { 2 * FRAME } else { 0 };
            here.wrapping_add_signed(offset) + over_frame
        };
        self.offsets.iter().map(step).filter(|&next| self.cells[next] != Cell::TRAP)
    }

    /// Dijkstra's algorithm, with a bucket of cells for each cost that is still to come.
    pub fn search(&self, goal: Position) -> Option<Arrival> {
        let start = self.index(Position::default());
        let goal = self.index(goal);
        let mut arrivals = vec![Arrival::default(); self.cells.len()];
        arrivals[start].routes = 1;
        let mut buckets = VecDeque::from(vec![Vec::new(); HIGHEST_COST + 1]);
        buckets[0].push(start);
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(here) = buckets[0].pop() {
                let from = arrivals[here];
                if here == goal {
                    return Some(from);
                }
                for next in self.neighbours(here) {
                    let cost = (self.cost)(self.cells[next]);
                    let seconds = from.seconds + seconds_to_enter(self.cells[next]);
                    let known = &mut arrivals[next];
                    // A cell costs the same from every side, so no later arrival is cheaper.
                    if known.routes == 0 {
                        *known = Arrival { cost: from.cost + cost, seconds, routes: from.routes };
                        buckets[cost as usize].push(next);
                    } else if known.cost == from.cost + cost {
                        known.seconds = known.seconds.min(seconds);
                        known.routes = known.routes.saturating_add(from.routes);
                    }
                }
            }
            buckets.rotate_left(1);
        }
        None
    }

    /// Whether a first-in first-out search, which queues a cell each time that it improves, queues
    /// more than `room` cells in all.
    pub fn queues_over(&self, room: usize) -> bool {
        let start = self.index(Position::default());
        let mut times = vec![u32::MAX; self.cells.len()];
        times[start] = 0;
        let mut queue = VecDeque::from([start]);
        let mut queued = 1;
        while let Some(here) = queue.pop_front().filter(|_| queued <= room) {
            for next in self.neighbours(here) {
                let time = times[here] + seconds_to_enter(self.cells[next]);
                if time < times[next] {
                    times[next] = time;
                    queue.push_back(next);
                    queued += 1;
                }
            }
        }
        queued > room
    }
}
