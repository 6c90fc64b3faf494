//! The rest of a busy classic search, without the turns that cannot change its route.
//!
//! On some mazes the classic queue gives a cell hundreds of turns, and nearly all of them pass on a
//! time far above the final one. Here each label gets a **cap**, which is its final value plus a
//! small slack. A label is never above its cap, so those turns are never taken.
//!
//! # Why the labels are exact
//!
//! A cell's final label is at most a neighbour's final offer. So an offer that is below the cap of
//! the cell that gets it comes from a cell that is below its own cap. Thus after each wave, every
//! label below its cap is the one that the plain queue has, and waits if it waits there.
//!
//! # Why the route is the same
//!
//! Only the order within a wave can differ. A cell's place in the next wave comes from the first of
//! its *improvers*: the neighbours whose offer is below the label that it had when the wave began.
//! So each waiting cell has a **family**, within which we know that our order is the true one.
//!
//! - The cells that wait when we take over are one family.
//! - A cell whose improvers are all of one family joins it, as we know which of them came first.
//! - Any other cell begins a new family. So does one that was at its cap, because an improver that
//!   we left out may have come first.
//!
//! For example, with a slack of 16, a door to an open room gets the labels 50, 40, 30 and at last
//! 20. Its cap is 36, so the first two turns are left out. From its turn at 30 a front crosses the
//! room, and finds each cell at its cap, so we know no order. From its turn at 20 a second front
//! follows. Now each cell has improvers that all come from the door, so the whole room is one
//! family.
//!
//! The classic route enters a cell from the neighbour that first made the best offer. All that made
//! it in that wave are candidates. If they are of one family, we know which was first. If they are
//! not, the route is not proved. Then a larger slack is tried, and at last the plain queue runs on.

use super::classic::{Classic, GRID_LEN, SECOND, START, STRIDE, UNREACHED, WAITING, WALL, index};
use crate::maze::Maze;
use crate::maze::route::Direction;
use crate::maze::size::Position;

/// In seconds, in the order in which they are tried. A larger slack proves more routes, and takes
/// more turns. The first proves every maze that `gen` was seen to make.
pub(super) const SLACKS: [u32; 2] = [8, 64];

/// This is more than the longest step, so that the buckets can form a ring.
const RING: usize = 16;

/// Each array has the layout of the classic grid, and its labels have that unit.
pub(super) struct Capped {
    costs: Box<[u8; GRID_LEN]>,
    caps: Box<[u32; GRID_LEN]>,
    labels: Box<[u32; GRID_LEN]>,
    /// The label that each cell had before it began to wait. If it does not wait, that is its
    /// label.
    earlier_labels: Box<[u32; GRID_LEN]>,
    families: Box<[u32; GRID_LEN]>,
    last_turns: Box<[u32; GRID_LEN]>,
    buckets: [Vec<usize>; RING],
}

impl Capped {
    pub fn new() -> Self {
        Self {
            costs: zeros(),
            caps: zeros(),
            labels: zeros(),
            earlier_labels: zeros(),
            families: zeros(),
            last_turns: zeros(),
            buckets: Default::default(),
        }
    }

    /// Goes on from where `classic` stands, and gives the time of the goal if it can be reached.
    // Few mazes get this far, so its code is kept out of the way of the others.
    #[inline(never)]
    pub fn finish(&mut self, classic: &Classic, maze: &Maze, slack: u32) -> Option<u32> {
        let goal = index(maze.goal());
        let len = goal + STRIDE + 1;
        self.costs[..len].copy_from_slice(&classic.grid.costs[..len]);
        self.set_caps(len, slack * SECOND);
        if matches!(self.caps[goal], WALL | UNREACHED) {
            return None;
        }
        for at in 0..len {
            self.labels[at] = self.caps[at].min(classic.grid.labels[at] & !WAITING);
        }
        self.earlier_labels[..len].copy_from_slice(&self.labels[..len]);
        self.last_turns[..len].copy_from_slice(&classic.grid.last_turns[..len]);
        self.families[..len].fill(0);

        let mut wave =
            Vec::from_iter(classic.queue().filter(|&at| self.labels[at] < self.caps[at]));
        let mut next_wave = Vec::new();
        let mut turn = classic.turns_taken;
        while !wave.is_empty() {
            for &here in &wave {
                self.take_turn(here, turn, &mut next_wave);
                turn += 1;
            }
            std::mem::swap(&mut wave, &mut next_wave);
            next_wave.clear();
        }
        Some(self.offer(goal) / SECOND)
    }

