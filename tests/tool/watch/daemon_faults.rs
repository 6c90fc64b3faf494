//! The daemon's promise under bad conditions: once all is quiet, every input has its answer.

use crate::harness::*;
use std::fs;

#[test]
fn a_storm_ends_in_the_answers_of_solve() {
    let ways = [(1, "--settle 50ms"), (2, "--settle 0s"), (3, "--poll=20ms")];
    for (seed, flags) in ways.into_iter().take(rounds(3)) {
        let scratch = Scratch::with(&[]);
        let _daemon = scratch.watch_subfolders(flags);
        let mut dice = Dice::new(seed);
        let mut below = |bound| dice.below(bound);
        for _ in 0..1500 {
            let [a, b] = [(); 2].map(|()| scratch.path(format!("cases/{}/{}", below(4), below(2))));
            let [file, other] = [&a, &b].map(|folder| folder.join(format!("{}.in", below(6))));
            // Many of these fail, as what they name is not there.
            let _ = match below(40) {
                0 => fs::remove_dir_all(a),
                1 => fs::rename(a, b),
                2..6 => fs::remove_file(file),
                6..9 => fs::remove_file(file.with_extension("out")),
                9..15 => fs::rename(file, other),
                15..18 => fs::write(file, "2 2\n."),
                _ => fs::create_dir_all(a).and_then(|()| fs::write(file, corridor(below(200)))),
            };
        }
        let mut compared = 0;
        for input in scratch.names().iter().filter(|name| name.ends_with(".in")) {
            let solved = output_of(scratch.command("solve").arg(input));
            let out = input.replace(".in", ".out");
            let error = format!("{input}.error");
            eventually(|| match solved.status.success() {
                true => scratch.read(&out).as_bytes() == solved.stdout && !scratch.has(&error),
                false => scratch.has(&error),
            });
            compared += 1;
        }
        assert!(compared > 10);
    }
}

// This overflows the queue of inotify.
#[cfg(target_os = "linux")]
#[test]
fn an_overflow_of_the_event_queue_loses_nothing() {
    let scratch = Scratch::with(&[]);
    let daemon = scratch.watch("--settle 50ms");
    daemon.signal(Signal::STOP);
    let queue = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    let noise =
        ["a", "b"].map(|name| fs::File::create(scratch.path(format!("cases/.{name}"))).unwrap());
    // Alternating, as the system merges equal events.
    (0..=queue.trim().parse().unwrap()).for_each(|at: usize| noise[at % 2].set_len(1).unwrap());
    scratch.write("cases/new/x.in", SAMPLE);
    daemon.signal(Signal::CONT);
    daemon.next_is("new cases/new/x.in");
    scratch.write("cases/new/y.in", SAMPLE);
    daemon.until("new cases/new/y.in");
}

#[test]
fn a_file_that_cannot_be_written_is_tried_again() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("snapshots", "in the way")]);
    let daemon =
        Running::start(&mut scratch.command("watch --format json --snapshots snapshots/a"));
    daemon.next_is("error cases/x.in");
    assert_eq!(scratch.read("cases/x.out"), SAMPLE_ANSWER);
    scratch.remove("snapshots");
    daemon.until("new cases/x.in");
    assert_eq!(scratch.names(), ["cases/x.in", "cases/x.out", "snapshots/a/x.snap.new"]);
}

// This needs signals, and a close event for the small file.
#[cfg(target_os = "linux")]
#[test]
fn a_stuck_large_file_holds_up_no_small_one_and_a_second_signal_quits() {
    let large = corridor(1) + &" ".repeat(1 << 20);
    let scratch = Scratch::with(&[("cases/stuck/large.in", &large)]);
    let mut command = scratch.command_with_fault("stuck-folder", "watch --format json --jobs 1");
    let mut daemon = Running::start(&mut command);
    eventually(|| scratch.names().iter().any(|name| name.ends_with(".tmp")));
    scratch.write("cases/small.in", SAMPLE);
    daemon.next_is("new cases/small.in");
    daemon.signal(Signal::INT);
    daemon.signal(Signal::TERM);
    assert_eq!(daemon.exit_code(), Some(0));
    assert!(!scratch.has("cases/stuck/large.out"));
}

