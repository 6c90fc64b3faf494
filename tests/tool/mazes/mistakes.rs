//! A contestant's solver with a choice of mistakes, each named after the edge case that promises to
//! catch it. It shares no code with `coverage`, and the oracle says whether it is right.

use crate::oracle::Grid;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

type At = (i32, i32);

/// Its fields last from one maze of a file to the next, as global variables do.
#[derive(Default)]
pub struct Contestant<'a> {
    mistake: &'a str,
    /// Some mistakes have a second usual form, which is harder to catch.
    is_sly: bool,
    rows: i32,
    columns: i32,
    cells: HashMap<At, u8>,
    reached: HashMap<At, u32>,
    before: HashMap<At, At>,
    /// What it minimizes, the time that it would print, the cell, and the cell before it.
    heap: BinaryHeap<Reverse<(u32, u32, At, At)>>,
    clock: u32,
}

/// Whether each form of this mistake gives a wrong time for some maze of one file.
pub fn fails(mistake: &str, file: &[Grid]) -> bool {
    [false, true].into_iter().all(|is_sly| {
        let mut contestant = Contestant { mistake, is_sly, ..Contestant::default() };
        file.iter().any(|grid| contestant.answer(grid) != grid.best_time())
    })
}

impl Contestant<'_> {
    fn answer(&mut self, grid: &Grid) -> Option<u32> {
        self.read(grid);
        let goal = (self.rows - 1, self.columns - 1);
        let start = self.cells[&(0, 0)];
        let earlier = self.reached.get(&goal).copied();
        let time = self.search(goal);
        match self.mistake {
            "one-cell" => time.filter(|&time| time > 0),
            "one-row" if self.rows == 1 && self.columns > 1 => None,
            "one-column" if self.columns == 1 && self.rows > 1 => None,
            "trap-on-start" if start == b'X' && goal != (0, 0) => None,
            "monster-on-start" if goal != (0, 0) => Some(time? + fight(start)),
            "no-route" => time.or(Some(0)),
            "leftover-monsters" if self.is_sly => {
                // Printing counts each fight of the route down to nothing.
                let mut at = time.map(|_| goal)?;
                while at != (0, 0) {
                    self.cells.insert(at, b'.');
                    at = self.before[&at];
                }
                time
            }
            "monster-on-goal" if self.is_sly => {
                Some(time? - fight(self.cells[&goal]).saturating_sub(1))
            }
            "monster-on-goal" => Some(time? - fight(self.cells[&goal])),
            "100-rows" if self.rows > 99 => None,
            "100-columns" if self.columns > 99 => None,
            "longest-route" => time.filter(|&time| time < 60_000),
            "route-after-route" => {
                self.clock += time?;
                Some(self.clock)
            }
            "no-route-after-route" => time.or(earlier),
            _ => time,
        }
    }

    fn read(&mut self, grid: &Grid) {
        let is_smaller = self.rows > grid.0.len() as i32 && self.columns > grid.0[0].len() as i32;
        if self.mistake != "smaller-after-larger" || !is_smaller {
            self.rows = grid.0.len() as i32;
            self.columns = grid.0[0].len() as i32;
        }
        let earlier = std::mem::take(&mut self.cells);
        for (row, line) in (0..).zip(&grid.0) {
            for (column, &cell) in (0..).zip(line) {
                let leftover = earlier.get(&(row, column)).filter(|it| it.is_ascii_digit());
                let is_kept = self.mistake == "leftover-monsters" && cell == b'.';
                self.cells.insert((row, column), *leftover.filter(|_| is_kept).unwrap_or(&cell));
            }
        }
        if self.mistake == "leftover-row" {
            self.cells.extend(earlier.into_iter().filter(|(at, _)| at.0 >= self.rows));
        } else if self.is_sly
            && (self.mistake.starts_with("past") || self.mistake.ends_with("edge"))
        {
            // Its grid is a global, so past the edge lies what larger mazes have left.
            let is_past = |at: &At| at.0 >= self.rows || at.1 >= self.columns;
            self.cells.extend(earlier.into_iter().filter(|(at, _)| is_past(at)));
        }
    }

    fn is_in_bounds(&self, (row, column): At) -> bool {
        let mut rows = 0..self.rows;
        let mut columns = 0..self.columns;
        match self.mistake {
            "before-first-row" => rows.start -= 1,
            "before-first-column" => columns.start -= 1,
            "past-last-row" => rows.end += 1,
            "past-last-column" => columns.end += 1,
            "round-the-edge" => {
                rows.end += 1;
                columns.end += 1;
            }
            "wide" => columns.end = self.rows.min(self.columns),
            "tall" => rows.end = self.rows.min(self.columns),
            "leftover-row" | "smaller-after-larger" if !self.cells.contains_key(&(row, column)) => {
                return false;
            }
            "leftover-row" => rows.end = i32::MAX,
            _ => {}
        }
        rows.contains(&row) && columns.contains(&column)
    }

    fn search(&mut self, goal: At) -> Option<u32> {
        let earlier = std::mem::take(&mut self.reached);
        let mut turns = 0;
        if self.mistake != "leftover-queue" {
            self.heap.clear();
        }
        self.heap.push(Reverse((0, 0, (0, 0), (0, 0))));
        while let Some(Reverse((weight, time, at, from))) = self.heap.pop() {
            turns += 1;
            if self.mistake == "goal-walled-off" && turns > 10_000 {
                return Some(u32::MAX);
            }
            if self.reached.contains_key(&at) && self.mistake != "goal-walled-off" {
                continue;
            }
            // The sly one keeps the times, and the other only which cells it has visited.
            let is_closed = earlier.get(&at).is_some_and(|&old| !self.is_sly || old <= time);
            if self.mistake == "leftover-visits" && is_closed && at != (0, 0) {
                continue;
            }
            self.before.insert(at, from);
            self.reached.insert(at, time);
            if at == goal && self.mistake != "no-route-after-route" {
                break;
            }
            let (row, column) = at;
            let mut sides =
                [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)];
            match self.mistake {
                "must-go-up" => sides[0] = at,
                "must-go-left" => sides[1] = at,
                "wrap-around" if column + 1 == self.columns => sides[2] = (row + 1, 0),
                "wrap-back" if column == 0 => sides[1] = (row - 1, self.columns - 1),
                _ => {}
            }
            for next in sides {
                let cell = match (self.mistake, self.cells.get(&next)) {
                    ("must-fight-1", Some(b'1')) | ("must-fight-9", Some(b'9')) => b'.',
                    ("trap-on-goal", Some(b'X')) if next == goal => b'.',
                    (_, cell) => *cell.unwrap_or(&b'.'),
                };
                let step = match self.mistake {
                    "fight-beats-detour" if fight(cell) > 0 => 100_000,
                    "detour-beats-fight" => 1,
                    "step-and-fight" => fight(cell).max(1),
                    _ => 1 + fight(cell),
                };
                if cell != b'X' && self.is_in_bounds(next) {
                    self.heap.push(Reverse((weight + step, time + 1 + fight(cell), next, at)));
                }
            }
        }
        self.reached.get(&goal).copied()
    }
}

fn fight(cell: u8) -> u32 {
    char::from(cell).to_digit(10).unwrap_or(0)
}
