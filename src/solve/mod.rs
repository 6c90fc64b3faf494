//! Finding a fastest route. The size of a maze alone picks the engine, so its answer never varies.

mod buckets;
mod capped;
mod classic;

use crate::maze::Maze;
use crate::maze::route::{Direction, Move, Route};
use crate::maze::size::Position;
use buckets::Buckets;
use capped::Capped;
use classic::Classic;
use std::fmt;

/// Finds fastest routes. Keep one for many mazes: it reuses its memory.
///
/// ```
/// use ignatius::{Reader, Solver};
///
/// let mut reader = Reader::new("2 2\n.9\n1.\n".as_bytes());
/// let maze = reader.next_maze()?.unwrap();
/// let mut solver = Solver::new();
/// let route = solver.solve(maze).unwrap();
/// assert_eq!(route.seconds(), 3);
/// assert_eq!(route.steps().map(|step| step.fight).collect::<Vec<_>>(), [1, 0]);
/// # Ok::<(), ignatius::InputError>(())
/// ```
pub struct Solver {
    classic: Option<Classic>,
    capped: Option<Capped>,
    buckets: Buckets,
    route: Route,
}

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new() -> Self {
        Self {
            classic: None,
            capped: None,
            buckets: Buckets::default(),
            route: Route { seconds: 0, moves: Vec::new() },
        }
    }

    /// A fastest route, or `None` if the goal cannot be reached. Whatever stands on the start is
    /// ignored.
    ///
    /// Up to 128x128, ties go as in the classic first-in first-out solution. In a larger maze the
    /// hero arrives from above if he can, else from the left, else from the right, else from below.
    pub fn solve(&mut self, maze: &Maze) -> Option<&Route> {
        if maze.size.rows.max(maze.size.columns) > classic::MAX_SIDE {
            return self.solve_any_route(maze);
        }
        let classic = self.classic.get_or_insert_with(Classic::new);
        classic.begin(maze);
        if classic.run_until_busy(maze) {
            let capped = self.capped.get_or_insert_with(Capped::new);
            for slack in capped::SLACKS {
                self.route.seconds = capped.finish(classic, maze, slack)?;
                if walk_back(maze, &mut self.route, |position| capped.arrival(position)).is_some() {
                    return Some(&self.route);
                }
            }
        }
        self.route.seconds = classic.finish(maze)?;
        walk_back(maze, &mut self.route, |position| Some(classic.arrival(position)))?;
        Some(&self.route)
    }

    /// Like [`Solver::solve`], but at every size ties go as in a large maze. That takes time in
    /// step with the cells, whatever the maze.
    ///
    /// ```
    /// let maze = "2 2\n..\n..\n".parse()?;
    /// let mut solver = ignatius::Solver::new();
    /// assert_eq!(solver.solve_any_route(&maze).unwrap().seconds(), 2);
    /// # Ok::<(), ignatius::ParseMazeError>(())
    /// ```
    pub fn solve_any_route(&mut self, maze: &Maze) -> Option<&Route> {
        self.route.seconds = self.buckets.search(maze, Position::default())?;
        walk_back(maze, &mut self.route, |position| Some(self.buckets.arrival(maze, position)))?;
        Some(&self.route)
    }

    /// The seconds of a fastest route, found in linear time at every size.
    pub fn best_time(&mut self, maze: &Maze) -> Option<u32> {
        self.buckets.search(maze, Position::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// The best time to the goal for a hero who stands on `start`.
pub(crate) fn best_time_from(maze: &Maze, start: Position) -> Option<u32> {
    Buckets::default().search(maze, start)
}

/// Whether the hero can get to each cell, row after row. The maze must have no route.
pub(crate) fn reachable(maze: &Maze) -> Vec<bool> {
    let mut buckets = Buckets::default();
    buckets.search(maze, Position::default());
    maze.size.positions().map(|position| buckets.has_reached(position)).collect()
}

/// Gives `None` if `arrival` cannot tell how the route enters one of its cells.
fn walk_back(
    maze: &Maze,
    route: &mut Route,
    arrival: impl Fn(Position) -> Option<Direction>,
) -> Option<()> {
    route.moves.clear();
    let mut here = maze.goal();
    while here != Position::default() {
        let direction = arrival(here)?;
        route.moves.push(Move { direction, fight: maze.at(here).fight() });
        here = direction.opposite().step(here);
    }
    Some(())
}
