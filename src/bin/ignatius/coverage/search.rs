//! A search whose rules can be varied, to see what a solution with some mistake would find.
//!
//! It is given only judge-legal mazes, so it need not save memory.

use ignatius::{Cell, Maze, Position};
use std::collections::{HashSet, VecDeque};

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
        maze.cell(self.position_in(maze)?)
    }

    pub fn position_in(self, maze: &Maze) -> Option<Position> {
        let row = self.row.try_into().ok()?;
        let column = self.column.try_into().ok()?;
        maze.cell(Position { row, column }).map(|_| Position { row, column })
    }
}

/// How a solution with some mistake sees a maze and moves in it.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// What the search sees at a place, given what is there. Past the edge there are traps.
    pub sees: Option<&'a dyn Fn(Place, Cell) -> Cell>,
    /// What it reckons for entering a cell, from 1 to 10.
    pub cost: fn(Cell) -> u32,
    pub directions: &'a [Direction],
    /// A step this way over the edge leads to the other end of the next row, or of the one before.
    pub wraps: Option<Direction>,
    /// Whether a tie queues this cell again.
    pub requeues: fn(Cell) -> bool,
}

/// The rules of the problem.
pub const RIGHT: Rules<'_> = Rules {
    sees: None,
    cost: seconds_to_enter,
    directions: &[Direction::Up, Direction::Left, Direction::Right, Direction::Down],
    wraps: None,
    requeues: |_| false,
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
    /// How often the cell is queued with that cost. It is 0 if the search never met the cell.
    pub entries: u64,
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
        match self.rules.wraps {
            Some(Direction::Right) if here % self.width == self.width - FRAME - 1 => {
                neighbours[Direction::Right as usize] += 2 * FRAME;
            }
            Some(Direction::Left) if here % self.width == FRAME => {
                neighbours[Direction::Left as usize] -= 2 * FRAME;
            }
            _ => {}
        }
        neighbours
    }

    /// Dijkstra's algorithm, with a ring of buckets that hold the cells of each cost. It stops at
    /// `goal`.
    pub fn search(self, goal: Position) -> Searched<'a> {
        let start = self.index(Position::default());
        let goal = self.index(goal);
        let mut arrivals = vec![Arrival::default(); self.cells.len()];
        arrivals[start].entries = 1;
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
                break;
            }
            for next in self.neighbours(here) {
                let cell = self.cells[next];
                let known = &mut arrivals[next];
                let seconds = from.seconds + seconds_to_enter(cell);
                let again = (self.rules.requeues)(cell).then_some(from.entries);
                // A cell costs the same from every side, so no later arrival is cheaper.
                if known.entries > 0 {
                    if known.cost == now && next != start {
                        known.seconds = known.seconds.min(seconds);
                        known.entries = known.entries.saturating_add(again.unwrap_or(0));
                    }
                } else if cell != Cell::TRAP {
                    *known = Arrival { cost: now, seconds, entries: again.unwrap_or(1) };
                    buckets[(now + (self.rules.cost)(cell)) as usize % BUCKETS].push(next);
                    waiting += 1;
                }
            }
        }
        Searched { board: self, arrivals }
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

/// What a search knew when it stopped.
pub struct Searched<'a> {
    board: Board<'a>,
    pub arrivals: Vec<Arrival>,
}

impl Searched<'_> {
    /// When the hero stands on a cell of the maze, if the search has met that cell.
    pub fn time_at(&self, position: Position) -> Option<u32> {
        self.time(self.board.index(position))
    }

    fn time(&self, index: usize) -> Option<u32> {
        let arrival = self.arrivals[index];
        (arrival.entries > 0).then_some(arrival.seconds)
    }

    /// A test for whether a cell lies on some fastest route to `goal`.
    pub fn fastest_routes(&self, goal: Position) -> impl Fn(Position) -> bool {
        let mut on_route = HashSet::new();
        let mut waiting = vec![self.board.index(goal)];
        while let Some(here) = waiting.pop() {
            let Some(time) = self.time(here).filter(|_| on_route.insert(here)) else { continue };
            let before = time.wrapping_sub(seconds_to_enter(self.board.cells[here]));
            let neighbours = self.board.neighbours(here).into_iter();
            waiting.extend(neighbours.filter(|&from| self.time(from) == Some(before)));
        }
        move |position| on_route.contains(&self.board.index(position))
    }
}
