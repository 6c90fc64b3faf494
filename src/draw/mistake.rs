//! Somebody's wrong route, drawn beside a fastest one.

use super::drawing::Drawing;
use super::screen::{half_of, side_by_side, widest, within};
use super::terminal::Scale;
use crate::maze::Maze;
use crate::solve::best_time_from;
use crate::transcript::{Claim, Visit, answers, first_fault, seconds_told, visits};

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
        let first_line = answer.lines().next().unwrap_or_default().trim_end();
        let claim = answers(first_line).next().and_then(|(claim, _)| claim);
        let told = seconds_told(answer);
        let mut line = fault.line;
        theirs.fault = fault.position;
        // The first line of a slow route is at fault, and the cause is further down.
        if line == 1
            && claim == Some(Claim::Takes(told))
            && let Some(visit) = first_slow_step(maze, &visits(answer, maze.size))
        {
            line = visit.line;
            theirs.fault = Some(visit.position);
        }
        theirs.caption = match claim {
            Some(Claim::Takes(seconds)) if seconds == told => format!("your route: {told} s"),
            Some(Claim::Takes(seconds)) => {
                format!("your route: {told} s, announced as {seconds} s")
            }
            Some(Claim::Unreachable) => "your answer: no route".to_owned(),
            None => "your route".to_owned(),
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
    /// around the mistake, or else around the end of the route.
    pub fn terminal_within(&self, width: usize, height: usize) -> String {
        let focus = self.theirs.fault.or(self.theirs.route.last().copied()).unwrap_or_default();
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

/// The first step of a legal route after which the best time can no longer be made.
fn first_slow_step(maze: &Maze, visits: &[Visit]) -> Option<Visit> {
    let best = best_time_from(maze, Default::default())?;
    let is_on_time = |visit: &Visit| {
        // Each line but the first tells of one second, and the fight on this cell is still to come.
        let taken = (visit.line - 1) as u32 + u32::from(maze.at(visit.position).fight());
        best_time_from(maze, visit.position).is_some_and(|rest| taken + rest == best)
    };
    visits.get(visits.partition_point(is_on_time)).copied()
}
