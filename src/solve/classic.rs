//! The classic solution's first-in first-out queue, which queues a cell again whenever its time
//! improves. It is slower than buckets, but its route is the one that people compare bytes with.

use super::Layout;
use crate::maze::{Cell, Maze, Position};
use crate::route::Direction;
use std::hint::select_unpredictable;

pub(super) const MAX_SIDE: usize = 128;

/// Holds the largest maze and its wall. An index modulo this needs no bounds check.
const SLOTS: usize = 1 << 15;

// A cell's label is one word: the time of its best neighbour so far, whether it waits in the queue,
// and the place in `Direction::ORDER` of the step from that neighbour. Comparing the neighbours'
// times spares adding the cell's own seconds, and no time beats a wall's 0.
const DIRECTION: u32 = 0b011;
const WAITING: u32 = 0b100;
const FLAGS: u32 = DIRECTION | WAITING;
const TIME_SHIFT: u32 = 3;
const WALL: u32 = 0;
const UNREACHED: u32 = !FLAGS;

pub(super) struct Classic {
    layout: Layout,
    seconds: Box<[u8; SLOTS]>,
    labels: Box<[u32; SLOTS]>,
    /// A ring. It cannot overflow, as a waiting cell is not queued again.
    queue: Box<[u16; SLOTS]>,
}

impl Classic {
    pub fn new() -> Self {
        Self { layout: Layout::default(), seconds: zeroed(), labels: zeroed(), queue: zeroed() }
    }

    /// The time of the goal, if it can be reached.
    pub fn search(&mut self, maze: &Maze) -> Option<u32> {
        let layout = Layout::of(maze);
        self.layout = layout;
        let (seconds, labels, queue) = (&mut *self.seconds, &mut *self.labels, &mut *self.queue);
        layout.fill(seconds, maze, 0, Cell::seconds);
        for (label, &seconds) in labels.iter_mut().zip(&seconds[..layout.len]) {
            *label = if seconds == 0 { WALL } else { UNREACHED };
        }
        let (start, goal) = (layout.index(Position::default()), layout.index(maze.goal()));
        (seconds[start], labels[start], queue[0]) = (0, 0, start as u16);

        let offsets = layout.offsets();
        let (mut head, mut tail) = (0, 1);
        while head != tail {
            let here = usize::from(queue[head % SLOTS]) % SLOTS;
            head += 1;
            labels[here] &= !WAITING;
            let time = (labels[here] & !FLAGS) + (u32::from(seconds[here]) << TIME_SHIFT);
            for (direction, offset) in (0..).zip(offsets) {
                let next = here.wrapping_add_signed(offset) % SLOTS;
                let old = labels[next];
                let improves = (time | FLAGS) < old;
                labels[next] = select_unpredictable(improves, time | WAITING | direction, old);
                queue[tail % SLOTS] = next as u16;
                tail += usize::from(improves & (old & WAITING == 0));
            }
        }
        let reached = start == goal || (seconds[goal] != 0 && labels[goal] != UNREACHED);
        reached.then(|| (labels[goal] >> TIME_SHIFT) + u32::from(seconds[goal]))
    }

    /// The direction in which the route enters `position`, one of its cells after the start.
    pub fn arrival(&self, position: Position) -> Direction {
        Direction::ORDER[(self.labels[self.layout.index(position)] & DIRECTION) as usize]
    }
}

fn zeroed<T: Copy + Default>() -> Box<[T; SLOTS]> {
    Box::new([T::default(); SLOTS])
}
