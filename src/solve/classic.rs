//! The classic solution's first-in first-out queue, which queues a cell again whenever its time
//! improves. It is slower than buckets, but its route is the one that people compare bytes with.
//!
//! The processor cannot predict whether a neighbour improves, and a wrong guess is costly. So this
//! code has no branch on that, and works by arithmetic instead.
//!
//! # Labels
//!
//! Each cell has a label. It is 16 times the best time at which the hero can stand *next to* the
//! cell, plus 1 while the cell waits in the queue. The cell's own seconds are left out, because
//! then one number can be offered to all four neighbours.
//!
//! For example, a `2` monster waits in the queue, and the hero can stand next to it after 5
//! seconds. Its label is 5 × 16 + 1 = 81. Its turn has three steps.
//!
//! 1. **Offer.** Entering it takes 3 seconds, so its offer is 81 + 3 × 16 = 129. That is already
//!    the label "8 seconds, and waiting". Its own label drops to 80, as it no longer waits.
//! 2. **Improve.** Each neighbour takes the offer if that is less than its label.
//!
//!    | Neighbour | Label before | After | Change | Change modulo 16 |
//!    |---|---|---|---|---|
//!    | Up | 64: 4 s | 64 | 0 | 0 |
//!    | Left | 160: 10 s | 129 | -31 | 1 |
//!    | Right | 145: 9 s, waiting | 129 | -16 | 0 |
//!    | Down | 0: a wall | 0 | 0 | 0 |
//!
//! 3. **Queue.** The change modulo 16 is 1 exactly where a neighbour begins to wait. The four
//!    results are the binary digits of a number, here 0100. A table gives the cells to queue for
//!    each such number, here the left one alone.
//!
//! No direction is recorded. The classic program keeps the neighbour that first made the best
//! offer. Of the neighbours on a fastest route, that is the one whose last turn came first.

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::route::Direction;
use crate::maze::size::Position;
use std::hint::select_unpredictable;

pub(super) const MAX_SIDE: usize = 128;

/// Rows lie this far apart in every maze, so that a cell's neighbours are at constant offsets. One
/// wall cell between rows would do, but then the cells of a diagonal would push each other out of
/// the processor's cache.
pub(super) const STRIDE: usize = MAX_SIDE + 3;

/// A slot is the place of a cell, counted from the start. This many hold the largest maze.
const SLOTS: usize = MAX_SIDE * STRIDE;

/// The grid has a row of wall above its slots, and a row below.
pub(super) const START: usize = STRIDE;
pub(super) const GRID_LEN: usize = SLOTS + 2 * STRIDE;

// These are the parts of a label.
pub(super) const WAITING: u32 = 1;
pub(super) const SECOND: u32 = 16;
pub(super) const WALL: u32 = 0;
pub(super) const UNREACHED: u32 = 0_u32.wrapping_sub(SECOND);

/// The queue is busy once it has taken this many turns for each cell that it has reached.
const BUSY: u32 = 8;

/// Counting the reached cells takes time too, so a search of fewer turns is never asked.
const FIRST_COUNT: u32 = 1 << 12;

/// One row in so many is counted. The number is odd, as many mazes have a wall in every other row.
const ROWS_A_SAMPLE: usize = 5;

/// A slot in the queue, as little-endian bytes so that four can be stored as one word.
type Entry = [u8; 2];

/// The queue is kept in waves: the cells that wait now, and those that they will queue. A wave
/// holds cells of one colour of a chessboard, each at most once. This is a power of two above that
/// number, because that makes the bounds check cheapest.
const WIDEST_WAVE: usize = MAX_SIDE * MAX_SIDE;
type Wave = [Entry; WIDEST_WAVE + 4];

/// Up to four slots, or offsets of slots, as the 16-bit fields of one word.
#[derive(Clone, Copy)]
struct Packed {
    fields: u64,
    count: usize,
}

impl Packed {
    const NONE: Self = Self { fields: 0, count: 0 };

    /// Turns offsets into slots, by adding `slot` to all four fields at once.
    fn around(self, slot: usize) -> Self {
        const ONE_IN_EACH_FIELD: u64 = 0x0001_0001_0001_0001;
        Self {
            fields: (slot as u64 * ONE_IN_EACH_FIELD).wrapping_add(self.fields),
            count: self.count,
        }
    }
}

