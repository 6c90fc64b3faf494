//! The classic solution's first-in first-out queue, which queues a cell again whenever its time
//! improves. It is slower than buckets, but its route is the one that people compare bytes with.
//!
//! Three things make it fast without changing its order. The queue is taken a wave at a time: all
//! the cells that wait now improve their neighbours, and then those are queued. Whether a neighbour
//! improves is a coin toss, so nothing branches on it. And no direction is recorded: the route
//! enters a cell from the first of its fastest neighbours to have had its last turn.

use crate::maze::{Cell, Maze, Position};
use crate::route::Direction;
use std::hint::select_unpredictable;

pub(super) const MAX_SIDE: usize = 128;

/// Rows lie this far apart in every maze, so that a cell's neighbours are at constant offsets. One
/// wall cell between rows would do, but then the cells of a diagonal would share their cache sets.
const STRIDE: usize = MAX_SIDE + 3;

/// Enough for the largest maze. A grid has a row of wall above its slots and a row below.
const SLOTS: usize = MAX_SIDE * STRIDE;
const START: usize = STRIDE;

// A cell's label holds the time of its best neighbour so far, which spares adding its own seconds
// before each comparison. The lowest bit says that it waits in the queue, and the three above stay
// clear, so that the changes of four labels add up to a set of four bits.
const WAITING: u32 = 1;
const SECOND: u32 = 16;
const WALL: u32 = 0;
const UNREACHED: u32 = 0_u32.wrapping_sub(SECOND);

/// A slot in the queue, as little-endian bytes so that four can be stored as one word.
type Entry = [u8; 2];

/// A wave holds cells of one colour of a chessboard, each at most once.
const WIDEST_WAVE: usize = MAX_SIDE * MAX_SIDE / 2;
type Wave = [Entry; WIDEST_WAVE + 4];

/// For each set of neighbours, with the first of `Direction::ORDER` as its highest bit: their
/// offsets in that order, as the 16-bit fields of one word; and how many they are.
static NEIGHBOURS: [(u64, usize); 16] = {
    let mut table = [(0_u64, 0); 16];
    let mut at = 0;
    while at < 16 * 4 {
        let (set, bit) = (at / 4, at % 4);
        if set >> bit & 1 == 1 {
            let (offset, (later, count)) = (Direction::ORDER[3 - bit].offset(STRIDE), table[set]);
            table[set] = ((later << 16).wrapping_add_signed(offset as i64), count + 1);
        }
        at += 1;
    }
    table
};

pub(super) struct Classic {
    grid: Box<Grid>,
    /// The cells that wait now, and those that they will queue.
    waves: [Box<Wave>; 2],
    /// For each cell of the wave, the set of neighbours that it queues.
    sets: Box<[u8]>,
}

struct Grid {
    /// What it takes to enter each cell, in the labels' unit.
    costs: [u8; SLOTS + 2 * STRIDE],
    labels: [u32; SLOTS + 2 * STRIDE],
    last_turns: [u32; SLOTS + 2 * STRIDE],
}

impl Classic {
    pub fn new() -> Self {
        Self {
            grid: Box::new(Grid { costs: [0; _], labels: [0; _], last_turns: [0; _] }),
            waves: [Box::new([[0; 2]; _]), Box::new([[0; 2]; _])],
            sets: vec![0; WIDEST_WAVE].into(),
        }
    }

    /// The time of the goal, if it can be reached.
    pub fn search(&mut self, maze: &Maze) -> Option<u32> {
        let Self { grid, waves: [wave, next], sets } = self;
        let (mut wave, mut next) = (&mut **wave, &mut **next);
        grid.lay_out(maze);
        wave[0] = [0; 2];
        let (mut turn, mut len) = (0, 1);
        while len > 0 {
            grid.improve_neighbours(&wave[..len], sets, turn);
            turn += len as u32;
            len = enqueue(&wave[..len], sets, next);
            (wave, next) = (next, wave);
        }
        Some(grid.time(index(maze.goal()))? / SECOND)
    }

    /// The direction in which the route enters `position`, one of its cells after the start.
    pub fn arrival(&self, position: Position) -> Direction {
        let (grid, here) = (&self.grid, index(position));
        let turn = |side: &Direction| {
            let from = here.wrapping_add_signed(side.offset(STRIDE));
            let is_fastest = grid.time(from) == Some(grid.labels[here]);
            select_unpredictable(is_fastest, grid.last_turns[from], u32::MAX)
        };
        Direction::ORDER.into_iter().min_by_key(turn).expect("there are four").opposite()
    }
}

impl Grid {
    fn lay_out(&mut self, maze: &Maze) {
        let columns = maze.size.columns;
        for (row, cells) in maze.rows().enumerate() {
            let first = index(Position { row, column: 0 });
            let slots = self.costs[first..].iter_mut().zip(&mut self.labels[first..]);
            for ((cost, label), &cell) in slots.zip(cells) {
                *cost = cell.seconds() * SECOND as u8;
                *label = if cell == Cell::TRAP { WALL } else { UNREACHED };
            }
            (self.costs[first + columns], self.labels[first + columns]) = (0, WALL);
        }
        let below = index(Position { row: maze.size.rows, column: 0 });
        self.costs[below..][..columns].fill(0);
        self.labels[below..][..columns].fill(WALL);
        (self.costs[START], self.labels[START]) = (0, WAITING);
    }

    /// Gives each cell of `wave` its turn, and notes in `sets` the neighbours that begin to wait.
    #[inline(never)]
    fn improve_neighbours(&mut self, wave: &[Entry], sets: &mut [u8], first_turn: u32) {
        for ((&entry, set), turn) in wave.iter().zip(sets).zip(first_turn..) {
            let slot = usize::from(u16::from_le_bytes(entry));
            assert!(slot < SLOTS, "one check here spares one for each access below");
            let here = START + slot;
            self.last_turns[here] = turn;
            let offer = self.labels[here] + u32::from(self.costs[here]);
            self.labels[here] -= WAITING;
            let mut changes = 0_u32;
            for side in Direction::ORDER {
                let label = &mut self.labels[here.wrapping_add_signed(side.offset(STRIDE))];
                let old = *label;
                *label = select_unpredictable(offer < old, offer, old);
                changes = changes.wrapping_mul(2).wrapping_add(label.wrapping_sub(old));
            }
            *set = changes as u8;
        }
    }

    fn time(&self, at: usize) -> Option<u32> {
        let is_reached = (at == START) | (self.costs[at] != 0) & (self.labels[at] != UNREACHED);
        is_reached.then_some(self.labels[at].wrapping_add(self.costs[at].into()))
    }
}

/// Fills `next` with each cell's set of neighbours, and returns how many that makes.
fn enqueue(wave: &[Entry], sets: &[u8], next: &mut Wave) -> usize {
    let mut len = 0;
    for (&entry, &set) in wave.iter().zip(sets) {
        let (offsets, count) = NEIGHBOURS[usize::from(set) % 16];
        let four_times = u64::from(u16::from_le_bytes(entry)) * 0x0001_0001_0001_0001;
        // Always four; the next cell overwrites the excess.
        let entries = four_times.wrapping_add(offsets).to_le_bytes();
        next[len..len + 4].as_flattened_mut().copy_from_slice(&entries);
        len += count;
    }
    len
}

fn index(position: Position) -> usize {
    START + position.row * STRIDE + position.column
}
