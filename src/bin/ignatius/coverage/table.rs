//! The edge cases. To add one, add a row, and a solver with its mistake to the tests.
//!
//! A predicate is about the answer and not the look of a maze, so that a solution with the mistake
//! must fail on it. The names are a contract.

use super::search::Direction::{Down, Left, Right, Up};
use super::search::{Board, Place, RIGHT, Rules, seconds_to_enter};
use super::trial::Trial;
use Predicate::{OneMaze, OutsideJudge, TwoMazes};
use ignatius::Cell;

/// One row of the report: a usual mistake, and the test for a maze that catches it.
pub struct EdgeCase {
    pub name: &'static str,
    /// This completes "a solution that ...".
    pub mistake: &'static str,
    pub predicate: Predicate,
}

#[derive(Clone, Copy)]
pub enum Predicate {
    /// It is asked of a maze that is not judge-legal.
    OutsideJudge(fn(&Trial) -> bool),
    /// It is asked of a judge-legal maze.
    OneMaze(fn(&Trial) -> bool),
    /// It is asked of two judge-legal mazes that `grade` gives one after the other.
    TwoMazes(fn(&Trial, &Trial) -> bool),
}

pub const EDGE_CASES: &[EdgeCase] = &[
    EdgeCase {
        name: "one-cell",
        mistake: "goes wrong when the start is the goal",
        predicate: OutsideJudge(|it| it.rows == 1 && it.columns == 1),
    },
    EdgeCase {
        name: "one-row",
        mistake: "needs at least two rows",
        predicate: OutsideJudge(|it| it.rows == 1 && it.has_route()),
    },
    EdgeCase {
        name: "one-column",
        mistake: "needs at least two columns",
        predicate: OutsideJudge(|it| it.columns == 1 && it.has_route()),
    },
    EdgeCase {
        name: "trap-on-goal",
        mistake: "steps onto a goal that is a trap",
        predicate: OutsideJudge(|it| it.goal_is_in_reach && it.best_time.is_none()),
    },
    EdgeCase {
        name: "trap-on-start",
        mistake: "gives up when the start is a trap",
        predicate: OutsideJudge(|it| it.start == Cell::TRAP && it.has_route()),
    },
    EdgeCase {
        name: "monster-on-start",
        mistake: "fights a monster on the start",
        predicate: OutsideJudge(|it| it.start.fight() > 0 && it.has_route()),
    },
    EdgeCase {
        name: "no-route",
        mistake: "goes wrong when there is no route",
        predicate: OneMaze(|it| !it.has_route()),
    },
    EdgeCase {
        name: "goal-walled-off",
        mistake: "walks to and fro for ever when there is no route",
        predicate: OneMaze(|it| {
            let first_steps = [it.maze.cells()[1], it.maze.cells()[it.columns]];
            !it.has_route() && first_steps != [Cell::TRAP; 2]
        }),
    },
    EdgeCase {
        name: "monster-on-goal",
        mistake: "skips the fight on the goal, or cuts it short",
        predicate: OneMaze(|it| it.goal.fight() > 1 && it.has_route()),
    },
    EdgeCase {
        name: "must-fight-1",
        mistake: "takes the monster 1 for floor",
        predicate: OneMaze(|it| must_fight(it, 1)),
    },
    EdgeCase {
        name: "must-fight-9",
        mistake: "takes the monster 9 for floor",
        predicate: OneMaze(|it| must_fight(it, 9)),
    },
    EdgeCase {
        name: "fight-beats-detour",
        mistake: "walks round every monster that it can",
        predicate: OneMaze(fight_beats_detour),
    },
    EdgeCase {
        name: "detour-beats-fight",
        mistake: "takes the fewest steps, whatever the fights",
        predicate: OneMaze(|it| it.has_route() && it.misleads(Rules { cost: |_| 1, ..RIGHT })),
    },
    EdgeCase {
        name: "step-and-fight",
        mistake: "weighs a fight without the step that leads to it",
        predicate: OneMaze(|it| {
            it.has_route()
                && it.misleads(Rules { cost: |cell| cell.fight().max(1).into(), ..RIGHT })
        }),
    },
    EdgeCase {
        name: "must-go-up",
        mistake: "never goes up",
        predicate: OneMaze(|it| {
            it.has_route() && it.misleads(Rules { directions: &[Left, Right, Down], ..RIGHT })
        }),
    },
    EdgeCase {
        name: "must-go-left",
        mistake: "never goes left",
        predicate: OneMaze(|it| {
            it.has_route() && it.misleads(Rules { directions: &[Up, Right, Down], ..RIGHT })
        }),
    },
    EdgeCase {
        name: "wrap-around",
        mistake: "steps from the end of a row to the start of the next",
        predicate: OneMaze(|it| it.misleads(Rules { wraps: Some(Right), ..RIGHT })),
    },
    EdgeCase {
        name: "wrap-back",
        mistake: "steps from the start of a row to the end of the one before",
        predicate: OneMaze(wraps_back),
    },
    EdgeCase {
        name: "round-the-edge",
        mistake: "walks past the last row and the last column",
        predicate: OneMaze(|it| it.misleads_with_floor_past(&[Down, Right])),
    },
    EdgeCase {
        name: "past-last-row",
        mistake: "walks below the last row",
        predicate: OneMaze(|it| it.misleads_with_floor_past(&[Down])),
    },
    EdgeCase {
        name: "past-last-column",
        mistake: "walks to the right of the last column",
        predicate: OneMaze(|it| it.misleads_with_floor_past(&[Right])),
    },
    EdgeCase {
        name: "before-first-row",
        mistake: "walks above the first row",
        predicate: OneMaze(|it| it.misleads_with_floor_past(&[Up])),
    },
    EdgeCase {
        name: "before-first-column",
        mistake: "walks to the left of the first column",
        predicate: OneMaze(|it| it.misleads_with_floor_past(&[Left])),
    },
    EdgeCase {
        name: "wide",
        mistake: "bounds the columns by the number of rows",
        predicate: OneMaze(|it| it.columns > it.rows && it.has_route()),
    },
    EdgeCase {
        name: "tall",
        mistake: "bounds the rows by the number of columns",
        predicate: OneMaze(|it| it.rows > it.columns && it.has_route()),
    },
    EdgeCase {
        name: "100-rows",
        mistake: "has no room for 100 rows",
        predicate: OneMaze(|it| it.rows == 100 && it.has_route()),
    },
    EdgeCase {
        name: "100-columns",
        mistake: "has no room for 100 columns",
        predicate: OneMaze(|it| it.columns == 100 && it.has_route()),
    },
    EdgeCase {
        name: "longest-route",
        mistake: "has an \"infinity\", or an array, too small for 60,000 seconds",
        predicate: OneMaze(|it| it.best_time.is_some_and(|seconds| seconds >= 60_000)),
    },
    EdgeCase {
        name: "many-ties",
        mistake: "queues floor again on a tie, and so runs out of time",
        predicate: OneMaze(|it| many_ties(it, |cell| cell == Cell::FLOOR)),
    },
    EdgeCase {
        name: "many-monster-ties",
        mistake: "queues a monster's cell again on a tie, and so runs out of time",
        predicate: OneMaze(|it| many_ties(it, |cell| cell.fight() > 0)),
    },
    EdgeCase {
        name: "busy-queue",
        mistake: "has room for only a million cells in its queue",
        predicate: OneMaze(|it| Board::new(&it.maze, RIGHT).queues_over(1_000_000)),
    },
    EdgeCase {
        name: "route-after-route",
        mistake: "answers only one maze, or does not reset its clock",
        predicate: TwoMazes(|earlier, it| earlier.has_route() && it.has_route()),
    },
    EdgeCase {
        name: "no-route-after-route",
        mistake: "remembers that it reached the goal in the maze before",
        predicate: TwoMazes(|earlier, it| !it.has_route() && earlier.time_to_goal_of(it).is_some()),
    },
    EdgeCase {
        name: "smaller-after-larger",
        mistake: "keeps the size of a larger maze before",
        predicate: TwoMazes(|earlier, it| {
            earlier.rows > it.rows && earlier.columns > it.columns && it.has_route()
        }),
    },
    EdgeCase {
        name: "leftover-row",
        mistake: "walks on a row that is left from the maze before",
        predicate: TwoMazes(leftover_row),
    },
    EdgeCase {
        name: "leftover-monsters",
        mistake: "fights monsters that are left from the maze before",
        predicate: TwoMazes(leftover_monsters),
    },
    EdgeCase {
        name: "leftover-visits",
        mistake: "keeps the visited cells, or their times, from the maze before",
        predicate: TwoMazes(leftover_visits),
    },
    EdgeCase {
        name: "leftover-queue",
        mistake: "does not empty its heap after it has reached a goal",
        predicate: TwoMazes(leftover_queue),
    },
];