#[test]
fn a_locked_folder_holds_up_no_other_and_is_answered_when_it_is_free() {
    let scratch = Scratch::with(&[]);
    (1..=5).for_each(|number| scratch.write(format!("cases/locked/{number}.in"), SQUARE));
    let lock = scratch.lock_folder("cases/locked");
    let mut daemon = scratch.watch("--jobs 1");
    daemon.until_it_waits();
    scratch.save("cases/free.in", SAMPLE);
    daemon.next_is("new cases/free.in");
    assert!(!scratch.has("cases/locked/1.out"));
    scratch.save("cases/locked/1.in", &corridor(3));
    drop(lock);
    eventually(|| scratch.read("cases/locked/1.out") == corridor_answer(3));
    eventually(|| scratch.has("cases/locked/5.out"));
    assert_eq!(daemon.stderr().matches("Waiting").count(), 1);
}

#[test]
fn answers_go_on_while_nobody_reads_the_report() {
    let scratch = Scratch::with(&[("cases/first.in", SAMPLE)]);
    let mut daemon = Running::start_unread(&mut scratch.command("watch --format json"));
    eventually(|| scratch.has("cases/first.out"));
    // Long names fill the pipe sooner.
    let name = |number: usize, extension| format!("cases/{number:0>100}.{extension}");
    for number in 0..600 {
        scratch.write(name(number, "in"), SQUARE);
    }
    for number in 0..600 {
        eventually(|| scratch.has(&name(number, "out")));
    }
    daemon.stop();
    daemon.begin_reading();
    daemon.until("ready");
}

#[test]
fn a_consumer_that_keeps_deleting_holds_up_no_answer_for_ever() {
    let scratch = Scratch::with(&[("cases/job.in", &corridor(1))]);
    let _daemon = scratch.watch("");
    let mut number = 0;
    eventually(|| {
        number += 1;
        let [input, out] = ["in", "out"].map(|ending| format!("cases/{number}.{ending}"));
        scratch.write(&input, SQUARE);
        eventually(|| scratch.has(&out));
        scratch.remove(&input);
        scratch.remove(&out);
        if number == 2 {
            scratch.remove("cases/job.out");
            scratch.write("cases/job.in", corridor(2));
        }
        scratch.read("cases/job.out") == corridor_answer(2)
    });
}

