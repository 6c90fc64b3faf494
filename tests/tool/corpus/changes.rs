//! What a report says about a change: its cause, its mazes, and what is wrong with a snapshot.

use crate::harness::*;

fn accepted(input: &str) -> Scratch {
    let scratch = Scratch::with(&[("cases/x.in", input)]);
    scratch.run("accept", 0);
    scratch
}

/// The message of the one changed input.
fn message(scratch: &Scratch) -> String {
    scratch.run("verify --format json", 1).json()[0]["message"].as_str().unwrap().to_owned()
}

#[test]
fn the_cause_is_told_in_every_format() {
    let scratch = accepted(SQUARE);
    let edited = snapshot_for(&corridor(1), &corridor_answer(1));
    for (snapshot, cause, words) in [
        (edited, "input_edited", "the input was edited"),
        (snapshot_for(SQUARE, OTHER_ROUTE), "answer_changed", "same input, another answer"),
    ] {
        scratch.write("snapshots/x.snap", snapshot);
        assert_eq!(scratch.run("verify --format json", 1).json()[0]["cause"], cause);
        scratch.run("verify --junit report.xml", 1).says(words);
        assert!(scratch.read("report.xml").contains(words));
    }
    scratch.run("verify", 1).says("REGRESSION").says("1 changed (1 regression)");
    scratch.run("accept --quiet", 0).says("accepted a regression");

    scratch.write("snapshots/x.snap", snapshot_of(OTHER_ROUTE));
    scratch.run("verify --format json", 1).says("same time, another route").never_says("cause");
    scratch.run("accept --quiet", 0).never_says("warning");
}

#[test]
fn mazes_are_aligned_before_they_are_compared() {
    let mazes: Vec<_> = (1..=150).map(corridor).collect();
    let scratch = accepted(&mazes.concat());
    scratch.write("cases/x.in", SQUARE.to_owned() + &mazes.concat());
    assert_eq!(message(&scratch), "1 maze added");
    scratch.write("cases/x.in", mazes[2..99].concat() + &corridor(200) + &mazes[100..].concat());
    assert_eq!(message(&scratch), "maze 98: 100 s, now 200 s; 2 mazes removed");
}

#[test]
fn a_harmed_snapshot_is_replayed() {
    let scratch = accepted(SAMPLE);
    let line = "4s:(2,1)->(2,2)\n";
    for snapshot in [snapshot_of(SAMPLE_ANSWER), snapshot_for(SAMPLE, SAMPLE_ANSWER)] {
        let number = snapshot.lines().position(|it| it == line.trim_end()).unwrap() + 1;
        for (replacement, words) in [
            ("4s:(2,1)-(2,2)\n", format!("the snapshot is wrong at line {number}: ")),
            ("4s:(2,1)->(2,4)\n", format!(" at line {number}: ")),
            ("", format!("no whole answer, and is wrong at line {number}: ")),
            ("4s:(2,1)->(2,2) \n", "white space at the end".to_owned()),
        ] {
            scratch.write("snapshots/x.snap", snapshot.replacen(line, replacement, 1));
            let message = message(&scratch);
            assert!(message.starts_with("maze 1: ") && message.contains(&words), "{message}");
        }
        scratch.write("snapshots/x.snap", snapshot.replacen("FINISH\n", "", 1));
        assert!(!message(&scratch).contains("added"));
        scratch.write("snapshots/x.snap", snapshot + "x\n");
        assert!(message(&scratch).contains("no whole answer from line"));
    }
}

#[test]
fn a_rename_is_suggested_only_if_one_orphan_has_the_answer() {
    let scratch = accepted(SAMPLE);
    scratch.rename("cases/x.in", "cases/y.in");
    scratch.run("verify", 1).says("the same answer as the orphan snapshots/x.snap; renamed?");
    assert_eq!(scratch.run("run --format json", 0).json()[0]["renamed_from"], "snapshots/x.snap");
    scratch.write("snapshots/z.snap", scratch.read("snapshots/x.snap"));
    scratch.run("verify", 1).never_says("renamed");
}

#[test]
fn a_right_answer_of_a_judge_is_acknowledged() {
    let scratch = Scratch::with(&[
        ("cases/1.in", SQUARE),
        ("cases/1.out", OTHER_ROUTE),
        ("cases/2.in", SAMPLE),
        ("cases/2.ans", SAMPLE_ANSWER),
        ("cases/3.in", SAMPLE),
        ("cases/3.ans", ""),
    ]);
    scratch.run("run", 0).says("agrees with 1.out").says("agrees with 2.ans");
    let lines = scratch.run("run --format json", 0).json();
    assert_eq!(lines[0]["agrees_with"], serde_json::json!(["cases/1.out"]));
    assert_eq!(lines[1]["agrees_with"], serde_json::json!(["cases/2.ans"]));
    assert_eq!(lines[2].get("agrees_with"), None);
}

#[test]
fn another_maze_with_the_same_answer_is_a_rename_only_for_format_1() {
    let scratch = Scratch::with(&[("cases/old.in", "1 2\n.X\n")]);
    scratch.run("accept", 0);
    scratch.remove("cases/old.in");
    scratch.write("cases/new.in", "2 2\n.X\nX.\n");
    scratch.run("review", 1).never_says("renamed?");
    scratch.write("snapshots/old.snap", snapshot_of("God please help our poor hero.\nFINISH\n"));
    scratch.run("review", 1).says("renamed?");
}

#[test]
fn an_old_route_is_drawn_with_its_own_fights_and_not_on_the_new_maze() {
    let scratch = Scratch::with(&[("cases/x.in", "2 4\n..3.\nXXX.\n")]);
    scratch.run("accept", 0);
    scratch.write("cases/x.in", "2 4\n.5..\nXXX.\n");
    let output = scratch.run("review", 1).says("old: 7 s");
    output.says("│ S━━━━[3]━┓ │").says("│          G │").says("│ S━[5]━━━━┓ │");
}
