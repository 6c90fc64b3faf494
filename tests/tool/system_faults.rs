//! One fault of the system fails one file. These tests need Linux to cause the faults.

use crate::harness::*;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

fn small_and_large() -> Scratch {
    Scratch::with(&[("cases/large.in", &corridor(20_000)), ("cases/small.in", SAMPLE)])
}

#[test]
fn an_answer_past_the_limit_on_file_size_fails_alone() {
    let scratch = small_and_large();
    let output = finish(&mut scratch.shell(r#"ulimit -f 100; exec "$0" run --format json"#), 2);
    assert_eq!(
        output.says("File too large").results(),
        ["error cases/large.in", "new cases/small.in"]
    );
    assert!(!scratch.names().iter().any(|name| name.ends_with(".tmp")));
}

#[test]
fn a_full_disk_fails_one_file_until_there_is_room() {
    if !has_namespaces() {
        return;
    }
    let scratch = small_and_large();
    scratch.write("disk/.keep", "");
    let script = r#"mount -t tmpfs -o size=200k none disk; cp -r cases disk; cd disk
        "$0" accept --jobs 1 --format json || echo code $? files: $(ls -A cases) end >&2
        mount -t tmpfs -o remount,size=9m none "$PWD"; "$0" accept --format json"#;
    let output = finish(&mut scratch.shell_in_namespace(script), 0).says("No space left");
    let output = output.says("code 2 files: large.in small.in small.out end");
    let expected = [
        "error cases/large.in",
        "accepted cases/small.in",
        "accepted cases/large.in",
        "ok cases/small.in",
    ];
    assert_eq!(output.results(), expected);
}

#[test]
fn the_daemon_polls_when_the_watches_run_out_and_hidden_folders_take_none() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[]);
    for number in 0..20 {
        scratch.write(format!("cases/.git/{number}/x"), "");
    }
    let script = r#"echo 8 > /proc/sys/user/max_inotify_watches; exec "$0" watch --format json"#;
    let daemon = Running::start(&mut scratch.shell_in_namespace(script));
    assert_eq!(daemon.until("ready"), ["summary"]);
    scratch.write("cases/first.in", SAMPLE);
    daemon.next_is("new cases/first.in");

    scratch.rename("cases/.git", "cases/shown");
    let warning = daemon.next_is("warning cases");
    assert!(warning["message"].as_str().unwrap().contains("max_user_watches"));
    scratch.write("cases/shown/19/x.in", SAMPLE);
    daemon.until("new cases/shown/19/x.in");
}

#[test]
fn what_may_not_be_read_or_written_fails_alone() {
    if !has_namespaces() {
        return;
    }
    let inputs = ["cases/closed/x.in", "cases/fine.in", "cases/fixed/x.in", "cases/secret.in"];
    let scratch = Scratch::with(&inputs.map(|name| (name, SAMPLE)));
    let set_mode =
        |name, mode| fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    set_mode("cases/closed", 0);
    set_mode("cases/fixed", 0o555);
    set_mode("cases/secret.in", 0);
    let output = finish(&mut scratch.command_without_root("run --format json"), 2);
    let expected = [
        "error cases/closed",
        "new cases/fine.in",
        "error cases/fixed/x.in",
        "error cases/secret.in",
    ];
    assert_eq!(output.says("Permission denied").results(), expected);

    let daemon = Running::start(&mut scratch.command_without_root("watch --format json"));
    daemon.until("ready");
    for (name, input) in [("cases/closed", 0), ("cases/fixed", 2), ("cases/secret.in", 3)] {
        set_mode(name, 0o777);
        daemon.until(&format!("new {}", inputs[input]));
    }
    assert!(is_watched(&daemon, &scratch, "cases/closed"));
}

/// Linux lists the inodes that a process watches.
fn is_watched(daemon: &Running, scratch: &Scratch, folder: &str) -> bool {
    let inode = std::os::unix::fs::MetadataExt::ino(&scratch.path(folder).metadata().unwrap());
    let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", daemon.child.id())).unwrap();
    let mut texts = descriptors.flatten().filter_map(|entry| fs::read_to_string(entry.path()).ok());
    texts.any(|text| {
        text.lines()
            .any(|line| line.starts_with("inotify") && line.contains(&format!(" ino:{inode:x} ")))
    })
}

