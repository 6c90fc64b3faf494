//! `accept`, and the snapshots whose input is gone.

use crate::harness::*;

#[test]
fn an_input_that_changed_after_it_was_looked_at_is_refused() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
    scratch.run("run", 0);
    scratch.write("cases/x.in", corridor(2));
    let before = scratch.files();
    scratch.run("accept", 1).says("ignatius run cases/x.in");
    assert_eq!(scratch.files(), before);
    scratch.run("run cases/x.in", 0);
    scratch.run("accept", 0);
    assert!(scratch.read("snapshots/x.snap").ends_with(&corridor_answer(2)));
}

#[test]
fn good_files_are_accepted_beside_a_bad_one() {
    let scratch = Scratch::with(&[("cases/bad.in", "?"), ("cases/good.in", SAMPLE)]);
    let output = scratch.run("accept --format json", 2);
    assert_eq!(output.results(), ["error cases/bad.in", "accepted cases/good.in"]);
    assert_eq!(
        scratch.names(),
        ["cases/bad.in", "cases/good.in", "cases/good.out", "snapshots/good.snap"]
    );
}

// This pastes the command into bash. Wine has no PowerShell.
#[cfg(unix)]
#[test]
fn the_command_in_a_report_accepts_that_very_snapshot() {
    for (folder, flags) in [("cases", ""), ("mine", ""), ("cases", "--snapshots kept")] {
        let input = format!("{folder}/sub/it's $x [1]\t.in");
        let scratch = Scratch::with(&[(&input, &corridor(1))]);
        scratch.run(&format!("accept {folder} {flags}"), 0);
        scratch.write(&input, corridor(2));
        let report = scratch.run(&format!("run {folder} {flags}"), 1).stdout;
        let (_, arguments) =
            report.lines().find_map(|it| it.split_once("to accept it: ignatius")).unwrap();
        finish(&mut scratch.shell(&format!("\"$0\" {arguments}")), 0);
        scratch.run(&format!("verify {folder} {flags}"), 0);
    }
}

#[test]
fn orphans_fail_verify_until_they_are_pruned() {
    let foreign = "---\nsource: src/lib.rs\n---\nx\n";
    let scratch = Scratch::with(&[
        ("cases/a/x.in", SAMPLE),
        ("cases/b/y.in", SAMPLE),
        ("snapshots/z.snap", foreign),
    ]);
    scratch.run("accept", 0);
    scratch.remove("cases/a/x.in");
    let results = scratch.run("verify --format json", 1).results();
    assert_eq!(results, ["ok cases/b/y.in", "orphan snapshots/a/x.snap"]);
    scratch.run("verify .", 1);
    scratch.run("run", 0).says("ignatius prune");
    scratch.run("accept", 0);
    scratch.run("prune cases/b", 0);
    assert!(scratch.has("snapshots/a/x.snap"));
    scratch.run("prune --quiet", 0).says("removed  snapshots/a/x.snap");
    scratch.run("verify", 0);
    assert!(scratch.has("snapshots/z.snap") && scratch.has("cases/a/x.out"));
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn a_snapshot_stays_unless_its_input_is_confirmed_absent() {
    let scratch =
        Scratch::with(&[("lone.in", SAMPLE), ("cases/x.in", SAMPLE), ("cases/y.in", SAMPLE)]);
    scratch.run("accept lone.in cases", 0);
    scratch.remove("cases/x.in");
    std::os::unix::fs::symlink("unmounted/x.in", scratch.path("cases/x.in")).unwrap();
    scratch.run("accept", 2);
    scratch.run("prune", 0);
    scratch.remove("cases/y.in");
    scratch.run("prune cases missing", 2).says("nothing is pruned");
    assert!(["lone", "x", "y"].iter().all(|name| scratch.has(&format!("snapshots/{name}.snap"))));
}

#[test]
fn the_error_and_the_pending_snapshot_go_with_their_input() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/y.in", "?")]);
    scratch.run("run", 2);
    ["cases/x.in", "cases/y.in"].iter().for_each(|name| scratch.remove(name));
    scratch.run("run", 2).says("no inputs");
    assert_eq!(scratch.names(), ["cases/x.out"]);
}

#[test]
fn the_fingerprint_is_of_the_mazes_alone_and_never_changes() {
    let scratch = Scratch::with(&[
        ("cases/clean.in", "2 2\n.X\n1.\n"),
        ("cases/saved.in", "\u{feff}Test 1:\r\n2\r\n2\r\n0 x\r\n1 .\r\n\r\n"),
    ]);
    scratch.run("accept", 0);
    let snapshot = scratch.read("snapshots/clean.snap");
    assert_eq!(snapshot.lines().nth(2), Some("description: input 7e7dbe12a78a1766"));
    assert_eq!(scratch.read("snapshots/saved.snap"), snapshot);
}

#[test]
fn accept_renews_a_fingerprint_but_leaves_format_1_as_it_is() {
    let old = snapshot_of(&corridor_answer(1));
    let scratch = Scratch::with(&[("cases/old.in", &corridor(1)), ("snapshots/old.snap", &old)]);
    scratch.write("cases/x.in", "2 2\n..\n..\n");
    scratch.run("accept", 0);
    let before = scratch.read("snapshots/x.snap");
    let edited = "2 2\n..\nX.\n";
    scratch.write("cases/x.in", edited);
    scratch.run("run", 0).says("2 ok");
    assert_eq!(scratch.read("snapshots/x.snap"), before);
    scratch.run("accept", 0).says("2 ok");
    assert_eq!(
        scratch.read("snapshots/x.snap"),
        snapshot_for(edited, &scratch.read("cases/x.out"))
    );
    assert_eq!(scratch.read("snapshots/old.snap"), old);
}

#[test]
fn accept_says_once_that_git_ignores_a_judges_out() {
    let scratch = Scratch::with(&[("cases/own.in", SQUARE)]);
    scratch.run("accept", 0).never_says(".gitignore");
    for number in 1..=2 {
        scratch.write(format!("cases/{number}.in"), SQUARE);
        scratch.write(format!("cases/{number}.out"), OTHER_ROUTE);
    }
    assert_eq!(scratch.run("accept", 0).text().matches(".gitignore").count(), 1);
    scratch.run("accept", 0).never_says(".gitignore");
}
