//! Outside a corpus we leave only what was asked for, and the ledger lies in the user's cache.

use crate::harness::*;
use std::fs;

#[test]
fn run_and_watch_leave_only_answers_and_errors() {
    let scratch = Scratch::with(&[("data/a/x.in", &corridor(1)), ("data/b/y.in", "?")]);
    scratch.run("run data", 2).says("wrote 1 answer to data/a/x.out");
    scratch.write("data/a/x.in", corridor(2));
    scratch.write("data/b/y.in", corridor(3));
    scratch.run("run data", 0).says("2 files: 2 answered; wrote 2 answers to .out files in data\n");
    scratch.run("run data", 0).never_says("wrote").never_says("new");
    scratch.run("verify data", 1).says("2 files: 2 new");
    let daemon = scratch.watch_subfolders("data");
    scratch.save("data/a/x.in", &corridor(4));
    daemon.next_is("new data/a/x.in");
    assert_eq!(scratch.read("data/a/x.out"), corridor_answer(4));
    assert_eq!(scratch.names(), ["data/a/x.in", "data/a/x.out", "data/b/y.in", "data/b/y.out"]);
    assert!(scratch.hidden_folders().is_empty());
}

#[test]
fn grade_leaves_only_its_reports() {
    let scratch = Scratch::with(&[("tests/x.in", SAMPLE)]);
    let right = scratch.add_solution("subs/heap");
    let grade = "grade subs --cases tests --csv grades.csv --feedback returned";
    scratch.run(grade, 0);
    scratch.add_solution("subs/queue-forgets-finish");
    scratch.run(grade, 1).never_says("warning");
    assert!(scratch.has(&format!("returned/{}.txt", right.trim_start_matches("subs/"))));
    assert!(scratch.hidden_folders().is_empty() && !scratch.has("grades.csv.bak"));
}

#[test]
fn a_folder_has_one_ledger_however_it_is_named() {
    let scratch = Scratch::with(&[("data/x.in", &corridor(1))]);
    let full = scratch.path("data").display().to_string();
    for (seconds, path) in (1..).zip(["data", &full, "./data/../data", "data/x.in", "."]) {
        scratch.write("data/x.in", corridor(seconds));
        finish(scratch.command("run").arg(path), 0);
        assert_eq!(scratch.read("data/x.out"), corridor_answer(seconds));
    }
}

#[test]
fn the_first_accept_moves_the_ledger_into_the_folder() {
    let scratch = Scratch::with(&[("data/x.in", &corridor(1))]);
    scratch.run("run data", 0);
    scratch.run("accept data", 0);
    scratch.rename("data", "moved");
    scratch.write("moved/x.in", corridor(2));
    scratch.write("moved/snapshots/x.snap", snapshot_of(&corridor_answer(2)));
    scratch.run("run moved", 0);
}

#[test]
fn a_dispute_after_a_move_says_why_and_either_remedy_prevents_it() {
    for remedy in ["none", "delete", "accept"] {
        let scratch = Scratch::with(&[("data/x.in", &corridor(1))]);
        scratch.run("run data", 0);
        scratch.rename("data", "moved");
        match remedy {
            "delete" => scratch.remove("moved/x.out"),
            "accept" => drop(scratch.run("accept moved", 0)),
            _ => {}
        }
        scratch.run("run moved", 0);
        scratch.write("moved/x.in", corridor(2));
        match remedy {
            "delete" => scratch.run("run moved", 0).says("wrote 1 answer"),
            "accept" => scratch.run("run moved", 1).says("1 changed; wrote 1 answer"),
            _ => scratch.run("run moved", 1).says("    delete it if it is an old answer of ours. "),
        };
    }
}

#[test]
fn the_daemon_follows_a_folder_that_is_renamed() {
    let scratch = Scratch::with(&[("data/a/x.in", &corridor(1)), ("data/a/y.in", "?")]);
    let _daemon = scratch.watch_subfolders("data");
    scratch.rename("data/a", "outside");
    scratch.write("outside/x.in", corridor(2));
    scratch.remove("outside/y.in");
    scratch.rename("outside", "data/b");
    eventually(|| scratch.read("data/b/x.out") == corridor_answer(2));
    eventually(|| scratch.names() == ["data/b/x.in", "data/b/x.out"]);
}

/// The ledger is as version 0.2 wrote it.
fn written_by_version_2(folder: &str) -> Scratch {
    let hash = |text: &str| twox_hash::XxHash3_64::oneshot(text.as_bytes());
    let scratch = Scratch::with(&[]);
    let error = format!("error: unknown cell `?`\n  --> {folder}/broken.in:1:1 (maze 1)\n");
    let mut ledger = String::new();
    for (name, text) in [
        ("x.out", corridor_answer(1)),
        ("broken.out", corridor_answer(2)),
        ("broken.in.error", error),
    ] {
        ledger += &format!("\n{name}\t{:016x}\n", hash(&text));
        scratch.write(format!("{folder}/{name}"), text);
    }
    scratch.write(format!("{folder}/.ignatius/ledger"), ledger);
    scratch.write(format!("{folder}/.ignatius/lock"), "");
    scratch.write(format!("{folder}/x.in"), corridor(1));
    scratch.write(format!("{folder}/broken.in"), "?");
    scratch
}

#[test]
fn a_ledger_of_format_1_is_read_and_a_plain_folder_needs_it_for_one_run() {
    for (folder, is_deleted) in [("cases", false), ("data", false), ("data", true)] {
        let scratch = written_by_version_2(folder);
        if is_deleted {
            scratch.run("run data", 2);
            fs::remove_dir_all(scratch.path("data/.ignatius")).unwrap();
        }
        scratch.write(format!("{folder}/x.in"), corridor(3));
        scratch.write(format!("{folder}/broken.in"), corridor(4));
        scratch.run(&format!("run {folder}"), 0).says("wrote 2 answers").never_says("warning");
        assert!(!scratch.has(&format!("{folder}/broken.in.error")));
    }
}

#[test]
fn with_no_cache_the_answers_are_written_with_one_warning() {
    let scratch = Scratch::with(&[("data/a/x.in", SAMPLE), ("data/b/x.in", SAMPLE), ("file", "")]);
    let output = finish(scratch.command("run data").env("XDG_CACHE_HOME", scratch.path("file")), 0);
    assert_eq!(output.stderr.matches("without the ledger").count(), 1, "{}", output.stderr);
    output.says("cannot write").says("wrote 2 answers");
}

#[test]
fn a_new_folder_at_the_same_path_does_not_inherit_the_ledger() {
    if is_wine() || Scratch::with(&[]).path("").metadata().unwrap().created().is_err() {
        return say_skipped("a file system that tells when a folder was made");
    }
    for has_daemon in [false, true] {
        let scratch = Scratch::with(&[("data/1.in", &corridor(1))]);
        let daemon = has_daemon.then(|| scratch.watch("data"));
        scratch.run("run data", 0);
        eventually(|| fs::remove_dir_all(scratch.path("data")).is_ok());
        scratch.write("data/1.out", corridor_answer(1));
        scratch.write("data/1.in", corridor(2));
        daemon.iter().for_each(|daemon| drop(daemon.until("disputed data/1.in")));
        // A new line in the ledger must not bring the old ones back.
        for seconds in 1..=3 {
            scratch.save("data/2.in", &corridor(seconds));
            scratch.run("run data", 1).says("1 answered, 1 disputed");
        }
        assert_eq!(scratch.read("data/1.out"), corridor_answer(1));
    }
}
