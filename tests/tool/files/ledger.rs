//! The ledger and the lock.

use crate::harness::*;

const LEDGER: &str = "cases/.ignatius/ledger";

/// Changes an input as `git switch` does, so that only the ledger knows the `.out`.
fn switch_to(scratch: &Scratch, name: &str, seconds: usize) {
    scratch.write(format!("cases/{name}.in"), corridor(seconds));
    scratch.write(format!("snapshots/{name}.snap"), snapshot_of(&corridor_answer(seconds)));
}

#[test]
fn an_out_that_was_found_to_be_ours_is_remembered_once() {
    let scratch = Scratch::with(&[("cases/x.out", &corridor_answer(1))]);
    switch_to(&scratch, "x", 1);
    scratch.run("verify", 0);
    assert!(!scratch.has("cases/.ignatius"));
    scratch.run("run", 0);
    let ledger = scratch.read(LEDGER);
    scratch.run("run", 0);
    assert_eq!(scratch.read(LEDGER), ledger);
    switch_to(&scratch, "x", 2);
    scratch.run("run", 0);
}

#[test]
fn a_damaged_ledger_loses_no_file_and_works_again() {
    let scratch = Scratch::with(&[]);
    switch_to(&scratch, "x", 1);
    scratch.run("run", 0);
    let whole = scratch.read(LEDGER).into_bytes();
    let cut_off = whole[..whole.len() - 5].to_vec();
    for damaged in [Vec::new(), cut_off, vec![0; 9999], b"\xff\t\xfe\n\t\n".to_vec()] {
        scratch.write(LEDGER, damaged);
        switch_to(&scratch, "x", 2);
        scratch.run("run", 1).says("disputed");
        assert_eq!(scratch.read("cases/x.out"), corridor_answer(1));
        scratch.remove("cases/x.out");
        scratch.run("run", 0);
        switch_to(&scratch, "x", 1);
        scratch.run("run", 0);
    }
}

#[test]
fn it_grows_neither_with_rewrites_nor_with_files_that_come_and_go() {
    let scratch = Scratch::with(&[]);
    switch_to(&scratch, "resting", 1);
    let daemon = scratch.watch("");
    for round in 1..=12 {
        let names = Vec::from_iter((0..20).map(|number| format!("cases/{round}-{number:0>50}")));
        for name in &names {
            scratch.save(&format!("{name}.in"), SQUARE);
        }
        scratch.run("run", 0);
        for name in &names {
            scratch.remove(&format!("{name}.in"));
            scratch.remove(&format!("{name}.out"));
        }
    }
    drop(daemon);
    for seconds in 1..=60 {
        switch_to(&scratch, &"x".repeat(100), seconds);
        scratch.run("run", 0);
        assert!(scratch.read(LEDGER).len() < 8500);
    }
    switch_to(&scratch, "resting", 2);
    scratch.run("run", 0);
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_in_the_hidden_folder() {
    let scratch =
        Scratch::with(&[("cases/x.in", SQUARE), ("cases/a/x.in", SQUARE), ("mine/ledger", "")]);
    let script = "mkdir cases/.ignatius; ln -s ../../mine/ledger cases/.ignatius; \
        mkfifo cases/.ignatius/.gitignore; ln -s ../../mine cases/a/.ignatius";
    finish(&mut scratch.shell(script), 0);
    scratch.run("run", 0);
    assert_eq!(scratch.read("mine/ledger"), "");
    assert!(
        !scratch.has("mine/.gitignore")
            && scratch.has("cases/x.out")
            && scratch.has("cases/a/x.out")
    );
}

#[test]
fn whoever_has_to_wait_says_so_once_and_no_answer_to_an_older_input_lands() {
    let scratch = Scratch::with(&[]);
    (1..=9).for_each(|number| scratch.write(format!("cases/{number}.in"), corridor(1)));
    let lock = scratch.lock_folder("cases");
    let mut run = Running::start(&mut scratch.command("run --jobs 4"));
    run.until_it_waits();
    assert_eq!(scratch.names().len(), 9);
    scratch.write("cases/1.in", corridor(2));
    drop(lock);
    assert_eq!(run.exit_code(), Some(0));
    assert_eq!(run.stderr().matches("Waiting").count(), 1);
    assert_eq!(scratch.read("cases/1.out"), corridor_answer(2));
    assert_eq!(scratch.names().len(), 27);
}

#[test]
fn temporary_files_are_cleared_only_while_nobody_has_the_lock() {
    let temporary = ["snapshots/.ignatius-a.tmp", "cases/.ignatius-b.tmp"];
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("run", 0);
    temporary.iter().for_each(|name| scratch.write(name, "It"));
    let lock = scratch.lock_folder("cases");
    scratch.run("run", 0);
    assert!(temporary.iter().all(|name| scratch.has(name)));
    drop(lock);
    // A process that another test is starting may hold the lock for a moment.
    eventually(|| {
        scratch.run("run", 0);
        !temporary.iter().any(|name| scratch.has(name))
    });
}

#[test]
fn no_entry_is_lost_when_many_threads_write_one_ledger() {
    let scratch = Scratch::with(&[]);
    let inputs = Vec::from_iter((0..64).map(|number| format!("cases/{number}.in")));
    for seconds in [1, 2] {
        inputs.iter().for_each(|name| scratch.write(name, corridor(seconds)));
        scratch.run("run --jobs 8", 0).says("wrote 64 answers");
        std::fs::remove_dir_all(scratch.path("snapshots")).unwrap();
    }
}

#[test]
fn a_daemon_outlives_the_loss_of_the_ledger_and_writes_it_again() {
    for folder in ["cases", "data"] {
        let [first, second] = ["x", "y"].map(|name| format!("{folder}/{name}.in"));
        let scratch = Scratch::with(&[(&first, &corridor(1)), (&second, &corridor(1))]);
        let daemon = scratch.watch(folder);
        let forget_pending = || std::fs::remove_dir_all(scratch.path("snapshots"));
        let ledgers = match folder {
            "cases" => scratch.path("cases/.ignatius"),
            _ => scratch.cache.path().join("ignatius"),
        };
        eventually(|| std::fs::remove_dir_all(&ledgers).is_ok());
        let _ = forget_pending();
        scratch.save(&first, &corridor(2));
        daemon.next_is(&format!("new {first}"));
        drop(daemon);
        let _ = forget_pending();
        scratch.write(&second, corridor(3));
        scratch.run(&format!("run {folder}"), 0);
    }
}

// Other systems have no such names.
#[cfg(target_os = "linux")]
#[test]
fn names_that_are_shown_alike_have_an_entry_each() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::with(&[]);
    let names: [&[u8]; 4] = [b"\xff\\xfe", b"\\xff\xfe", b"\xff\xfe", b"\xfe\xfe"];
    for round in 0..3 {
        for (place, name) in names.iter().enumerate() {
            let input = [b"data/", *name, b".in"].concat();
            scratch.write(std::ffi::OsStr::from_bytes(&input), corridor(10 * round + place));
        }
        scratch.run("run data", 0).says("wrote 4 answers");
    }
}
