//! `stress`, on the bugs that real solutions have.

use crate::harness::*;
use std::collections::BTreeSet;

fn stress(scratch: &Scratch, flags: &str, bug: &str, code: i32) -> Output {
    finish(
        scratch.command(&format!("stress --time-limit 1m {flags} --exec")).arg(&*SOLUTION).arg(bug),
        code,
    )
}

#[test]
fn a_right_solution_passes_and_nothing_is_written() {
    let scratch = Scratch::with(&[]);
    stress(&scratch, "--rounds 40", "", 0).says("accepted: 40 rounds").says(" MiB");
    assert!(scratch.names().is_empty());
}

#[test]
fn each_bug_is_caught_shrunk_and_saved() {
    for bug in [
        "heap-skips-goal-fight",
        "heap-ignores-fights",
        "heap-never-goes-left",
        "heap-keeps-counting",
    ] {
        let scratch = Scratch::with(&[]);
        stress(&scratch, "", bug, 1)
            .says(if bug == "heap-keeps-counting" { "^" } else { "S start" })
            .says("ignatius accept cases/found/wrong-answer-1.in");
        let found = scratch.read("cases/found/wrong-answer-1.in");
        let cells: usize = found.lines().filter(|line| !line.contains(' ')).map(str::len).sum();
        assert!((4..=30).contains(&cells), "{bug}:\n{found}");
        let mut grade =
            scratch.command("grade --cases cases --all-tests --time-limit 1m --format json --exec");
        let output = finish(grade.arg(&*SOLUTION).arg(bug), 1);
        assert_eq!(output.results()[0], "wrong_answer cases/found/wrong-answer-1.in");
    }
}

#[test]
fn nothing_is_overwritten_or_saved_twice() {
    let scratch = Scratch::with(&[
        ("cases/found/wrong-answer-1.in", SAMPLE),
        ("cases/found/wrong-answer-2.ans", "x"),
    ]);
    let mut expected = scratch.files();
    stress(&scratch, "", "heap-skips-goal-fight", 1);
    let output = stress(&scratch, "", "heap-skips-goal-fight", 1);
    let saved = "cases/found/wrong-answer-3.in";
    expected.insert(saved.to_owned(), scratch.read(saved));
    assert_eq!(scratch.files(), expected);

    scratch.run(output.stdout.rsplit_once("ignatius ").unwrap().1, 0);
    assert!(scratch.has("snapshots/found/wrong-answer-3.snap"));
}

/// This gives each solution the inputs of `stress` in one file, because shrinking takes long.
#[test]
fn the_rounds_of_any_seed_hold_a_maze_for_every_planted_bug() {
    let scratch = Scratch::with(&[]);
    let mut expected = BTreeSet::new();
    for (variant, status) in PLANTED_BUGS {
        expected.insert(format!("{status} {}", scratch.add_solution(&format!("subs/{variant}"))));
    }
    for seed in [1, 2, 1026] {
        let mut generator = ignatius::Generator::new(seed);
        let mazes = (0..200).flat_map(|round| generator.trial(round));
        scratch.write("rounds.in", mazes.map(|maze| maze.to_string()).collect::<String>());
        let output = scratch.run("grade subs --cases rounds.in --time-limit 1m --format json", 1);
        assert_eq!(BTreeSet::from_iter(output.results()), expected, "seed {seed}");
    }
}

#[test]
fn a_failure_that_proves_nothing_is_not_saved() {
    let scratch = Scratch::with(&[]);
    stress(&scratch, "--rounds 3", "fails-once", 1).says("did not fail in the same way");
    stress(&scratch, "", "exits-with-3", 1).says("even on the simplest mazes").says("| oops");
    assert_eq!(scratch.names(), ["failed"]);
}
