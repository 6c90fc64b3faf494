//! What is typed picks inputs, and never changes which snapshot is theirs.

use crate::harness::*;

#[test]
fn a_plain_folder_gets_only_answers_until_the_first_accept() {
    let scratch = Scratch::with(&[("data/a.in", SAMPLE), ("data/sub/bad.in", "?")]);
    // Somebody else's folder of that name makes no corpus.
    scratch.write("snapshots/theirs.snap", "---\nsource: src/lib.rs\n---\n1\n");
    scratch.run("run data", 2).never_says("review").never_says("accept");
    let mut daemon = scratch.watch("data");
    scratch.save("data/b.in", SQUARE);
    daemon.until("new data/b.in");
    let answers = ["data/a.in", "data/a.out", "data/b.in", "data/b.out"];
    let others = ["data/sub/bad.in", "data/sub/bad.in.error", "snapshots/theirs.snap"];
    assert_eq!(scratch.names(), [&answers[..], &others].concat());
    assert!(!scratch.has("data/snapshots") && !daemon.stderr().contains("review"));

    scratch.run("accept data/a.in", 0);
    eventually(|| scratch.has("data/snapshots/b.snap.new"));
    scratch.run("run data", 2).says("ignatius review data");
}

#[test]
fn an_input_keeps_the_snapshot_above_it_and_a_new_one_joins_it() {
    for first in ["data", ".", "data/sub", "data/sub/b.in"] {
        let scratch = Scratch::with(&[("data/sub/b.in", SAMPLE)]);
        scratch.run(&format!("accept {first}"), 0);
        for path in [".", "data", "data/sub", "data/sub/b.in"] {
            scratch.run(&format!("verify {path}"), 0).says("1 file: 1 ok");
        }
        finish(scratch.command("verify b.in").current_dir(scratch.path("data/sub")), 0);
        finish(scratch.command("verify").arg(scratch.path("data/sub/b.in")), 0);

        scratch.write("data/sub/deep/c.in", SQUARE);
        scratch.run("accept data/sub/deep/c.in", 0);
        let mut snapshots = scratch.names();
        snapshots.retain(|name| name.ends_with(".snap"));
        assert_eq!(snapshots[0].replace("b.snap", "deep/c.snap"), snapshots[1]);
        scratch.remove("data/sub/b.in");
        scratch.run("verify data/sub", 1).says("1 ok, 1 orphan");
    }
}

#[test]
fn the_snapshots_beside_cases_take_in_no_other_folder() {
    let scratch = Scratch::with(&[("cases/data/x.in", SAMPLE), ("data/x.in", SQUARE)]);
    scratch.run("accept", 0);
    scratch.run("run data", 0).never_says("review");
    scratch.run("accept data", 0);
    assert!(scratch.has("data/snapshots/x.snap"));
    scratch.run("verify .", 0).says("2 files: 2 ok");
}

#[test]
fn a_named_companion_means_its_input_once() {
    let scratch = Scratch::with(&[("cases/a.in", SAMPLE), ("cases/a.ans", SAMPLE_ANSWER)]);
    scratch.write("cases/gone.in", SQUARE);
    scratch.run("accept", 0);
    scratch.remove("cases/gone.in");
    let companions = ["cases/a.ans", "cases/a.out", "snapshots/a.snap"];
    // This is what a shell makes of `cases/*`, and more.
    let others = ["cases/README.md", "cases/a.in~", "cases/a", "cases/left.out"];
    others.iter().for_each(|name| scratch.write(name, "Hello"));
    let all = [&["cases/a.in"][..], &companions, &others].concat().join(" ");
    for paths in companions.into_iter().chain([&*all]) {
        for command in ["verify", "run"] {
            let output = scratch.run(&format!("{command} {paths} --format json"), 0);
            assert_eq!(output.results(), ["ok cases/a.in"]);
        }
    }
    scratch.write("cases/notes.txt", "Hello");
    scratch.run("run cases/a.in cases/notes.txt", 0).says("1 ok, 1 skipped");
    scratch.run("verify cases/a.in cases/typo.ans", 2).says("cases/typo.ans does not exist");

    scratch.run("verify snapshots/gone.snap", 1).says("1 file: 1 orphan");
    scratch.run("prune snapshots/a.snap snapshots/gone.snap", 0);
    assert!(scratch.has("snapshots/a.snap") && !scratch.has("snapshots/gone.snap"));
}

// Elsewhere these are one file.
#[cfg(target_os = "linux")]
#[test]
fn names_that_only_letter_case_tells_apart_get_a_warning() {
    for [first, second] in [["Big.in", "big.in"], ["A/x.in", "a/x.in"], ["X.in", "x.txt"]] {
        let scratch = Scratch::with(&[]);
        scratch.write(format!("cases/{first}"), SAMPLE);
        scratch.write(format!("cases/{second}"), SQUARE);
        scratch.run("accept", 0);
        scratch
            .run("verify --quiet", 0)
            .says(&format!("{second}: only letter case tells it from cases/{first}"));
    }
    let scratch = Scratch::with(&[("cases/Big.in", SAMPLE)]);
    let daemon = scratch.watch("");
    scratch.save("cases/big.in", SQUARE);
    daemon.until("warning cases/big.in");
}
