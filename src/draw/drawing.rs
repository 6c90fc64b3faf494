//! What a picture shows, whatever it is drawn on.

use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::size::{Position, Size};
use crate::solve::{Solver, reachable};
use crate::transcript::visits;

/// A solved maze, ready to be drawn.
///
/// ```
/// let maze: ignatius::Maze = "2 3\n.2X\nX..\n".parse()?;
/// let drawing = ignatius::Drawing::new(&maze, 1).unwrap();
/// assert!(drawing.terminal(80).contains("[2]"));
/// # Ok::<(), ignatius::ParseMazeError>(())
/// ```
#[derive(Debug)]
pub struct Drawing {
    pub(super) size: Size,
    pub(super) caption: String,
    /// From the start on. It is empty if there is no route.
    pub(super) route: Vec<Position>,
    /// Row after row.
    pub(super) tiles: Vec<Tile>,
    /// Where somebody's route goes wrong.
    pub(super) fault: Option<Position>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub position: Position,
    pub cell: Cell,
    /// `S` on the start and `G` on the goal.
    pub label: Option<char>,
    pub highlight: Highlight,
}

impl Tile {
    /// The number of its monster, if it has one.
    pub fn digit(self) -> Option<char> {
        (self.cell.fight() > 0).then(|| self.cell.symbol())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Highlight {
    None,
    /// It is at this index of the route.
    OnRoute(usize),
    /// There is no route, but the hero can get here.
    Reachable,
    /// Nobody knows what the cell held, so it is left blank.
    Unknown,
}

impl Drawing {
    /// The most rows, and the most columns, that can be drawn.
    pub const MAX_SIDE: usize = 300;

    /// Solves `maze`, which the caption calls by `number`. Gives `None` if it is too large to draw.
    pub fn new(maze: &Maze, number: usize) -> Option<Self> {
        Self::solved(maze, &format!("maze {number} ({})", maze.size))
    }

    pub(super) fn solved(maze: &Maze, title: &str) -> Option<Self> {
        let mut drawing = Self::bare(maze)?;
        if let Some(route) = Solver::new().solve(maze) {
            drawing.lay_route(route.steps().map(|step| step.to));
            let total = route.seconds() as usize;
            let walking = drawing.route.len() - 1;
            let fighting = total - walking;
            drawing.caption =
                format!("{title}: {total} s, {walking} walking and {fighting} fighting");
        } else {
            for (tile, is_reachable) in drawing.tiles.iter_mut().zip(reachable(maze)) {
                if is_reachable {
                    tile.highlight = Highlight::Reachable;
                }
            }
            drawing.caption = format!("{title}: no route; the hero can reach the shaded part");
        }
        Some(drawing)
    }

    /// The steps of somebody's answer, legal or not, with no caption.
    pub(super) fn of_answer(maze: &Maze, answer: &str) -> Option<Self> {
        let mut drawing = Self::bare(maze)?;
        drawing.lay_route(visits(answer, maze.size).iter().map(|visit| visit.position));
        Some(drawing)
    }

    /// The route of an answer to an earlier form of `maze`. It shows only what that answer tells.
    pub(super) fn of_earlier_answer(maze: &Maze, answer: &str) -> Option<Self> {
        let mut drawing = Self::of_answer(maze, answer)?;
        for tile in &mut drawing.tiles {
            tile.cell = Cell::FLOOR;
            if tile.highlight == Highlight::None {
                tile.highlight = Highlight::Unknown;
            }
        }
        for visit in visits(answer, maze.size) {
            let cell = Cell::with_fight(visit.fight.min(9) as u8);
            drawing.tiles[maze.size.index(visit.position)].cell = cell;
        }
        Some(drawing)
    }

    /// The maze with no route and no caption.
    fn bare(maze: &Maze) -> Option<Self> {
        let size = maze.size;
        if size.rows.max(size.columns) > Self::MAX_SIDE {
            return None;
        }
        let tile = |position| Tile {
            position,
            cell: maze.at(position),
            label: None,
            highlight: Highlight::None,
        };
        let mut tiles: Vec<_> = size.positions().map(tile).collect();
        tiles[size.cells() - 1].label = Some('G');
        tiles[0].label = Some('S');
        // The hero stands on the start, whatever is there.
        tiles[0].cell = Cell::FLOOR;
        Some(Self { size, caption: String::new(), route: Vec::new(), tiles, fault: None })
    }

    /// Adds a route that goes from the start through these positions.
    fn lay_route(&mut self, positions: impl Iterator<Item = Position>) {
        self.route.push(Position::default());
        self.route.extend(positions);
        for (index, &position) in self.route.iter().enumerate() {
            self.tiles[self.size.index(position)].highlight = Highlight::OnRoute(index);
        }
    }
}
