//! The classic solution's first-in first-out queue, which queues a cell again whenever its time
//! improves. It is slower than buckets, but its route is the one that people compare bytes with.
//!
//! Whether a neighbour improves is a coin toss, so nothing here branches on it. No direction is
//! recorded either: the route enters a cell from whichever of its fastest neighbours was first to
//! have its last turn.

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

/// Up to four entries as the 16-bit fields of one word, and how many they are.
type Queued = (u64, usize);

/// A wave holds cells of one colour of a chessboard, each at most once. This is a power of two
/// above that, for the cheapest bounds check.
const WIDEST_WAVE: usize = MAX_SIDE * MAX_SIDE;
type Wave = [Entry; WIDEST_WAVE + 4];

/// The offsets of each set of neighbours, whose highest bit is the first of `Direction::ORDER`.
static NEIGHBOURS: [Queued; 16] = {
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
    /// The queue: the cells that wait now, and those that they will queue.
    waves: [Box<Wave>; 2],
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
        }
    }

    /// The time of the goal, if it can be reached.
    pub fn search(&mut self, maze: &Maze) -> Option<u32> {
        let Self { grid, waves: [wave, next] } = self;
        let (mut wave, mut next) = (&mut **wave, &mut **next);
        grid.lay_out(maze);
        wave[0] = [0; 2];
        let (mut turn, mut len) = (0, 1);
        while len > 0 {
            (len, turn) = (grid.advance(&wave[..len], next, turn), turn + len as u32);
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

    /// Gives each cell of `wave` its turn, and returns how many cells that queues in `next`.
    #[inline(never)]
    fn advance(&mut self, wave: &[Entry], next: &mut Wave, first_turn: u32) -> usize {
        let mut len = 0;
        // Always stores four entries; the next store overwrites the excess.
        let mut enqueue = |(entries, count): Queued| {
            next[len % WIDEST_WAVE..][..4]
                .as_flattened_mut()
                .copy_from_slice(&entries.to_le_bytes());
            len += count;
        };
        // Where a store goes depends on the turn before, and later loads wait to learn that. Held
        // back for two turns, it is known in time.
        let mut held = [(0, 0); 2];
        for (&entry, turn) in wave.iter().zip(first_turn..) {
            let queued = self.take_turn(usize::from(u16::from_le_bytes(entry)), turn);
            enqueue(held[0]);
            held = [held[1], queued];
        }
        held.into_iter().for_each(enqueue);
        len
    }

    /// Improves the neighbours of one cell, and returns those that begin to wait.
    #[inline(always)]
    fn take_turn(&mut self, slot: usize, turn: u32) -> Queued {
        assert!(slot < SLOTS, "one check here spares one for each access below");
        let here = START + slot;
        self.last_turns[here] = turn;
        let offer = self.labels[here] + u32::from(self.costs[here]);
        self.labels[here] -= WAITING;
        let mut set = 0_u32;
        for side in Direction::ORDER {
            let label = &mut self.labels[here.wrapping_add_signed(side.offset(STRIDE))];
            let old = *label;
            *label = select_unpredictable(offer < old, offer, old);
            set = set.wrapping_mul(2).wrapping_add(label.wrapping_sub(old));
        }
        let (offsets, count) = NEIGHBOURS[set as usize % 16];
        ((slot as u64 * 0x0001_0001_0001_0001).wrapping_add(offsets), count)
    }

    fn time(&self, at: usize) -> Option<u32> {
        let is_reached = (at == START) | (self.costs[at] != 0) & (self.labels[at] != UNREACHED);
        is_reached.then_some(self.labels[at].wrapping_add(self.costs[at].into()))
    }
}

fn index(position: Position) -> usize {
    START + position.row * STRIDE + position.column
}
