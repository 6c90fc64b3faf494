//! The questions that an edge case can ask about one maze.

use super::search::{Board, Direction, Place, RIGHT, Rules, Searched};
use ignatius::{Cell, Maze, Solver};

/// A maze and its right answer.
pub struct Trial {
    pub maze: Maze,
    pub rows: usize,
    pub columns: usize,
    /// The most rows, and the most columns, of this maze and of those before it in its file.
    most_rows: usize,
    most_columns: usize,
    /// Whether no maze comes before it in its file.
    pub is_first: bool,
    pub start: Cell,
    pub goal: Cell,
    pub best_time: Option<u32>,
    /// Whether there is a route, or would be one but for a trap on the goal.
    pub goal_is_in_reach: bool,
}

impl Trial {
    /// Solves `maze`, which follows `earlier` in its file. Only a judge-legal one is searched
    /// again.
    pub fn new(maze: &Maze, earlier: Option<&Self>, solver: &mut Solver) -> Self {
        let size = maze.size();
        let mut cells = maze.cells().to_vec();
        let start = cells[0];
        let goal = cells[size.cells() - 1];
        let is_barred = goal == Cell::TRAP && size.cells() > 1;
        if is_barred {
            cells[size.cells() - 1] = Cell::FLOOR;
        }
        let maze = Maze::new(size, cells).expect("it has as many cells as before");
        let time = solver.best_time(&maze);
        Self {
            maze,
            rows: size.rows(),
            columns: size.columns(),
            most_rows: size.rows().max(earlier.map_or(0, |it| it.most_rows)),
            most_columns: size.columns().max(earlier.map_or(0, |it| it.most_columns)),
            is_first: earlier.is_none(),
            start,
            goal,
            best_time: time.filter(|_| !is_barred),
            goal_is_in_reach: time.is_some(),
        }
    }

    /// Whether there is a route of a step or more.
    pub fn has_route(&self) -> bool {
        self.best_time.is_some_and(|seconds| seconds > 0)
    }

    /// The time that a solution with these rules would give, at its luckiest.
    pub fn time_by(&self, rules: Rules<'_>) -> Option<u32> {
        self.search(rules).time_at(self.maze.goal())
    }

    pub fn search<'a>(&self, rules: Rules<'a>) -> Searched<'a> {
        Board::new(&self.maze, rules).search(self.maze.goal())
    }

    /// Whether a solution with these rules gives another time. They must see no new obstacle, and
    /// the same goal.
    pub fn misleads(&self, rules: Rules<'_>) -> bool {
        !self.is_plain() && self.time_by(rules) != self.best_time
    }

    /// Whether there is a direct route with no fight before the goal. Most mistakes find it too.
    pub fn is_plain(&self) -> bool {
        let steps = (self.rows + self.columns - 2) as u32;
        self.best_time == Some(steps + u32::from(self.goal.fight()))
    }

    /// Whether the best time would be different if floor lay past these edges. A larger maze before
    /// may have left traps there, so then we cannot tell.
    pub fn misleads_with_floor_past(&self, edges: &[Direction]) -> bool {
        let sees = |place: Place, cell| {
            let mut crossed = RIGHT.directions.iter().filter(|&&edge| self.is_past(place, edge));
            let is_outside = place.in_maze(&self.maze).is_none();
            if is_outside && crossed.all(|edge| edges.contains(edge)) { Cell::FLOOR } else { cell }
        };
        let has_leftovers = (edges.contains(&Direction::Down) && self.most_rows > self.rows)
            || (edges.contains(&Direction::Right) && self.most_columns > self.columns);
        !has_leftovers && self.misleads(Rules { sees: Some(&sees), ..RIGHT })
    }

    pub fn is_goal(&self, place: Place) -> bool {
        place.row + 1 == self.rows.cast_signed() && place.column + 1 == self.columns.cast_signed()
    }

    pub fn is_past(&self, place: Place, edge: Direction) -> bool {
        match edge {
            Direction::Up => place.row < 0,
            Direction::Left => place.column < 0,
            Direction::Right => place.column >= self.columns.cast_signed(),
            Direction::Down => place.row >= self.rows.cast_signed(),
        }
    }

    /// The time at which the cell of the goal of `later` is reached in this maze.
    pub fn time_to_goal_of(&self, later: &Self) -> Option<u32> {
        let goal = later.maze.goal();
        if goal == self.maze.goal() {
            return self.best_time;
        }
        self.maze.cell(goal)?;
        Board::new(&self.maze, RIGHT).search(goal).time_at(goal)
    }
}