fn must_fight(it: &Trial, digit: u8) -> bool {
    let sees = |_, cell: Cell| if cell.fight() == digit { Cell::FLOOR } else { cell };
    let may_meet_it = it.has_route() && it.maze.cells().iter().any(|cell| cell.fight() == digit);
    may_meet_it && (it.goal.fight() == digit || it.misleads(Rules { sees: Some(&sees), ..RIGHT }))
}

fn fight_beats_detour(it: &Trial) -> bool {
    let sees =
        |at: Place, cell: Cell| if cell.fight() > 0 && !it.is_goal(at) { Cell::TRAP } else { cell };
    let Some(best) = it.best_time.filter(|_| !it.is_plain()) else { return false };
    it.time_by(Rules { sees: Some(&sees), ..RIGHT }).is_some_and(|detour| detour > best)
}

/// Such a step is a short cut, so it can mislead even where the direct route is free.
fn wraps_back(it: &Trial) -> bool {
    it.time_by(Rules { wraps: Some(Left), ..RIGHT }) != it.best_time
}

fn many_ties(it: &Trial, requeues: fn(Cell) -> bool) -> bool {
    // A smaller maze is not worth a search.
    if it.maze.size().cells() < 200 {
        return false;
    }
    let searched = it.search(Rules { requeues, ..RIGHT });
    searched.arrivals.iter().any(|arrival| arrival.entries > 1_000_000_000_000)
}

