use super::*;
use crate::solve::walk_back;
use crate::{Cell, Generator, Kind, Route, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

fn route(maze: &Maze, arrival: impl Fn(Position) -> Option<Direction>) -> Option<Route> {
    let mut route = Route { seconds: 0, moves: Vec::new() };
    walk_back(maze, &mut route, arrival).map(|()| route)
}

#[test]
fn a_proved_route_is_that_of_the_plain_queue_and_an_unproved_one_need_not_be() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut generator = Generator::new(1);
    let mut classic = Classic::new();
    let mut capped = Capped::new();
    let mut proved = 0;
    let mut wrong_without_proof = 0;
    for round in 0..30_000 {
        let kind = [Kind::Open, Kind::Uniform, Kind::Dodge, Kind::Zigzag][below(4)];
        let side = if round % 100 == 0 { 127 } else { 16 };
        let pattern = generator.maze(kind, Size::new(2 + below(side), 2 + below(side)).unwrap());
        let mut cells = pattern.cells().to_vec();
        for _ in 0..cells.len() / [2, 10, 100][below(3)] {
            cells[below(pattern.size.cells())] = Cell::from_symbol(b"....1229X"[below(9)]);
        }
        let maze = Maze::new(pattern.size, cells).unwrap();

        classic.begin(&maze);
        classic.run_until(1 + below(maze.size.cells()) as u32);
        let time = capped.finish(&classic, &maze, [1, 2, 3, 5, SLACKS[0], SLACKS[1]][below(6)]);
        assert_eq!(time, classic.finish(&maze), "{maze}");
        if time.is_none() {
            continue;
        }
        let expected = route(&maze, |at| Some(classic.arrival(at)));
        if let Some(found) = route(&maze, |at| capped.arrival(at)) {
            assert_eq!(Some(found), expected, "{maze}");
            proved += 1;
        } else if route(&maze, |at| Some(capped.first_candidate(at).opposite())) != expected {
            wrong_without_proof += 1;
        }
    }
    assert!(proved > 10_000 && wrong_without_proof > 0, "{proved}, {wrong_without_proof}");
}

/// The first slack that proves the route of a busy maze, if any does.
fn slack_that_proves(maze: &Maze) -> Option<u32> {
    let mut classic = Classic::new();
    let mut capped = Capped::new();
    classic.begin(maze);
    assert!(classic.run_until_busy(maze));
    SLACKS.into_iter().find(|&slack| {
        assert!(capped.finish(&classic, maze, slack).is_some());
        route(maze, |at| capped.arrival(at)).is_some()
    })
}

/// `tests/library/solving.rs` holds the routes of the same mazes against the oracle.
#[test]
fn each_step_of_the_way_back_to_the_plain_queue_has_a_maze_that_ends_there() {
    let mut generator = Generator::new(1);
    for kind in [Kind::Dodge, Kind::Zigzag] {
        let maze = generator.maze(kind, Size::new(100, 100).unwrap());
        assert_eq!(slack_that_proves(&maze), Some(SLACKS[0]));
    }
    let long_dodges = include_str!("../../../tests/fixtures/unproved.in");
    assert_eq!(slack_that_proves(&long_dodges.parse().unwrap()), Some(SLACKS[1]));
    let slowest = include_str!("../../../tests/fixtures/slowest-100.in");
    assert_eq!(slack_that_proves(&slowest.parse().unwrap()), None);
}
