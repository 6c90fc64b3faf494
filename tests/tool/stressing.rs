//! `stress`, on the bugs that real solutions have.

use crate::harness::*;

fn stress(scratch: &Scratch, flags: &str, bug: &str, code: i32) -> Output {
    finish(
        scratch.command(&format!("stress --time-limit 1m {flags} --")).arg(&*SOLUTION).arg(bug),
        code,
    )
}

#[test]
fn a_right_solution_passes_and_nothing_is_written() {
    let scratch = Scratch::with(&[]);
    stress(&scratch, "--rounds 40", "", 0).says("accepted: 40 rounds");
    assert!(scratch.names().is_empty());
}

#[test]
fn each_bug_is_caught_shrunk_and_saved() {
    for bug in ["skips-goal-fight", "breadth-first", "never-left", "keeps-state"] {
        let scratch = Scratch::with(&[]);
        stress(&scratch, "", bug, 1)
            .says("S start")
            .says("ignatius accept cases/found/wrong-answer-1.in");
        let found = scratch.read("cases/found/wrong-answer-1.in");
        let cells: usize = found.lines().filter(|line| !line.contains(' ')).map(str::len).sum();
        assert!((4..=30).contains(&cells), "{bug}:\n{found}");
        finish(scratch.command("judge --time-limit 1m --").arg(&*SOLUTION).arg(bug), 1);
    }
}

#[test]
fn nothing_is_overwritten_or_saved_twice() {
    let scratch = Scratch::with(&[
        ("cases/found/wrong-answer-1.in", SAMPLE),
        ("cases/found/wrong-answer-2.ans", "x"),
    ]);
    let mut expected = scratch.files();
    stress(&scratch, "", "skips-goal-fight", 1);
    let output = stress(&scratch, "", "skips-goal-fight", 1);
    let saved = "cases/found/wrong-answer-3.in";
    expected.insert(saved.to_owned(), scratch.read(saved));
    assert_eq!(scratch.files(), expected);

    scratch.run(output.stdout.rsplit_once("ignatius ").unwrap().1, 0);
    assert!(scratch.has("snapshots/found/wrong-answer-3.snap"));
}
