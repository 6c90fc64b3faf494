//! The machine's faults and settings change no verdict, and a solution leaves nothing on it.

use crate::harness::*;
use rustix::process::{Pid, kill_process};
use std::fs::{self, File};
use std::process::Stdio;

fn with_script(scratch: &Scratch, name: &str, script: &str) {
    // Another test's child could inherit a file that we had open, and it could then not be run.
    finish(
        scratch
            .shell(r#"printf '#!/bin/sh\n%s\n' "$2" > "$1"; chmod +x "$1""#)
            .args([name, script]),
        0,
    );
}

fn grade(scratch: &Scratch, solution: &str) -> std::process::Command {
    scratch.command(&format!("grade {solution} --cases x.in --time-limit 1m --format json"))
}

#[test]
fn a_broken_tool_is_an_error_with_its_cause() {
    let scratch = Scratch::with(&[
        ("x.in", SAMPLE),
        ("a.cpp", CPP),
        ("a.java", JAVA),
        ("a.py", PYTHON),
        ("a.rs", ""),
    ]);
    with_script(&scratch, "broken", "echo 'no toolchain is installed' >&2; exit 1");
    with_script(&scratch, "stub", "exit 0");
    let mut tools =
        vec![["CXX", "a.cpp"], ["JAVAC", "a.java"], ["PYTHON", "a.py"], ["RUSTC", "a.rs"]];
    if can_run(&["javac", "-version"]) {
        tools.push(["JAVA", "a.java"]);
    }
    for [variable, source] in tools {
        let output = finish(grade(&scratch, source).env(variable, "./broken"), 2);
        assert_eq!(output.says("no toolchain is installed").results(), [format!("error {source}")]);
        finish(grade(&scratch, source).env(variable, "./stub"), 2).says("even a trivial program");
    }
}

#[test]
fn the_environment_changes_no_verdict() {
    if !can_run(&["javac", "-version"]) || !can_run(&["python3", "--version"]) {
        return;
    }
    let hog = "class Main { public static void main(String[] a) { System.out.println(new byte[99 << 20]); } }";
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("hog.java", hog), ("a.py", PYTHON)]);
    scratch.write("a.java", JAVA.replace("hdu.search", "作业.搜索"));
    let mut command = grade(&scratch, "a.java a.py");
    command.env_remove("LANG").env_remove("LC_ALL").env("_JAVA_OPTIONS", "-Xms256m");
    finish(
        command.env("JAVA_TOOL_OPTIONS", "-Duser.language=zh").env("PYTHONIOENCODING", "cp500"),
        0,
    );
    finish(grade(&scratch, "hog.java").env("_JAVA_OPTIONS", "-Xmx512m"), 1).says("memory_limit");
}

#[test]
fn only_a_runtimes_last_words_make_a_memory_limit() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    for (script, status) in [
        ("echo 'memory allocation of grid done' >&2", "wrong_answer"),
        ("echo 'no MemoryError, no std::bad_alloc' >&2; exit 1", "crash"),
        (r"printf 'MemoryError\nIndexError\n' >&2; exit 1", "crash"),
        ("echo 'memory allocation of 80 bytes failed' >&2; kill -ABRT $$", "memory_limit"),
        ("echo MemoryError >&2; exit 1", "memory_limit"),
    ] {
        with_script(&scratch, "sol", script);
        assert_eq!(finish(&mut grade(&scratch, "sol"), 1).results(), [format!("{status} sol")]);
    }
}

#[test]
fn the_limit_on_sleep_is_the_same_for_any_number_of_jobs() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    scratch.add_solution("subs/a/sleeps");
    for number in 0..64 {
        with_script(&scratch, &format!("subs/{number}"), "exit 1");
    }
    scratch
        .run("grade subs --cases x.in --time-limit 100ms --jobs 64 --format json", 1)
        .says("still running after 2s 200ms");
}

#[test]
fn the_size_of_a_file_is_limited() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    with_script(&scratch, "sol", "exec yes > out.txt");
    assert_eq!(finish(&mut grade(&scratch, "sol"), 1).results(), ["output_limit sol"]);
}

#[test]
fn the_scratch_folder_goes_after_kill_9_and_with_an_unreadable_folder_in_it() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("tmp/.keep", "")]);
    let is_clean = || fs::read_dir(scratch.path("tmp")).unwrap().count() == 1;
    let lock_up = "umask 477; mkdir a a/b; : > a/b/c";
    with_script(&scratch, "sol", lock_up);
    finish(
        scratch
            .command_without_root("grade sol --cases x.in --quiet")
            .env("TMPDIR", scratch.path("tmp")),
        1,
    );
    assert!(is_clean());

    with_script(&scratch, "sol", &format!("{lock_up}; : > started; exec sleep 600"));
    let running = Running::start(grade(&scratch, "sol").env("TMPDIR", scratch.path("tmp")));
    eventually(|| scratch.names().iter().any(|name| name.ends_with("/started")));
    drop(running);
    eventually(is_clean);
}

