//! The daemon stays with its path, whatever becomes of the folders on the way to it.

use crate::harness::*;
use std::fs;

#[test]
fn the_root_may_be_deleted_or_swapped() {
    let scratch = Scratch::with(&[("cases/a.in", SAMPLE)]);
    // Wine does not let go of a folder that is watched for events, so there this polls.
    let daemon = scratch.watch_subfolders("--settle 50ms");
    scratch.remove("cases/a.in");
    fs::remove_dir_all(scratch.path("cases")).unwrap();
    daemon.next_is("removed cases/a.in");
    assert!(!scratch.has("cases"));
    scratch.write("cases/b.in", SAMPLE);
    daemon.until("new cases/b.in");

    scratch.write("next/c.in", SAMPLE);
    scratch.rename("cases", "old");
    scratch.rename("next", "cases");
    daemon.until("new cases/c.in");
    scratch.write("old/d.in", SAMPLE);
    scratch.write("cases/e.in", SAMPLE);
    daemon.until("new cases/e.in");
    assert!(!scratch.has("old/d.out") && !scratch.has("cases/d.out"));
}

// Windows cannot delete a folder that a program runs in.
#[cfg(unix)]
#[test]
fn the_project_that_it_was_started_in_may_be_cloned_anew() {
    for (folder, flags) in [("project", ""), ("project", "--poll=20ms"), ("project/cases", ".")] {
        let scratch = Scratch::with(&[("project/cases/a.in", SQUARE)]);
        let mut command = scratch.command(&format!("watch --format json {flags}"));
        let mut daemon = Running::start(command.current_dir(scratch.path(folder)));
        daemon.until("ready");
        eventually(|| fs::remove_dir_all(scratch.path("project")).is_ok());
        eventually(|| daemon.stderr().contains("to come back"));
        scratch.write("project/cases/b.in", SAMPLE);
        eventually(|| scratch.read("project/cases/b.out") == SAMPLE_ANSWER);
        // A file manager deletes a folder by moving it.
        scratch.rename("project", "trash");
        scratch.write("project/cases/c.in", SAMPLE);
        eventually(|| scratch.has("project/snapshots/c.snap.new"));
    }
}

// Windows cannot delete a folder that a program runs in.
#[cfg(unix)]
#[test]
fn the_folder_that_it_was_started_in_may_go() {
    for (flags, shown) in [
        ("", "../cases"),
        ("--poll=20ms", "../cases"),
        ("../src/../cases", "../src/../cases"),
        ("../cases --snapshots ../snapshots", "../cases"),
    ] {
        let scratch = Scratch::with(&[("cases/a.in", SQUARE), ("src/main.c", "")]);
        scratch.run("accept", 0);
        let mut command = scratch.command(&format!("watch --format json {flags}"));
        let daemon = Running::start(command.current_dir(scratch.path("src")));
        daemon.until("ready");
        fs::remove_dir_all(scratch.path("src")).unwrap();
        scratch.save("cases/c.in", SAMPLE);
        daemon.next_is(&format!("new {shown}/c.in"));
        assert_eq!(scratch.read("cases/c.out"), SAMPLE_ANSWER);
        assert!(scratch.has("snapshots/c.snap.new"));
    }
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn behind_a_link_that_is_switched_it_is_as_a_fresh_run_there() {
    for (link, target, path, flags) in [
        ("live", "", "live/cases", ""),
        ("live", "", "live/cases", "--poll=20ms"),
        ("inbox", "/cases", "inbox", ""),
    ] {
        let scratch = Scratch::with(&[
            ("old/cases/x.in", &corridor(1)),
            ("new/cases/x.in", &corridor(2)),
            ("new/cases/gone.in", SQUARE),
        ]);
        scratch.run("accept old/cases new/cases", 0);
        scratch.remove("new/cases/gone.in");
        scratch.write("new/cases/y.in", SAMPLE);
        let point_at = |project: &str| {
            std::os::unix::fs::symlink(format!("{project}{target}"), scratch.path(".link"))
                .unwrap();
            scratch.rename(".link", link);
        };
        point_at("old");
        let daemon = scratch.watch(&format!("{path} {flags}"));
        point_at("new");
        let mut told = [daemon.next(), daemon.next(), daemon.next()].to_vec();
        let files = scratch.files();
        let mut by_run = scratch.run(&format!("run {path} --format json"), 0).results();
        told.sort();
        by_run.sort();
        assert_eq!(told, by_run);
        assert_eq!(scratch.files(), files);
        let pending = Vec::from_iter(files.keys().filter(|name| name.ends_with(".new")));
        assert_eq!(pending, ["new/snapshots/y.snap.new"]);
    }
}

// Windows cannot move a folder that is in use.
#[cfg(unix)]
#[test]
fn a_project_that_moves_away_is_left_alone_until_it_is_back() {
    let scratch = Scratch::with(&[("before/cases/x.in", SQUARE)]);
    let mut command = scratch.command("watch --format json");
    let daemon = Running::start(command.current_dir(scratch.path("before")));
    daemon.until("ready");
    scratch.rename("before", "after");
    scratch.write("after/cases/y.in", SAMPLE);
    daemon.next_is("removed cases/x.in");
    assert!(!scratch.has("after/cases/y.out") && !scratch.has("before"));
    scratch.rename("after", "before");
    daemon.until("new cases/y.in");
}

#[test]
fn its_report_is_that_of_run_however_the_path_is_typed_and_whatever_lies_above() {
    let top = "snapshots/my cases/cases/2026/project";
    let scratch = Scratch::with(&[(&format!("{top}/cases/a/x.in"), &corridor(1))]);
    let in_project = |folder: &str, arguments: &str| {
        let mut command = scratch.command(&format!("{arguments} --format json"));
        command.current_dir(scratch.path(top).join(folder));
        command
    };
    let write = |name: &str, text: &str| scratch.write(format!("{top}/{name}"), text);
    write("cases/a/gone.in", SQUARE);
    finish(&mut in_project("", "accept"), 0);
    scratch.remove(&format!("{top}/cases/a/gone.in"));
    write("cases/a/x.in", &corridor(2));
    write("cases/a/bad.in", "?");
    write("cases/a/draft.in", "?");
    write("cases/.ignatiusignore", "draft.in");
    write("data/z.in", SAMPLE);
    write("more/cases/b/z.in", SAMPLE);
    for (folder, path) in [
        ("", ""),
        ("", "./cases/a/"),
        ("", "data"),
        ("", "more/cases/b"),
        ("", "data --snapshots kept"),
        ("cases", "."),
        ("cases/a", ".."),
        ("data", "../cases/a"),
    ] {
        let daemon = Running::start(&mut in_project(folder, &format!("watch {path}")));
        let lines = std::iter::repeat_with(|| daemon.line());
        let mut told = Vec::from_iter(lines.take_while(|line| !line.contains(r#""ready""#)));
        drop(daemon);
        let files = scratch.files();
        let output = output_of(&mut in_project(folder, &format!("run {path}")));
        let report = String::from_utf8(output.stdout).unwrap();
        let mut by_run = Vec::from_iter(report.lines().map(with_slashes));
        told.sort();
        by_run.sort();
        assert_eq!(told, by_run);
        assert_eq!(scratch.files(), files);
    }
}
