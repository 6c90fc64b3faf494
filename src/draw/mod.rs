//! Pictures of a maze with its route. Both kinds of picture are made from one [`Drawing`].

mod svg;
mod terminal;

use crate::maze::{Cell, Maze, Position, Size};
use crate::solve::{Solver, reachable};

/// A solved maze, ready to be drawn.
///
/// ```
/// let mut reader = ignatius::Reader::new("2 3\n.2X\nX..\n".as_bytes());
/// let drawing = ignatius::Drawing::new(reader.next_maze()?.unwrap(), 1).unwrap();
/// assert!(drawing.terminal(80).contains("[2]"));
/// # Ok::<(), ignatius::InputError>(())
/// ```
pub struct Drawing {
    size: Size,
    caption: String,
    /// From the start to the goal; empty if there is no route.
    route: Vec<Position>,
    /// Row after row.
    tiles: Vec<Tile>,
}

#[derive(Clone, Copy)]
struct Tile {
    position: Position,
    cell: Cell,
    /// `S` on the start and `G` on the goal.
    label: Option<char>,
    mark: Mark,
}

impl Tile {
    /// The number of its monster, if it has one.
    fn digit(self) -> Option<char> {
        (self.cell.fight() > 0).then(|| self.cell.symbol())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is at this index of the route.
    OnRoute(usize),
    /// There is no route, but the hero can get here.
    Reachable,
}

impl Drawing {
    /// The most rows, and the most columns, that can be drawn.
    pub const MAX_SIDE: usize = 300;

    /// Solves `maze`, which the caption calls by `number`. `None` if it is too large to draw.
    pub fn new(maze: &Maze, number: usize) -> Option<Self> {
        let size = maze.size;
        if size.rows.max(size.columns) > Self::MAX_SIDE {
            return None;
        }
        let tile =
            |position| Tile { position, cell: maze.cell(position), label: None, mark: Mark::None };
        let mut tiles: Vec<_> = size.positions().map(tile).collect();
        tiles[size.cells() - 1].label = Some('G');
        // The hero stands on the start, whatever is there.
        (tiles[0].label, tiles[0].cell) = (Some('S'), Cell::FLOOR);

        let mut route = Vec::new();
        let result = if let Some(found) = Solver::new().solve(maze) {
            route.push(Position::default());
            route.extend(found.steps().map(|step| step.to));
            for (index, &position) in route.iter().enumerate() {
                tiles[size.index(position)].mark = Mark::OnRoute(index);
            }
            let (total, walking) = (found.seconds() as usize, route.len() - 1);
            format!("{total} s, {walking} walking and {} fighting", total - walking)
        } else {
            for (tile, _) in tiles.iter_mut().zip(reachable(maze)).filter(|&(_, reached)| reached) {
                tile.mark = Mark::Reachable;
            }
            "no route; the hero can reach the shaded part".to_owned()
        };
        Some(Self { size, caption: format!("maze {number} ({size}): {result}"), route, tiles })
    }
}
