//! The daemon in everyday use. `next_is` allows no line in between, so these tests also show that
//! one save gives one line, and that the daemon's own writes give none.

use crate::harness::*;

#[test]
fn the_main_job() {
    let scratch = Scratch::with(&[]);
    let mut daemon = scratch.watch("");
    scratch.write("cases/x.in", SAMPLE);
    daemon.next_is("new cases/x.in");
    assert_eq!(scratch.read("cases/x.out"), SAMPLE_ANSWER);
    scratch.write("cases/x.in", "1 2\n.#");
    assert_eq!(daemon.next_is("error cases/x.in")["line"], 2);
    assert!(scratch.has("cases/x.in.error"));
    scratch.write("cases/staged", corridor(1));
    scratch.rename("cases/staged", "cases/x.in");
    daemon.next_is("new cases/x.in");
    scratch.rename("cases/x.in", "cases/y.in");
    daemon.until("removed cases/x.in");
    eventually(|| scratch.has("snapshots/y.snap.new"));
    daemon.stop();
    assert_eq!(
        scratch.names(),
        [
            ".gitattributes",
            ".gitignore",
            "cases/x.out",
            "cases/y.in",
            "cases/y.out",
            "snapshots/y.snap.new"
        ]
    );
}

#[test]
fn the_first_pass_is_a_run() {
    let scratch = Scratch::with(&[("cases/gone.in", SAMPLE)]);
    scratch.run("accept", 0);
    scratch.remove("cases/gone.in");
    (1..=20)
        .for_each(|number| scratch.write(format!("cases/{number}.in"), corridor(3000 / number)));
    let mut daemon = Running::start(&mut scratch.command("watch --format json"));
    let mut expected = scratch.run("verify --format json", 1).results();
    expected.push("summary".to_owned());
    let mut told = daemon.until("ready");
    assert_eq!(told.last(), expected.last());
    told.sort();
    expected.sort();
    assert_eq!(told, expected);
    daemon.stop();
}

#[test]
fn companions_are_followed_with_events_and_without() {
    for flags in ["--settle 50ms", "--poll=20ms"] {
        let scratch = Scratch::with(&[("cases/a/x.in", &corridor(1))]);
        let daemon = scratch.watch_subfolders(flags);
        scratch.run("accept", 0);
        daemon.next_is("ok cases/a/x.in");
        scratch.save("cases/a/x.in", &corridor(2));
        assert_eq!(daemon.next_is("changed cases/a/x.in")["message"], "maze 1: 1 s, now 2 s");
        scratch.save("cases/a/x.ans", &corridor_answer(1));
        daemon.next_is("disputed cases/a/x.in");
        scratch.remove("cases/a/x.ans");
        daemon.next_is("changed cases/a/x.in");
        scratch.remove("snapshots/a/x.snap");
        daemon.next_is("new cases/a/x.in");
        scratch.remove("cases/a/x.out");
        eventually(|| scratch.read("cases/a/x.out") == corridor_answer(2));
        scratch.remove("cases/a/x.in");
        daemon.next_is("removed cases/a/x.in");
        assert_eq!(scratch.names(), ["cases/a/x.out"]);
    }
}

// Only Linux tells a file that was renamed in from one that was just made.
#[cfg(target_os = "linux")]
#[test]
fn files_being_written_are_left_alone_until_the_settle_time_has_passed() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let daemon = scratch.watch("--settle 1h");
    scratch.write("cases/x.out", "It takes");
    scratch.write("cases/upload.in", "1 2\n.");
    scratch.save("cases/marker.in", SAMPLE);
    daemon.next_is("new cases/marker.in");
    assert_eq!(scratch.read("cases/x.out"), "It takes");
    assert!(!scratch.has("cases/upload.in.error"));
}

#[test]
fn a_moved_folder_loses_the_error_file_of_a_deleted_input() {
    let scratch = Scratch::with(&[("cases/a/bad.in", "?")]);
    let _daemon = scratch.watch_subfolders("");
    scratch.rename("cases/a", "cases/b");
    scratch.remove("cases/b/bad.in");
    eventually(|| scratch.names().is_empty());
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn a_file_that_is_never_closed_and_a_link_are_solved_once_quiet() {
    use std::fs::{self, File};
    use std::io::Write;
    let scratch = Scratch::with(&[("target", SAMPLE)]);
    let _daemon = scratch.watch("--settle 50ms");
    let mut open = File::create(scratch.path("cases/open.in")).unwrap();
    open.write_all(SAMPLE.as_bytes()).unwrap();
    fs::hard_link(scratch.path("target"), scratch.path("cases/hard.in")).unwrap();
    std::os::unix::fs::symlink("../target", scratch.path("cases/soft.in")).unwrap();
    let answer = |name| scratch.read(format!("cases/{name}.out"));
    eventually(|| ["open", "hard", "soft"].map(answer) == [SAMPLE_ANSWER; 3]);
    // No event tells of this one.
    scratch.write("target", corridor(1));
    eventually(|| answer("soft") == corridor_answer(1));
}

#[test]
fn folders_move_in_and_out() {
    let scratch = Scratch::with(&[("outside/deep/x.in", SAMPLE)]);
    let daemon = scratch.watch_subfolders("");
    scratch.rename("outside", "cases/a");
    daemon.next_is("new cases/a/deep/x.in");
    scratch.rename("cases/a", "outside");
    daemon.next_is("removed cases/a/deep/x.in");
}

#[test]
fn rivals_fail_together_and_recover() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let daemon = scratch.watch("");
    scratch.write("cases/x.txt", SAMPLE);
    daemon.until("error cases/x.in");
    scratch.remove("cases/x.txt");
    daemon.until("new cases/x.in");
}

