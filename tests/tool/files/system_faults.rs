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
        "$0" accept --jobs 1 --format json || echo code $? files: $(ls -A cases | grep -vx .ignatius) end >&2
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
fn nothing_is_left_in_a_folder_that_moves_away_while_we_wait() {
    let scratch = Scratch::with(&[("cases/a/x.in", &corridor(1))]);
    let lock = scratch.lock_folder("cases/a");
    let mut daemon = Running::start(&mut scratch.command("watch --format json"));
    daemon.until_it_waits();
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
    finish(&mut scratch.command_with_fault("late-writer", "run"), 1).says("disputed");
    assert_eq!(scratch.read("cases/x.out"), "the user's text");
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
        for folder in ["a", "b"] {
            (0..400)
                .for_each(|number| scratch.write(format!("cases/{folder}/{number}.in"), SAMPLE));
        }
        // It cannot end by itself, however late the signal comes.
        let _lock = scratch.lock_folder("cases/b");
        let mut running = Running::start(&mut scratch.command(command));
        eventually(|| scratch.has("cases/a/0.out"));
        running.signal(Signal::TERM);
        assert_eq!(running.fatal_signal(), Some(Signal::TERM));
        assert!(!scratch.names().iter().any(|name| name.ends_with(".tmp")));
        assert!(!running.stderr().contains("error"));
    }
}

#[test]
fn no_kill_makes_our_file_look_like_a_strangers() {
    let scratch = Scratch::with(&[]);
    let mut kills = 0;
    // Two kills in a row at each moment, with nothing but the ledger to know the `.out` by.
    for round in 0..20 {
        scratch.write("cases/x.in", corridor(round + 1));
        let _ = fs::remove_file(scratch.path("snapshots/x.snap.new"));
        let mut run = scratch.command_with_fault("killed", "run");
        let status = output_of(run.env("KILL_AT", (round / 2 % 5).to_string())).status;
        kills += usize::from(status.code().is_none());
        scratch.write("cases/x.in", corridor(99));
        let _ = fs::remove_file(scratch.path("snapshots/x.snap.new"));
        scratch.run("verify", 1).says("1 new");
    }
    assert!(kills >= 12, "only {kills} runs were killed");
    scratch.run("run", 0);
    assert_eq!(scratch.names(), ["cases/x.in", "cases/x.out", "snapshots/x.snap.new"]);
}

#[test]
fn where_locks_are_refused_the_answers_are_written_with_one_warning() {
    for folder in ["cases", "data"] {
        let scratch = Scratch::with(&[]);
        for name in ["a/x.in", "b/x.in"] {
            scratch.write(format!("{folder}/{name}"), SAMPLE);
        }
        let output =
            finish(&mut scratch.command_with_fault("no-locks", &format!("run {folder}")), 0);
        assert_eq!(output.stderr.matches("warning").count(), 1);
        output.says("No locks available").says("without the lock").says("wrote 2 answers");
    }
}

#[test]
fn with_a_full_cache_the_answers_are_written_with_one_warning() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[("data/a/x.in", SAMPLE), ("data/b/x.in", SAMPLE)]);
    let script = r#"mount -t tmpfs -o size=4k none "$XDG_CACHE_HOME"
        echo > "$XDG_CACHE_HOME/other"; "$0" run data"#;
    let output = finish(&mut scratch.shell_in_namespace(script), 0);
    assert_eq!(output.stderr.matches("warning").count(), 1);
    output.says("No space left").says("without the ledger").says("wrote 2 answers");
}

#[test]
fn nothing_stays_in_a_folder_that_is_renamed_while_we_write_in_it() {
    for (top, to) in [("cases", "cases/b"), ("data", "data/b"), ("data", "outside")] {
        for input in [SAMPLE, "?"] {
            let scratch = Scratch::with(&[(&format!("{top}/a/x.in"), input)]);
            let mut run = scratch.command_with_fault("renamed-folder", &format!("run {top}"));
            finish(run.env("RENAMED", format!("{top}/a")).env("RENAMED_TO", to), 2);
            assert_eq!(scratch.names(), [format!("{to}/x.in")]);
        }
    }
}

#[test]
fn a_file_that_does_not_fit_in_the_memory_fails_alone() {
    let scratch = Scratch::with(&[("cases/z-small.in", SAMPLE), ("cases/shrunk.in", SQUARE)]);
    let make = r#"set -e; "$0" gen --kind longest --size 700x700 > cases/long.in
        "$0" gen --kind longest --size 900x900 > cases/longer.in
        row=$(head -c 9999 /dev/zero | tr '\0' X)
        (echo 9999 9999; yes "$row" | head -n 9999) > cases/wide.in
        mkdir snapshots
        (printf -- '---\nsource: tests/corpus.rs\n---\n'; yes "$row" | head -n 9999) > snapshots/shrunk.snap"#;
    finish(&mut scratch.shell(make), 0);
    let limited = |command| scratch.shell(&format!(r#"ulimit -v 140000; exec "$0" {command}"#));
    let check = |mut results: Vec<String>| {
        results.sort();
        // Whether this one fits depends on the C library.
        let count = results.len();
        results.retain(|it| !it.ends_with("/long.in"));
        assert_eq!(results.len() + 1, count);
        let failed = ["longer", "shrunk", "wide"].map(|name| format!("error cases/{name}.in"));
        assert_eq!(results, [&failed[..], &["new cases/z-small.in".to_owned()]].concat());
    };
    check(finish(&mut limited("run --format json"), 2).says("memory").results());
    scratch.remove("cases/z-small.out");
    let daemon = Running::start(&mut limited("watch --format json"));
    check(daemon.until("summary"));
    assert_eq!(scratch.read("cases/z-small.out"), SAMPLE_ANSWER);
}

#[test]
fn a_sound_snapshot_that_cannot_be_opened_gets_the_systems_own_error() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("accept", 0);
    let mut failures = 0;
    for time in 1..=5 {
        let mut verify = scratch.command_with_fault("no-handle", "verify");
        let output = output_of(verify.env("FAIL_AT", time.to_string()));
        if !output.status.success() {
            let error = String::from_utf8(output.stderr).unwrap();
            assert!(error.contains("cannot read snapshots/x.snap: Too many open files"), "{error}");
            assert!(!error.contains("delete"), "{error}");
            failures += 1;
        }
    }
    // For the comparison we open it first, and then insta does.
    assert_eq!(failures, 2);
}