    /// Finds each final label with Dial's algorithm, and adds the slack.
    fn set_caps(&mut self, len: usize, slack: u32) {
        for at in 0..len {
            self.caps[at] = if self.costs[at] == 0 { WALL } else { UNREACHED };
        }
        let bucket_of = |time: u32| (time / SECOND) as usize % RING;
        let mut due = vec![START];
        let mut waiting = 1;
        let mut now = 0;
        while waiting > 0 {
            waiting -= due.len();
            for &here in &due {
                for next in neighbours(here) {
                    if self.caps[next] == UNREACHED {
                        self.caps[next] = now + slack;
                        self.buckets[bucket_of(now + u32::from(self.costs[next]))].push(next);
                        waiting += 1;
                    }
                }
            }
            now += SECOND;
            due.clear();
            std::mem::swap(&mut due, &mut self.buckets[bucket_of(now)]);
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, here: usize, turn: u32, next_wave: &mut Vec<usize>) {
        let neighbours = neighbours(here);
        self.last_turns[here] = turn;
        self.earlier_labels[here] = self.labels[here];
        let offer = self.offer(here);
        let family = self.families[here];
        // No other turn has these four numbers, so they can name new families.
        for (next, new_family) in neighbours.into_iter().zip(4 * turn..) {
            let earlier = self.earlier_labels[next];
            if offer >= earlier {
                continue;
            }
            let is_first_improver = self.labels[next] == earlier;
            let can_join = if is_first_improver {
                next_wave.push(next);
                earlier < self.caps[next]
            } else {
                self.families[next] == family
            };
            self.labels[next] = self.labels[next].min(offer);
            self.families[next] = if can_join { family } else { new_family };
        }
    }

    /// The time at which the hero stands on a cell, which is what it offers its neighbours.
    fn offer(&self, at: usize) -> u32 {
        self.labels[at] + u32::from(self.costs[at])
    }

    /// The direction in which the classic route enters `position`, if that can be proved.
    pub fn arrival(&self, position: Position) -> Option<Direction> {
        let here = index(position);
        let side = self.first_candidate(position);
        let family = self.families[here.wrapping_add_signed(side.offset(STRIDE))];
        let is_rival =
            |&from: &usize| self.families[from] != family && self.is_candidate(from, here);
        (!neighbours(here).iter().any(is_rival)).then_some(side.opposite())
    }

    /// The side of the candidate that came first in our order.
    fn first_candidate(&self, position: Position) -> Direction {
        let here = index(position);
        let turn_if_candidate = |side: &Direction| {
            let from = here.wrapping_add_signed(side.offset(STRIDE));
            if self.is_candidate(from, here) { self.last_turns[from] } else { u32::MAX }
        };
        Direction::ORDER.into_iter().min_by_key(turn_if_candidate).expect("there are four")
    }

    /// Whether `from` made the best offer to `here` in the first wave that had one. That is the
    /// wave just before the last turn of `here`.
    fn is_candidate(&self, from: usize, here: usize) -> bool {
        let is_open = self.costs[from] != 0 || from == START;
        is_open
            && self.offer(from) == self.labels[here]
            && self.last_turns[from] < self.last_turns[here]
    }
}

/// This makes the array on the heap, as a thread's stack may be too small for several of them.
fn zeros<T: Clone + Default>() -> Box<[T; GRID_LEN]> {
    vec![T::default(); GRID_LEN].try_into().ok().expect("it has that length")
}

#[inline(always)]
fn neighbours(here: usize) -> [usize; 4] {
    let is_inside = (STRIDE..GRID_LEN - STRIDE).contains(&here);
    assert!(is_inside, "this one check lets the compiler drop one for each access");
    Direction::ORDER.map(|side| here.wrapping_add_signed(side.offset(STRIDE)))
}

#[cfg(test)]
mod tests;