#[test]
fn each_file_of_ours_comes_back_when_it_is_deleted() {
    for flags in ["", "--poll=20ms"] {
        let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/y.in", "?")]);
        let _daemon = scratch.watch(flags);
        let before = scratch.files();
        for name in ["snapshots/x.snap.new", "cases/y.in.error", "cases/x.out"] {
            scratch.remove(name);
            eventually(|| scratch.files() == before);
        }
    }
}

#[test]
fn a_switch_between_sound_branches_raises_no_alarm() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    for flags in ["", "--poll=20ms"] {
        let scratch = Scratch::with(&[]);
        scratch.add_branches(30);
        let daemon = scratch.watch(flags);
        let mut lines = Vec::new();
        for round in 0..10 {
            scratch.git(&format!("switch --quiet {}", BRANCHES[round % 2]));
            // Only this branch has that input.
            lines.extend(daemon.until(["ok cases/git/0.in", "ok cases/git/30.in"][round % 2]));
        }
        scratch.write("cases/git/2.in", SAMPLE);
        lines.extend(daemon.until("changed cases/git/2.in"));
        lines.retain(|line| !line.starts_with("ok") && !line.starts_with("removed"));
        assert_eq!(lines, [""; 0]);
    }
}

#[test]
fn a_rename_is_told_as_one() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("accept", 0);
    let daemon = scratch.watch("--poll=20ms");
    scratch.rename("cases/x.in", "outside");
    daemon.next_is("removed cases/x.in");
    scratch.rename("outside", "cases/y.in");
    assert_eq!(daemon.next_is("new cases/y.in")["renamed_from"], "snapshots/x.snap");
}

// This needs a pseudo-terminal.
#[cfg(unix)]
#[test]
fn only_a_terminal_gets_a_line_that_says_where_things_stand() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("accept", 0);
    let terminal = scratch.in_terminal("watch");
    let json = scratch.in_terminal("watch --format json");
    terminal.until("1 ok, 0 new, 0 changed, 0 disputed, 0 error; nothing waits");
    scratch.save("cases/y.in", "?");
    terminal.until("1 ok, 0 new, 0 changed, 0 disputed, 1 error; next: ignatius verify");
    scratch.save("cases/x.in", SQUARE);
    scratch.remove("cases/y.in");
    terminal.until("0 ok, 0 new, 1 changed, 0 disputed, 0 error; next: ignatius review");
    assert!(!json.until("input_edited").contains("0 new"));
}

#[cfg(unix)]
#[test]
fn the_last_line_says_that_nothing_waits_only_if_verify_passes() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/x.ans", SAMPLE_ANSWER)]);
    scratch.write("cases/y.in", SQUARE);
    scratch.run("accept", 0);
    let terminal = scratch.in_terminal("watch");
    terminal.until("nothing waits");
    scratch.remove("cases/x.in");
    terminal.until("1 ok, 0 new, 0 changed, 0 disputed, 1 error, 1 orphan; next: ignatius review");
    scratch.save("cases/x.in", SAMPLE);
    terminal.until("2 ok, 0 new, 0 changed, 0 disputed, 0 error; nothing waits");
    scratch.remove("cases/x.in");
    scratch.run("prune", 0);
    terminal.until("1 ok, 0 new, 0 changed, 0 disputed, 1 error; next: ignatius verify");
    scratch.remove("cases/x.ans");
    terminal.until("nothing waits");
    scratch.run("verify", 0);
}

#[test]
fn the_debug_log_says_why_a_file_has_no_answer_yet() {
    let scratch = Scratch::with(&[("cases/first.in", SAMPLE)]);
    assert_eq!(scratch.watch("").stderr(), "");
    let mut command = scratch.command("watch --format json --settle 1h");
    let mut daemon = Running::start(command.env("IGNATIUS_LOG", "debug"));
    daemon.until("ready");
    scratch.write("cases/x.in", SAMPLE);
    scratch.write("cases/more/.keep", "");
    let reason = "cases/x.in: wait 3600s: one of its files is not quiet yet";
    for line in ["event: cases/x.in: ", reason, "scan: cases/more"] {
        eventually(|| with_slashes(&daemon.stderr()).contains(line));
    }
    assert!(daemon.stderr().contains("first.in: Solve: it is new"));
}
