use super::*;
use ignatius::{Generator, Kind, Size};

/// One solver takes them all, so that anything left by a maze would spoil the next.
fn assert_solved(grids: &[Grid]) {
    let mut solver = Solver::new();
    for grid in grids {
        let maze = maze(&grid.text());
        assert_eq!(solver.solve(&maze).map(|route| route.seconds()), grid.best_time());
        assert_eq!(solver.best_time(&maze), grid.best_time());
        assert!(answer(&mut solver, &maze) == grid.answer(), "another route in\n{}", grid.text());
        let mut writer = ignatius::AnswerWriter::new(Vec::new());
        writer.write(solver.solve_any_route(&maze)).unwrap();
        assert!(writer.finish().unwrap() == grid.any_route_answer().as_bytes(), "{}", grid.text());
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn small_mazes_get_the_classic_route(
        grids in prop::collection::vec(grids(1..=12, 1..=12), 1..4),
    ) {
        assert_solved(&grids);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_engines_part_at_128(wide in grids(1..=9, 127..=130), tall in grids(127..=130, 1..=9)) {
        assert_solved(&[wide, tall]);
    }
}

#[test]
fn large_mazes_of_every_kind_follow_the_tie_rule() {
    let mut generator = Generator::new(1);
    let mut grids = Vec::new();
    for (rows, columns) in [(128, 128), (129, 129), (40, 200), (100, 100)] {
        let size = Size::new(rows, columns).unwrap();
        grids
            .extend(Kind::ALL.iter().map(|&it| Grid::parse(&generator.maze(it, size).to_string())));
    }
    assert_solved(&grids);
}

#[test]
fn a_busy_maze_whose_route_cannot_be_proved_gets_the_classic_route_too() {
    let mazes = [
        include_str!("../fixtures/unproved.in"),
        include_str!("../fixtures/slowest-100.in"),
        include_str!("../fixtures/slowest-128.in"),
    ];
    assert_solved(&mazes.map(Grid::parse));
}

#[test]
fn a_route_of_a_million_steps_prints_whole() {
    let text = answer(&mut Solver::new(), &maze(&format!("1 1000001\n{}", ".".repeat(1_000_001))));
    assert_eq!(text.lines().count(), 1_000_002);
    assert!(text.ends_with("\n1000000s:(0,999999)->(0,1000000)\nFINISH\n"));
}