/// The offsets of each set of neighbours. A set's highest bit is the first of `Direction::ORDER`.
static NEIGHBOURS: [Packed; 16] = {
    let mut table = [Packed::NONE; 16];
    let mut set = 0;
    while set < table.len() {
        // The last direction goes in first, so that the first ends up in the lowest field.
        let mut bit = 0;
        while bit < 4 {
            if set & (1 << bit) != 0 {
                let offset = Direction::ORDER[3 - bit].offset(STRIDE);
                table[set].fields = (table[set].fields << 16).wrapping_add_signed(offset as i64);
                table[set].count += 1;
            }
            bit += 1;
        }
        set += 1;
    }
    table
};

pub(super) struct Classic {
    pub grid: Box<Grid>,
    wave: Box<Wave>,
    next_wave: Box<Wave>,
    /// How many cells of `wave` wait.
    waiting: usize,
    pub turns_taken: u32,
}

pub(super) struct Grid {
    /// What it takes to enter each cell, in the unit of the labels. It is 0 for a wall and the
    /// start.
    pub costs: [u8; GRID_LEN],
    pub labels: [u32; GRID_LEN],
    pub last_turns: [u32; GRID_LEN],
}

impl Classic {
    pub fn new() -> Self {
        Self {
            grid: Box::new(Grid { costs: [0; _], labels: [0; _], last_turns: [0; _] }),
            wave: Box::new([[0; 2]; _]),
            next_wave: Box::new([[0; 2]; _]),
            waiting: 0,
            turns_taken: 0,
        }
    }

    pub fn begin(&mut self, maze: &Maze) {
        self.grid.lay_out(maze);
        self.wave[0] = 0_u16.to_le_bytes();
        self.waiting = 1;
        self.turns_taken = 0;
    }

    /// Runs whole waves, until the queue is empty or has taken this many turns in all.
    pub fn run_until(&mut self, turns: u32) {
        // A labyrinth has thousands of short waves, and local copies are quicker between them.
        let mut waiting = self.waiting;
        let mut turns_taken = self.turns_taken;
        while waiting > 0 && turns_taken < turns {
            let queued = self.grid.advance(&self.wave[..waiting], &mut self.next_wave, turns_taken);
            turns_taken += waiting as u32;
            waiting = queued;
            std::mem::swap(&mut self.wave, &mut self.next_wave);
        }
        self.waiting = waiting;
        self.turns_taken = turns_taken;
    }

    /// Runs until the queue is empty or busy, and says whether it is busy.
    pub fn run_until_busy(&mut self, maze: &Maze) -> bool {
        self.run_until(FIRST_COUNT);
        while self.waiting > 0 {
            let allowed = BUSY * self.grid.count_reached(maze);
            if self.turns_taken > allowed {
                return true;
            }
            self.run_until(allowed.max(2 * self.turns_taken));
        }
        false
    }

    /// The cells that wait, in their order, each as its index in the grid.
    pub fn queue(&self) -> impl Iterator<Item = usize> {
        self.wave[..self.waiting]
            .iter()
            .map(|&entry| START + usize::from(u16::from_le_bytes(entry)))
    }

    /// Runs until the queue is empty, and gives the time of the goal if it can be reached.
    pub fn finish(&mut self, maze: &Maze) -> Option<u32> {
        self.run_until(u32::MAX);
        Some(self.grid.time(index(maze.goal()))? / SECOND)
    }

    /// The direction in which the route enters `position`, one of its cells after the start.
    pub fn arrival(&self, position: Position) -> Direction {
        let grid = &self.grid;
        let here = index(position);
        let turn_if_fastest = |side: &Direction| {
            let from = here.wrapping_add_signed(side.offset(STRIDE));
            let is_fastest = grid.time(from) == Some(grid.labels[here]);
            select_unpredictable(is_fastest, grid.last_turns[from], u32::MAX)
        };
        Direction::ORDER.into_iter().min_by_key(turn_if_fastest).expect("there are four").opposite()
    }
}

