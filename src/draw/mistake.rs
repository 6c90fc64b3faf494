//! Somebody's wrong route, drawn beside a fastest one.

use super::drawing::Drawing;
use super::screen::{half_of, side_by_side, widest, within};
use super::terminal::Scale;
use crate::cell::Cell;
use crate::maze::Maze;
use crate::route::Direction;
use crate::size::Position;
use crate::transcript::{Claim, Visit, answers, first_fault, visits};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What is wrong with somebody's answer to one maze, as a picture.
///
/// ```
/// let maze: ignatius::Maze = "2 2\n.X\n..\n".parse()?;
/// let answer = "It takes 2 seconds to reach the target position, let me show you the way.\n\
///               1s:(0,0)->(0,1)\n2s:(0,1)->(1,1)\nFINISH\n";
/// let mistake = ignatius::Mistake::find(&maze, answer).unwrap();
/// assert_eq!(mistake.line(), 2);
/// assert!(mistake.terminal(80).contains("!X!"));
/// # Ok::<(), ignatius::ParseMazeError>(())
/// ```
#[derive(Debug)]
pub struct Mistake {
    theirs: Drawing,
    fastest: Drawing,
    line: usize,
}

impl Mistake {
    /// Gives `None` if `answer` is right, or if the maze is too large to draw.
    pub fn find(maze: &Maze, answer: &str) -> Option<Self> {
        let mut theirs = Drawing::of_answer(maze, answer)?;
        let fault = first_fault(maze, answer)?;
        let mut line = fault.line;
        theirs.fault = fault.position;
        // A fault in the first line, such as a slow route, has its cause further down.
        if line == 1
            && let Some(visit) = first_bad_step(maze, &visits(answer, maze.size))
        {
            line = visit.line;
            theirs.fault = Some(visit.position);
        }
        theirs.caption = match answers(answer).next() {
            Some((Some(Claim::Takes(seconds)), _)) => format!("your route: {seconds} s"),
            Some((Some(Claim::Unreachable), _)) => "your answer: no route".to_owned(),
            _ => "your route".to_owned(),
        };
        Some(Self { theirs, fastest: Drawing::solved(maze, "right")?, line })
    }

    /// The line of the answer at which it goes wrong, from 1. For a route that is legal but slow,
    /// this is the first step that no fastest route takes.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Both pictures with one key, for a terminal `width` columns wide, with ANSI colours. They are
    /// side by side if they fit, and else one above the other.
    pub fn terminal(&self, width: usize) -> String {
        let theirs = self.theirs.lines(width);
        let fastest = self.fastest.lines(width);
        let mut lines = side_by_side(&theirs, &fastest);
        if widest(&lines) > width {
            lines = [theirs, fastest].concat();
        }
        lines.push(self.key(width));
        lines.join("\n") + "\n"
    }

    /// Both pictures side by side, in at most `height` lines. Of a large maze they show the part
    /// around the mistake.
    pub fn terminal_within(&self, width: usize, height: usize) -> String {
        let focus = self.theirs.fault.unwrap_or_default();
        let key = self.key(half_of(width));
        within(&[&self.theirs, &self.fastest], focus, key, width, height)
    }

    fn key(&self, width: usize) -> String {
        let mut text = self.fastest.key(width);
        if self.theirs.fault.is_some() {
            let is_wide = self.theirs.scale_in(width) == Scale::ThreeColumns;
            text += if is_wide { "  ! ! mistake" } else { "  ! mistake" };
        }
        text
    }
}

/// The first step that enters a trap, or after which the best time can no longer be made.
fn first_bad_step(maze: &Maze, visits: &[Visit]) -> Option<Visit> {
    let to_goal = seconds_to_goal(maze);
    let best = to_goal[0];
    let mut taken = 0;
    for &visit in visits {
        let cell = maze.at(visit.position);
        taken += u64::from(cell.seconds());
        let soonest_end = to_goal[maze.size.index(visit.position)].map(|rest| taken + rest);
        if cell == Cell::TRAP || soonest_end != best {
            return Some(visit);
        }
    }
    None
}

/// For each cell, the best time from there to the goal. This is Dijkstra's algorithm, backwards.
fn seconds_to_goal(maze: &Maze) -> Vec<Option<u64>> {
    let mut seconds = vec![None; maze.size.cells()];
    let goal = maze.goal();
    let mut heap = BinaryHeap::from([Reverse((0, goal.row, goal.column))]);
    while let Some(Reverse((time, row, column))) = heap.pop() {
        let here = Position { row, column };
        let index = maze.size.index(here);
        if seconds[index].is_some() || maze.at(here) == Cell::TRAP {
            continue;
        }
        seconds[index] = Some(time);
        for side in Direction::ORDER {
            let before = side.step(here);
            if maze.size.contains(before) {
                heap.push(Reverse((
                    time + u64::from(maze.at(here).seconds()),
                    before.row,
                    before.column,
                )));
            }
        }
    }
    seconds
}