#[test]
fn a_second_save_with_the_same_stamp_is_answered() {
    let scratch = Scratch::with(&[]);
    let daemon = Running::start(
        &mut scratch.command_with_fault("coarse-clock", "watch --format json --poll=20ms"),
    );
    daemon.until("ready");
    scratch.save("cases/x.in", "1 2 ..");
    daemon.next_is("new cases/x.in");
    let input = File::options().write(true).open(scratch.path("cases/x.in")).unwrap();
    std::os::unix::fs::FileExt::write_at(&input, b"1", 5).unwrap();
    daemon.next_is("new cases/x.in");
    assert!(scratch.read("cases/x.out").contains("FIGHT"));
}

#[test]
fn a_folder_that_cannot_be_synced_is_no_error_but_a_snapshot_is() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
    finish(&mut scratch.command_with_fault("no-folder-sync", "accept"), 0).says("1 accepted");
    scratch.write("cases/x.in", corridor(2));
    finish(&mut scratch.command_with_fault("failing-sync", "accept"), 2)
        .says("cannot write snapshots/x.snap");
    assert_eq!(scratch.read("snapshots/x.snap"), corridor_snapshot(1));
}

#[test]
fn an_input_that_keeps_changing_fails_alone() {
    let scratch = Scratch::with(&[("cases/restless.in", SAMPLE), ("cases/still.in", SAMPLE)]);
    finish(&mut scratch.command_with_fault("restless", "accept"), 2)
        .says("cases/restless.in kept changing");
    assert_eq!(
        scratch.names(),
        ["cases/restless.in", "cases/still.in", "cases/still.out", "snapshots/still.snap"]
    );
}

#[test]
fn accept_keeps_within_the_limit_on_open_files() {
    let scratch = Scratch::with(&[]);
    for number in 0..300 {
        scratch.write(format!("cases/{number}.in"), corridor(number));
    }
    finish(&mut scratch.shell(r#"ulimit -n 100; exec "$0" accept --jobs 2"#), 0)
        .says("300 accepted");
    scratch.run("verify", 0);
}

#[test]
fn a_temporary_file_is_cleared_when_its_folder_moves_away() {
    let scratch = Scratch::with(&[("cases/a/x.in", &corridor(1))]);
    let lock = scratch.lock_folder("cases/a");
    let daemon = Running::start(&mut scratch.command("watch --format json"));
    eventually(|| scratch.files().values().any(|text| *text == corridor_snapshot(1)));
    scratch.rename("cases/a", "outside");
    drop(lock);
    daemon.until("ready");
    assert_eq!(scratch.names(), ["outside/x.in"]);
}

#[test]
fn a_write_between_our_last_look_and_our_rename_is_not_lost() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
    scratch.run("run", 0);
    scratch.write("cases/x.in", corridor(2));
    finish(&mut scratch.command_with_fault("late-writer", "run"), 0);
    assert_eq!(scratch.read("cases/x.out.bak"), "the user's text");
    assert_eq!(scratch.read("cases/x.out"), corridor_answer(2));
}

#[test]
fn many_jobs_give_the_same_bytes_in_little_address_space() {
    let scratch = Scratch::with(&[]);
    finish(
        &mut scratch.shell(r#""$0" gen --size 100x100 --count 600 > x; "$0" solve -j1 x > one"#),
        0,
    );
    for mib in [64, 256, 512, 1024] {
        let script =
            format!(r#"(ulimit -v {}; "$0" solve -j64 x > many) && cmp one many"#, mib << 10);
        finish(&mut scratch.shell(&script), 0);
    }
}

#[test]
fn an_interrupt_leaves_no_temporary_file() {
    for command in ["accept", "run"] {
        let scratch = Scratch::with(&[]);
        for number in 0..40 {
            scratch.write(format!("cases/{number}.in"), SAMPLE);
        }
        // While the folder is locked, it can stage files but not commit them.
        let _lock = scratch.lock_folder("cases");
        let mut running = Running::start(&mut scratch.command(command));
        let has_temporary = || scratch.names().iter().any(|name| name.ends_with(".tmp"));
        eventually(has_temporary);
        running.signal(Signal::TERM);
        assert_eq!(running.exit_code(), None);
        assert!(!has_temporary());
        assert_eq!(running.stderr(), "");
    }
}