impl Grid {
    fn lay_out(&mut self, maze: &Maze) {
        let columns = maze.size.columns;
        for (row, cells) in maze.rows().enumerate() {
            let first = index(Position { row, column: 0 });
            // In a loop of its own, each array is filled with the widest instructions that suit it.
            for (cost, cell) in self.costs[first..].iter_mut().zip(cells) {
                *cost = cell.seconds() * SECOND as u8;
            }
            for (label, &cell) in self.labels[first..].iter_mut().zip(cells) {
                *label = if cell == Cell::TRAP { WALL } else { UNREACHED };
            }
            self.costs[first + columns] = 0;
            self.labels[first + columns] = WALL;
        }
        let below = index(Position { row: maze.size.rows, column: 0 });
        self.costs[below..][..columns].fill(0);
        self.labels[below..][..columns].fill(WALL);
        self.costs[START] = 0;
        self.labels[START] = WAITING;
    }

    /// An estimate, as it only decides which search is quicker. Both find the same route.
    fn count_reached(&self, maze: &Maze) -> u32 {
        let rows = self.labels[START..].chunks(STRIDE).take(maze.size.rows);
        let mut count = 0;
        for row in rows.skip(ROWS_A_SAMPLE / 2).step_by(ROWS_A_SAMPLE) {
            for &label in &row[..maze.size.columns] {
                count += u32::from(label != WALL && label != UNREACHED);
            }
        }
        count * ROWS_A_SAMPLE as u32
    }

    /// Gives each cell of `wave` its turn, and returns how many cells that queues in `next`.
    #[inline(never)]
    fn advance(&mut self, wave: &[Entry], next: &mut Wave, first_turn: u32) -> usize {
        let mut len = 0;
        // This always stores four entries. The next store overwrites those that were too many.
        let mut enqueue = |slots: Packed| {
            let room = next[len % WIDEST_WAVE..][..4].as_flattened_mut();
            room.copy_from_slice(&slots.fields.to_le_bytes());
            len += slots.count;
        };
        // Where a store goes depends on the turn before, and the processor would wait to learn
        // that. If each store is held back for two turns, its place is known in time.
        let mut older = Packed::NONE;
        let mut newer = Packed::NONE;
        for (&entry, turn) in wave.iter().zip(first_turn..) {
            let queued = self.take_turn(usize::from(u16::from_le_bytes(entry)), turn);
            enqueue(older);
            older = newer;
            newer = queued;
        }
        enqueue(older);
        enqueue(newer);
        len
    }

    /// The three steps of the module's example. Returns the neighbours that begin to wait.
    #[inline(always)]
    fn take_turn(&mut self, slot: usize, turn: u32) -> Packed {
        assert!(slot < SLOTS, "this one check lets the compiler drop one for each access below");
        let here = START + slot;
        self.last_turns[here] = turn;
        let offer = self.make_offer(here);
        let newly_waiting = self.improve_neighbours(here, offer);
        NEIGHBOURS[newly_waiting].around(slot)
    }

    #[inline(always)]
    fn make_offer(&mut self, here: usize) -> u32 {
        let offer = self.labels[here] + u32::from(self.costs[here]);
        self.labels[here] -= WAITING;
        offer
    }

    /// Returns the set of neighbours that begin to wait, as four bits.
    #[inline(always)]
    fn improve_neighbours(&mut self, here: usize, offer: u32) -> usize {
        let mut changes = 0_u32;
        for side in Direction::ORDER {
            let label = &mut self.labels[here.wrapping_add_signed(side.offset(STRIDE))];
            let before = *label;
            *label = select_unpredictable(offer < before, offer, before);
            changes = changes.wrapping_mul(2).wrapping_add(label.wrapping_sub(before));
        }
        // Whole seconds are multiples of 16, so one modulo at the end removes them all.
        (changes % SECOND) as usize
    }

    /// The best time at which the hero stands on a cell, in the unit of the labels.
    fn time(&self, at: usize) -> Option<u32> {
        let is_open = self.costs[at] != 0;
        let is_reached = (at == START) | (is_open & (self.labels[at] != UNREACHED));
        is_reached.then_some(self.labels[at].wrapping_add(self.costs[at].into()))
    }
}

pub(super) fn index(position: Position) -> usize {
    START + position.row * STRIDE + position.column
}