#[test]
fn its_own_log_among_the_cases_is_reported_once() {
    for (log, status) in [("log.txt", "skipped"), ("log.in", "error")] {
        let scratch = Scratch::with(&[("cases/x.in", SQUARE)]);
        let path = format!("cases/{log}");
        scratch.write(&path, "A line of an earlier log.\n".repeat(20));
        let file = fs::File::options().append(true).open(scratch.path(&path)).unwrap();
        let debug = scratch.path("debug");
        let mut command = scratch.command("watch --format json --settle 10ms");
        command.env("IGNATIUS_LOG", "debug");
        let stderr = fs::File::create_new(&debug).unwrap();
        let _daemon = Running::start_into(&mut command, file.into(), stderr);
        // A file that called for another line each time would never come to rest.
        eventually(|| {
            let debug = with_slashes(&scratch.read(&debug));
            let last = debug.lines().rfind(|line| line.contains(&path)).unwrap_or_default();
            debug.matches(&format!("{path}: Solve")).count() > 1 && last.contains("Rest")
        });
        assert_eq!(scratch.read(&path).matches(&format!(r#""status":"{status}""#)).count(), 1);
    }
}

#[test]
fn folders_of_snapshots_that_we_emptied_go() {
    let scratch = Scratch::with(&[("cases/old/a/x.in", SQUARE), ("snapshots/theirs/.keep", "")]);
    scratch.run("accept", 0);
    let daemon = scratch.watch_subfolders("");
    scratch.write("cases/new/b/x.in", SAMPLE);
    daemon.until("new cases/new/b/x.in");
    for folder in ["cases/old", "cases/new"] {
        eventually(|| fs::remove_dir_all(scratch.path(folder)).is_ok());
    }
    eventually(|| !scratch.has("snapshots/new"));
    drop(daemon);
    scratch.remove("snapshots/theirs/.keep");
    scratch.run("prune", 0);
    assert!(!scratch.has("snapshots/old") && scratch.has("snapshots/theirs"));
}

#[test]
fn a_log_that_never_rests_does_not_hold_up_the_first_pass() {
    use std::io::Write;
    for name in ["cases/log.txt", "cases/log.in", "cases/server.log"] {
        let scratch = Scratch::with(&[(name, "A line of a log.\n")]);
        let inputs = rounds(300);
        (0..inputs).for_each(|number| scratch.write(format!("cases/{number}.in"), SQUARE));
        let mut log = fs::File::options().append(true).open(scratch.path(name)).unwrap();
        let (still_wanted, wanted) = std::sync::mpsc::channel::<()>();
        let pause = std::time::Duration::from_micros(50);
        let writer = std::thread::spawn(move || {
            while wanted.recv_timeout(pause) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                log.write_all(b"Another line.\n").unwrap();
            }
        });
        let daemon = Running::start(&mut scratch.command("watch --format json"));
        let told = daemon.until("ready");
        assert_eq!(told.iter().filter(|line| line.starts_with("new")).count(), inputs);
        drop(still_wanted);
        writer.join().unwrap();
    }
}

#[test]
fn an_error_file_is_the_same_however_the_folder_is_named() {
    let scratch = Scratch::with(&[
        ("my cases/cases/bad.in", "?"),
        ("my cases/cases/empty.in", ""),
        ("my cases/cases/twin.in", SQUARE),
        ("my cases/cases/twin.txt", SQUARE),
        ("my cases/cases/damaged.in", SQUARE),
        ("my cases/snapshots/damaged.snap", "---\n"),
    ]);
    let cases = scratch.path("my cases/cases");
    let start = |folder: &str, path: &std::path::Path| {
        let mut command = scratch.command("watch --format json");
        let daemon = Running::start(command.arg(path).current_dir(scratch.path(folder)));
        daemon.until("ready");
        daemon
    };
    let _first = start("my cases", "cases".as_ref());
    let files = scratch.files();
    assert_eq!(files.keys().filter(|name| name.ends_with(".error")).count(), 5);
    let written = || cases.join("bad.in.error").metadata().unwrap().modified().unwrap();
    let first_written = written();
    let _others = [start("", &cases), start("my cases/cases", ".".as_ref())];
    assert_eq!(scratch.files(), files);
    assert_eq!(written(), first_written);
}

// This causes its fault with `LD_PRELOAD`.
#[cfg(target_os = "linux")]
#[test]
fn one_slow_scan_does_not_put_off_the_next() {
    for flags in ["", "--poll"] {
        let scratch = Scratch::with(&[("target", SAMPLE), ("cases/.keep", "")]);
        std::os::unix::fs::symlink("../target", scratch.path("cases/link.in")).unwrap();
        // A folder of snapshots that appeared later would call for a scan of its own.
        scratch.run("run", 0);
        let arguments = format!("watch --format json {flags}");
        let daemon = Running::start(&mut scratch.command_with_fault("busy", &arguments));
        daemon.until("ready");
        // No event tells of these. The first may be seen by a look that was due anyway.
        for seconds in [1, 2] {
            scratch.write("target", corridor(seconds));
            eventually(|| scratch.read("cases/link.out") == corridor_answer(seconds));
        }
    }
}
