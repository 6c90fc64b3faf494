//! Making mazes, and shrinking them.

use super::*;
use ignatius::{Generator, Kind, Size, shrink};

#[test]
fn a_seed_always_gives_these_bytes() {
    let maze = |&kind: &Kind| Generator::new(7).maze(kind, Size::new(8, 21).unwrap()).to_string();
    insta::assert_snapshot!(Kind::ALL.iter().map(maze).collect::<String>());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn mazes_are_judge_legal_wherever_their_size_is(
        seed: u64,
        (rows, columns) in (1..20_usize, 1..20_usize),
    ) {
        for &kind in Kind::ALL {
            let maze = Generator::new(seed).maze(kind, Size::new(rows, columns).unwrap());
            prop_assert_eq!(maze.is_judge_legal(), rows > 1 && columns > 1);
            let has_route = Grid::parse(&maze.to_string()).best_time().is_some();
            prop_assert!(has_route || kind == Kind::Mixed);
        }
    }
}

#[test]
fn trials_hold_the_mazes_that_break_real_solutions() {
    let mut generator = Generator::new(1);
    let mut solver = Solver::new();
    let mazes: Vec<_> = (0..200).flat_map(|round| generator.trial(round)).collect();
    assert!(mazes.iter().all(Maze::is_judge_legal));
    let times: Vec<_> = mazes.iter().map(|maze| solver.best_time(maze)).collect();
    assert!(times.contains(&None) && times.iter().any(|&time| time > Some(49_000)));
    assert!(mazes.iter().any(|maze| maze.to_string().ends_with("9\n")));
}

#[test]
fn shrinking_keeps_the_failure_and_the_judges_promises() {
    let mut generator = Generator::new(2);
    let mazes = [Kind::Mixed, Kind::Dense, Kind::Open]
        .map(|it| generator.maze(it, Size::new(100, 100).unwrap()));
    let smallest = shrink(mazes.into(), |mazes| {
        assert!(!mazes.is_empty() && mazes.iter().all(Maze::is_judge_legal));
        mazes.iter().any(|maze| answer(&mut Solver::new(), maze).contains("FIGHT"))
    });
    let shape = |maze: &Maze| (maze.size().cells(), Solver::new().best_time(maze));
    assert_eq!(smallest.iter().map(shape).collect::<Vec<_>>(), [(4, Some(3))]);
}

#[test]
fn shrinking_does_no_more_work_once_it_may_not_go_on() {
    let mazes = vec![Generator::new(1).maze(Kind::Dense, Size::new(3, 3).unwrap()); 8000];
    let tries = std::cell::Cell::new(0);
    let fails = |_: &[ignatius::Maze]| {
        tries.set(tries.get() + 1);
        false
    };
    assert_eq!(ignatius::shrink_while(mazes.clone(), fails, || tries.get() < 5), mazes);
    assert_eq!(tries.get(), 5);
}
