//! A search whose rules can be varied, to see what a solution with some mistake would find.
//!
//! It is given only judge-legal mazes, so it need not save memory.

use ignatius::{Cell, Maze, Position};
use std::collections::VecDeque;

/// The maze gets a frame this thick. Rules may open its inner ring, and the outer one is all traps.
const FRAME: usize = 2;

/// This is more than any cell costs.
const BUCKETS: usize = 16;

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
    pub sees: Option<&'a dyn Fn(Place, Cell) -> Cell>,
    /// What it reckons for entering a cell, from 1 to 10.
    pub cost: fn(Cell) -> u32,
    pub directions: &'a [Direction],
    /// Whether the end of a row leads to the start of the next.
    pub wraps: bool,
}

/// The rules of the problem.
pub const RIGHT: Rules<'_> = Rules {
    sees: None,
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
    /// What it costs to stand next to the cell.
    cost: u32,
    /// The time that the fastest of them takes.
    pub seconds: u32,
    /// How many there are. It is 0 if the cell cannot be reached.
    pub routes: u64,
}

/// A maze in its frame, as some rules see it.
pub struct Board<'a> {
    cells: Vec<Cell>,
    width: usize,
    rules: Rules<'a>,
    /// What a step up, left, right and down adds to an index. It is 0 if the rules forbid it.
    offsets: [isize; 4],
}

impl<'a> Board<'a> {
    pub fn new(maze: &Maze, rules: Rules<'a>) -> Self {
        let rows = maze.size().rows();
        let width = maze.size().columns() + 2 * FRAME;
        let mut cells = vec![Cell::TRAP; (rows + 2 * FRAME) * width];
        for (line, row) in cells.chunks_mut(width).skip(FRAME).zip(maze.rows()) {
            line[FRAME..width - FRAME].copy_from_slice(row);
        }
        if let Some(sees) = rules.sees {
            for (row, line) in (-1..).zip(cells.chunks_mut(width).skip(1).take(rows + 2)) {
                for (column, cell) in (-1..).zip(&mut line[1..width - 1]) {
                    *cell = sees(Place { row, column }, *cell);
                }
            }
        }
        let mut offsets = [0; 4];
        for &direction in rules.directions {
            offsets[direction as usize] = match direction {
                Direction::Up => -width.cast_signed(),
                Direction::Left => -1,
                Direction::Right => 1,
                Direction::Down => width.cast_signed(),
            };
        }
        Self { cells, width, rules, offsets }
    }

    fn index(&self, position: Position) -> usize {
        (position.row + FRAME) * self.width + position.column + FRAME
    }

    fn neighbours(&self, here: usize) -> [usize; 4] {
        let mut neighbours = self.offsets.map(|offset| here.wrapping_add_signed(offset));
        if self.rules.wraps && here % self.width == self.width - FRAME - 1 {
            neighbours[Direction::Right as usize] += 2 * FRAME;
        }
        neighbours
    }

    /// Dijkstra's algorithm, with a ring of buckets that hold the cells of each cost.
    pub fn search(&self, goal: Position) -> Option<Arrival> {
        let start = self.index(Position::default());
        let goal = self.index(goal);
        let mut arrivals = vec![Arrival::default(); self.cells.len()];
        arrivals[start].routes = 1;
        let mut buckets: [Vec<usize>; BUCKETS] = Default::default();
        buckets[0].push(start);
        let mut waiting = 1;
        let mut now = 0;
        while waiting > 0 {
            let Some(here) = buckets[now as usize % BUCKETS].pop() else {
                now += 1;
                continue;
            };
            waiting -= 1;
            let from = arrivals[here];
            if here == goal {
                return Some(from);
            }
            for next in self.neighbours(here) {
                let cell = self.cells[next];
                let known = &mut arrivals[next];
                let seconds = from.seconds + seconds_to_enter(cell);
                // A cell costs the same from every side, so no later arrival is cheaper.
                if known.routes > 0 {
                    if known.cost == now && next != start {
                        known.seconds = known.seconds.min(seconds);
                        known.routes = known.routes.saturating_add(from.routes);
                    }
                } else if cell != Cell::TRAP {
                    *known = Arrival { cost: now, seconds, routes: from.routes };
                    buckets[(now + (self.rules.cost)(cell)) as usize % BUCKETS].push(next);
                    waiting += 1;
                }
            }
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
                if time < times[next] && self.cells[next] != Cell::TRAP {
                    times[next] = time;
                    queue.push_back(next);
                    queued += 1;
                }
            }
        }
        queued > room
    }
}
