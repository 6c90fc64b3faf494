//! An earlier answer, drawn beside the present one.

use super::drawing::Drawing;
use super::screen::{half_of, within};
use crate::maze::Maze;
use crate::maze::size::Position;
use crate::transcript::{Claim, answers, first_fault};

/// The route of an earlier answer, beside the present route on its maze. The maze may have changed,
/// so the earlier route is drawn alone, with the fights that it had.
///
/// ```
/// let maze: ignatius::Maze = "2 2\n.X\n..\n".parse()?;
/// let earlier = "It takes 2 seconds to reach the target position, let me show you the way.\n\
///                1s:(0,0)->(0,1)\n2s:(0,1)->(1,1)\nFINISH\n";
/// let comparison = ignatius::Comparison::new(&maze, earlier).unwrap();
/// assert!(comparison.terminal_within(80, 24).contains("old: 2 s"));
/// # Ok::<(), ignatius::ParseMazeError>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    old: Drawing,
    new: Drawing,
    /// Where the two begin to differ.
    focus: Position,
}

impl Comparison {
    /// Gives `None` if the maze is too large to draw.
    pub fn new(maze: &Maze, old_answer: &str) -> Option<Self> {
        let new = Drawing::solved(maze, "new")?;
        let mut old = Drawing::of_earlier_answer(maze, old_answer)?;
        old.caption = match answers(old_answer).next() {
            Some((Some(Claim::Takes(seconds)), _)) => format!("old: {seconds} s"),
            Some((Some(Claim::Unreachable), _)) => "old: no route".to_owned(),
            _ => "old".to_owned(),
        };
        let mut steps = old.route.iter().zip(&new.route);
        let focus = match steps.find(|(old, new)| old != new) {
            Some((parting, _)) => *parting,
            None => {
                first_fault(maze, old_answer).and_then(|fault| fault.position).unwrap_or_default()
            }
        };
        Some(Self { old, new, focus })
    }

    /// Both pictures side by side, with ANSI colours, in at most `height` lines. Of a large maze
    /// they show the part where the routes begin to differ.
    pub fn terminal_within(&self, width: usize, height: usize) -> String {
        let key = self.new.key(half_of(width));
        within(&[&self.old, &self.new], self.focus, key, width, height)
    }
}