#[test]
fn a_sleeping_solution_dies_with_its_launcher() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let script = r#"echo $PPID > launcher; exec "$0" holds-a-lock"#;
    let mut command = scratch.command("grade --cases cases --time-limit 1m --exec sh -c");
    let mut grader = Running::start(command.arg(script).arg(&*SOLUTION));
    eventually(|| scratch.has("locked"));
    let launcher = Pid::from_raw(scratch.read("launcher").trim().parse().unwrap()).unwrap();
    kill_process(launcher, Signal::KILL).unwrap();
    assert_eq!(grader.exit_code(), Some(2));
    let lock = File::open(scratch.path("lock")).unwrap();
    eventually(|| lock.try_lock().is_ok());
}

#[test]
fn so_does_a_solution_that_kills_its_launcher_at_once_with_all_its_process_groups() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let script = "exec 3>lock; flock 3; set -m; sleep 100 & kill -9 $PPID; exec sleep 100";
    let mut command = scratch.command("grade --cases cases --time-limit 1m --exec bash -c");
    finish(command.arg(script), 2).says("failed: killed by signal 9");
    let lock = File::open(scratch.path("lock")).unwrap();
    eventually(|| lock.try_lock().is_ok());
}

#[test]
fn ctrl_c_prints_no_error() {
    let scratch = Scratch::with(&[]);
    for _ in 0..20 {
        let mut command = scratch.command("stress --time-limit 1m --rounds 1000000 --exec sh -c");
        let mut stress = Running::start(command.arg(r#"touch started; exec "$0""#).arg(&*SOLUTION));
        eventually(|| scratch.has("started"));
        stress.signal(Signal::INT);
        assert_eq!(stress.fatal_signal(), Some(Signal::INT));
        assert_eq!(stress.stderr(), "");
        scratch.remove("started");
    }
}

#[test]
fn stress_ends_if_it_cannot_read_the_folder_for_its_finds() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[("cases/found/.keep", "")]);
    let name = scratch.add_solution("heap-skips-goal-fight");
    finish(&mut scratch.shell("chmod 300 cases/found"), 0);
    finish(&mut scratch.command_without_root(&format!("stress {name} --time-limit 1m")), 2)
        .says("cannot read cases/found")
        .says("Input:");
    finish(&mut scratch.shell("chmod 700 cases/found"), 0);
}

#[test]
fn watch_goes_on_without_the_folder_of_its_report() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("build/.keep", "")]);
    let flags = "--cases cases --all-tests --watch --time-limit 1m --format json";
    let mut command = scratch.command(&format!("grade {flags} --junit build/r.xml --exec"));
    let watch = Running::start(command.arg(&*SOLUTION));
    watch.until("ready");
    eventually(|| scratch.has("build/r.xml"));
    fs::remove_dir_all(scratch.path("build")).unwrap();
    scratch.save("cases/y.in", SQUARE);
    eventually(|| scratch.read("build/r.xml").contains("y.in"));
}

#[test]
fn watch_waits_for_a_program_that_is_being_written_and_survives_an_upgrade() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    finish(scratch.shell(r#"cp "$0" ignatius; cp "$1" heap"#).arg(&*SOLUTION), 0);
    let mut command = scratch.program("./ignatius");
    command.args("grade heap --cases x.in --watch --time-limit 1m --format json".split(' '));
    let mut watch = Running::start(command.env("IGNATIUS_LOG", "debug"));
    watch.until("ready");
    scratch.remove("ignatius");
    // The writer keeps the file open until it has been seen, as a slow linker does.
    let script = r#"{ cat "$1"; read -r; true; } > heap"#;
    let mut linker = scratch.shell(script).arg(&*SOLUTION).stdin(Stdio::piped()).spawn().unwrap();
    eventually(|| watch.stderr().contains("heap is still being written"));
    assert!(linker.wait().unwrap().success());
    watch.next_is("accepted heap");
}

#[test]
fn a_temporary_folder_that_runs_nothing_is_named() {
    if has_namespaces() && can_run(&["gcc", "--version"]) {
        let scratch = Scratch::with(&[("x.in", SAMPLE), ("a.c", C), ("tmp/.keep", "")]);
        let script = r#"mount -t tmpfs -o noexec none tmp; TMPDIR="$PWD/tmp" "$0" grade a.c"#;
        finish(&mut scratch.shell_in_namespace(script), 2).says("mounted noexec").says("TMPDIR");
    }
}

#[test]
fn a_thread_that_waits_for_a_core_is_not_asleep() {
    if !can_run(&["g++", "--version"]) || !can_run(&["taskset", "--version"]) {
        return;
    }
    // It has work for longer than it may sleep, and gets too little of its core to pass its limit.
    let slow = "int main() { std::thread([] { using Clock = std::chrono::steady_clock; \
        for (auto end = Clock::now() + std::chrono::milliseconds(3200); Clock::now() < end;); }).join();";
    let headers = "#include <chrono>\n#include <thread>\n";
    let source = format!("{headers}{}", CPP.replace("int main() {", slow));
    let scratch = Scratch::with(&[("x.in", SQUARE), ("a.cpp", &source)]);
    finish(&mut scratch.shell("g++ -O2 -pthread a.cpp -o sol"), 0);
    let core = rustix::thread::sched_getcpu();
    let on_one_core = |command| scratch.shell(&format!("exec taskset -c {core} {command}"));
    // Linux may share a core among sessions first, so each of its rivals has one.
    let _busy =
        [(); 20].map(|()| Running::start(&mut on_one_core("setsid sh -c 'while :; do :; done'")));
    finish(&mut on_one_core(r#""$0" grade sol --cases x.in --time-limit 400ms"#), 0);
}