fn leftover_row(earlier: &Trial, it: &Trial) -> bool {
    let sees = |at: Place, cell| match at.in_maze(&earlier.maze) {
        Some(leftover) if it.is_past(at, Down) && !it.is_past(at, Right) => leftover,
        _ => cell,
    };
    earlier.rows > it.rows && it.misleads(Rules { sees: Some(&sees), ..RIGHT })
}

/// Printing may count a fight down to nothing, so only a monster that the earlier search has met,
/// and that is on no fastest route, is surely left over.
fn leftover_monsters(earlier: &Trial, it: &Trial) -> bool {
    let mut pairs =
        earlier.maze.rows().zip(it.maze.rows()).flat_map(|(old, new)| old.iter().zip(new));
    if !it.has_route() || !pairs.any(|(old, &new)| old.fight() > 0 && new == Cell::FLOOR) {
        return false;
    }
    let searched = earlier.search(RIGHT);
    let is_on_route = searched.fastest_routes(earlier.maze.goal());
    let sees = |at: Place, cell| match at.position_in(&earlier.maze) {
        Some(at) if cell == Cell::FLOOR && searched.time_at(at).is_some() && !is_on_route(at) => {
            earlier.maze.cell(at).unwrap_or(cell)
        }
        _ => cell,
    };
    it.time_by(Rules { sees: Some(&sees), ..RIGHT }) != it.best_time
}

/// A cell is closed if the earlier search was through with it, at a time that this one cannot beat.
/// Only the first search of a file is sure to have gone as it should.
fn leftover_visits(earlier: &Trial, it: &Trial) -> bool {
    if !earlier.is_first || !it.has_route() || earlier.time_to_goal_of(it) == it.best_time {
        return false;
    }
    let before = earlier.search(RIGHT);
    let now = it.search(RIGHT);
    let is_closed = |at: Place| {
        let old = before.time_at(at.position_in(&earlier.maze)?)?;
        let new = now.time_at(at.position_in(&it.maze)?)?;
        Some(old <= new && earlier.best_time.is_none_or(|end| old < end))
    };
    let sees = |at: Place, cell| if is_closed(at) == Some(true) { Cell::TRAP } else { cell };
    it.time_by(Rules { sees: Some(&sees), ..RIGHT }) != it.best_time
}

/// The earlier search ends while the cell of this goal waits in its heap, and there is no route.
fn leftover_queue(earlier: &Trial, it: &Trial) -> bool {
    let Some(end) = earlier.best_time.filter(|_| !it.has_route()) else { return false };
    let Some(cell) = earlier.maze.cell(it.maze.goal()) else { return false };
    earlier.time_to_goal_of(it).is_some_and(|due| due - seconds_to_enter(cell) < end && end < due)
}
