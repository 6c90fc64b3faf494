//! Dial's algorithm: one bucket of cells for each coming second, for linear time at any size.
//!
//! Only cells have weights, so the first neighbour to reach a cell gives it its final time, and
//! each cell is queued once.

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::route::Direction;
use crate::maze::size::Position;

/// In seconds, with its fight.
const LONGEST_STEP: u32 = 10;

/// More than the longest step, so that the buckets can form a ring.
const RING: usize = 16;

/// Marks a cell that needs no visit. A cell without it holds the seconds it takes to enter.
const CLOSED: u8 = 0x80;
const WALL: u8 = 0xFF;

/// A reached cell holds its time modulo 64. Neighbours differ by at most 10 seconds, so that is
/// enough to walk back, and a byte a cell keeps the frontier of a huge maze in the cache.
fn reached_at(time: u32) -> u8 {
    CLOSED | (time % 64) as u8
}

#[derive(Default)]
pub(super) struct Buckets {
    layout: Layout,
    grid: Vec<u8>,
    ring: [Vec<u32>; RING],
    /// The bucket at hand, which is taken out of the ring while the others are filled.
    due: Vec<u32>,
}

impl Buckets {
    /// The time of the goal, if it can be reached.
    pub fn search(&mut self, maze: &Maze, start: Position) -> Option<u32> {
        self.layout = Layout::of(maze);
        let Self { layout, grid, ring, due } = self;
        layout.fill(grid, maze);
        let grid = grid.as_mut_slice();

        let start = layout.index(start);
        let goal = layout.index(maze.goal());
        if start == goal {
            return Some(0);
        }
        ring.iter_mut().for_each(Vec::clear);
        ring[0].push(start as u32);
        grid[start] = reached_at(0);

        let offsets = layout.offsets();
        let mut now = 0;
        let mut last_busy = 0;
        while now <= last_busy + LONGEST_STEP {
            if ring[now as usize % RING].is_empty() {
                now += 1;
                continue;
            }
            due.clear();
            std::mem::swap(due, &mut ring[now as usize % RING]);
            for &here in due.iter() {
                for offset in offsets {
                    let next = (here as usize).wrapping_add_signed(offset);
                    if grid[next] < CLOSED {
                        let time = now + u32::from(grid[next]);
                        grid[next] = reached_at(time);
                        ring[time as usize % RING].push(next as u32);
                    }
                }
            }
            if (CLOSED..WALL).contains(&grid[goal]) {
                return Some(now + u32::from(maze.at(maze.goal()).seconds()));
            }
            last_busy = now;
            now += 1;
        }
        None
    }

    /// The direction in which the route enters `position`, one of its cells after the start.
    pub fn arrival(&self, maze: &Maze, position: Position) -> Direction {
        let here = self.layout.index(position);
        let before = reached_at(u32::from(self.grid[here] - maze.at(position).seconds()));
        let neighbour =
            |side: Direction| self.grid[here.wrapping_add_signed(side.offset(self.layout.stride))];
        let came_from = Direction::ORDER.into_iter().find(|&side| neighbour(side) == before);
        came_from.expect("a reached cell has the neighbour that reached it").opposite()
    }

    pub fn has_reached(&self, position: Position) -> bool {
        (CLOSED..WALL).contains(&self.grid[self.layout.index(position)])
    }
}

/// How a maze lies in a flat array, inside a wall that spares the engine every test for an edge.
/// One wall cell between two rows serves both.
#[derive(Clone, Copy, Default)]
struct Layout {
    stride: usize,
    len: usize,
}

impl Layout {
    fn of(maze: &Maze) -> Self {
        let stride = maze.size.columns + 1;
        Self { stride, len: (maze.size.rows + 2) * stride }
    }

    fn index(self, position: Position) -> usize {
        (position.row + 1) * self.stride + position.column
    }

    fn offsets(self) -> [isize; 4] {
        Direction::ORDER.map(|direction| direction.offset(self.stride))
    }

    fn fill(self, grid: &mut Vec<u8>, maze: &Maze) {
        grid.clear();
        grid.resize(self.len, WALL);
        for (slots, row) in grid[self.stride..].chunks_exact_mut(self.stride).zip(maze.rows()) {
            for (slot, &cell) in slots.iter_mut().zip(row) {
                *slot = if cell == Cell::TRAP { WALL } else { cell.seconds() };
            }
        }
    }
}
