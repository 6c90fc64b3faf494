//! The launcher, through `grade --exec`, on right, wrong and unruly solutions.

use crate::harness::*;
use std::fs::File;
use std::process::Command;

fn grade(scratch: &Scratch, flags: &str) -> Command {
    let limit = if flags.contains("--time-limit") { "" } else { "--time-limit 1m" };
    scratch
        .command(&format!("grade --all-tests --cases cases --format json {limit} {flags} --exec"))
}

fn grade_variant(scratch: &Scratch, flags: &str, variant: &str) -> Command {
    let mut command = grade(scratch, flags);
    command.arg(&*SOLUTION).arg(variant);
    command
}

fn sample() -> Scratch {
    Scratch::with(&[("cases/x.in", SAMPLE), ("answer", SAMPLE_ANSWER)])
}

/// The variant `holds-a-lock` has this lock for as long as it lives.
fn await_death_of_lock_holder(scratch: &Scratch) {
    let lock = File::open(scratch.path("lock")).unwrap();
    eventually(|| lock.try_lock().is_ok());
}

#[test]
fn another_tie_rule_passes_on_the_corpus() {
    let scratch = Scratch::with(&[]);
    let mut command = scratch.command("grade --all-tests --all-mazes --time-limit 1m --cases");
    finish(command.arg(format!("{PROJECT}/cases")).arg("--exec").arg(&*SOLUTION), 0).says(" MiB)");
}

#[test]
fn a_fault_keeps_its_maze_number_and_nothing_is_written() {
    let scratch = Scratch::with(&[
        ("cases/x.in", "Title\r\n1 1 . 2 2 0x 00 2 2 .. .3"),
        ("cases/y.in", "1 1 ."),
    ]);
    let output =
        finish(&mut grade_variant(&scratch, "--junit report.xml", "heap-skips-goal-fight"), 1);
    assert_eq!(output.results()[0], "wrong_answer cases/x.in");
    let lines = output.says("missing fight: the monster on the goal").json();
    assert_eq!([&lines[0]["maze"], &lines[0]["mazes"], &lines[4]["left_out"]], [3, 2, 2]);
    assert_eq!([&lines[2]["type"], &lines[2]["path"]], ["left_out", "cases/y.in"]);
    let report = scratch.read("report.xml");
    assert!(
        report.contains(r#"type="wrong_answer""#)
            && report.contains(r#"classname="ignatius.grade""#)
    );
    assert_eq!(scratch.names(), ["cases/x.in", "cases/y.in", "report.xml"]);
}

#[test]
fn nothing_judged_or_nothing_to_start_is_an_error() {
    let scratch = Scratch::with(&[("cases/x.in", "1 1 ."), ("a.out", "")]);
    finish(grade(&scratch, "").arg(&*SOLUTION), 2).says("--all-mazes");
    finish(grade(&scratch, "--all-mazes").arg(&*SOLUTION), 0);
    finish(grade(&scratch, "--all-mazes --junit report.xml").arg("a.out"), 2).says("./a.out");
    assert!(scratch.read("report.xml").contains("cannot start a.out"));
    finish(grade(&scratch, "--all-mazes --watch").arg("./a.out"), 2).says("compile it first");
    finish(grade(&scratch, "--all-mazes").arg("touch made; true"), 2).says("no shell");
}

#[test]
fn unruly_programs_get_their_verdicts() {
    let scratch = sample();
    scratch.write("cases/x.in", SAMPLE.repeat(2000));
    for (flags, variant, status, message) in [
        ("", "prints-nothing", "wrong_answer", "the text is empty"),
        ("", "floods", "output_limit", "more than any right answer"),
        ("--time-limit 50ms", "sleeps", "time_limit", "after 50ms"),
        ("--memory-limit 32M", "takes-64-mib", "memory_limit", "32 MiB"),
        ("", "exits-with-3", "crash", "| oops"),
    ] {
        let output = finish(&mut grade_variant(&scratch, flags, variant), 1).says(message);
        assert_eq!(output.results()[0], format!("{status} cases/x.in"));
    }
    finish(&mut grade_variant(&scratch, "", "takes-64-mib"), 0).says("memory_kib");
}

// These need a Unix shell.
#[cfg(unix)]
#[test]
fn unruly_scripts_get_their_verdicts() {
    let scratch = sample();
    for (flags, script, status, message) in [
        ("--time-limit 50ms", "yes >&2", "time_limit", "after 50ms"),
        ("--time-limit 50ms", "exec sleep 600 >&- 2>&-", "time_limit", "after 50ms"),
        ("", "kill -TERM $$", "crash", "SIGTERM"),
        ("", "kill -KILL 0", "crash", "SIGKILL"),
        ("", "echo FINISH; echo why >&2", "wrong_answer", "| why"),
    ] {
        let output = finish(grade(&scratch, flags).args(["sh", "-c", script]), 1).says(message);
        assert_eq!(output.results()[0], format!("{status} cases/x.in"));
    }
}

#[test]
fn a_child_that_holds_the_pipe_is_killed_and_does_not_spoil_the_verdict() {
    let scratch = sample();
    finish(&mut grade_variant(&scratch, "", "leaves-a-child"), 0);
    await_death_of_lock_holder(&scratch);
}

// Only Linux lets us find a process that has left its group.
#[cfg(target_os = "linux")]
#[test]
fn a_child_in_a_session_of_its_own_is_killed_too() {
    let scratch = sample();
    let script = r#"setsid "$0" holds-a-lock & until test -f locked; do :; done; cat answer"#;
    finish(grade(&scratch, "").args(["sh", "-c", script]).arg(&*SOLUTION), 0);
    await_death_of_lock_holder(&scratch);
}

#[test]
fn if_we_are_killed_the_solution_dies_and_the_earlier_report_stays() {
    let scratch = sample();
    scratch.run("verify --junit report.xml", 1);
    let earlier = scratch.read("report.xml");
    let mut command = grade_variant(&scratch, "--junit report.xml", "holds-a-lock");
    let grade = Running::start(command.env("TMPDIR", scratch.path("")));
    eventually(|| scratch.has("locked"));
    drop(grade);
    await_death_of_lock_holder(&scratch);
    assert_eq!(scratch.read("report.xml"), earlier);
}

// A test cannot send Ctrl-C to one process on Windows.
#[cfg(unix)]
#[test]
fn ctrl_c_kills_the_solution_and_leaves_no_scratch_files() {
    let scratch = sample();
    let mut grade =
        Running::start(grade_variant(&scratch, "", "holds-a-lock").env("TMPDIR", scratch.path("")));
    eventually(|| scratch.has("locked"));
    grade.signal(Signal::INT);
    assert_eq!(grade.fatal_signal(), Some(Signal::INT));
    await_death_of_lock_holder(&scratch);
    assert_eq!(scratch.names(), ["answer", "cases/x.in", "lock", "locked"]);
}

// This reads the state of a process from `/proc`.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_suspends_the_solution_with_us() {
    let scratch = sample();
    let script = "echo $$ > pid; until test -f go; do :; done; cat answer";
    let mut grade = Running::start(grade(&scratch, "").args(["sh", "-c", script]));
    eventually(|| scratch.read("pid").ends_with('\n'));
    grade.signal(Signal::TSTP);
    for pid in [scratch.read("pid").trim(), &grade.child.id().to_string()] {
        eventually(|| scratch.read(format!("/proc/{pid}/status")).contains("(stopped)"));
    }
    scratch.write("go", "");
    grade.signal(Signal::CONT);
    assert_eq!(grade.exit_code(), Some(0));
}

// This needs `cat`.
#[cfg(unix)]
#[test]
fn watch_follows_the_solution_and_the_cases() {
    let scratch = sample();
    let mut watch = Running::start(grade(&scratch, "--watch").args(["cat", "answer"]));
    assert_eq!(watch.until("ready"), ["accepted cases/x.in", "accepted cat answer", "summary"]);
    scratch.write("answer", "FINISH");
    watch.until("wrong_answer cases/x.in");
    scratch.write("cases/y.in", SQUARE);
    watch.until("wrong_answer cases/y.in");
    watch.signal(Signal::INT);
    assert_eq!(watch.exit_code(), Some(0));
}

// This needs a script on PATH, and `env`.
#[cfg(unix)]
#[test]
fn watch_finds_a_program_on_path_and_warns_if_there_is_no_file() {
    let scratch = sample();
    let install = |target| {
        std::os::unix::fs::symlink(target, scratch.path("new")).unwrap();
        scratch.rename("new", "solver");
    };
    install(SOLUTION.clone());
    let watch =
        Running::start(grade(&scratch, "--watch").arg("solver").env("PATH", scratch.path("")));
    assert_eq!(watch.until("ready"), ["accepted cases/x.in", "accepted solver", "summary"]);
    install(IGNATIUS.into());
    watch.next_is("crash cases/x.in");

    let watch = Running::start(grade(&scratch, "--watch").args(["env", "true"]));
    assert_eq!(watch.until("ready").last().unwrap(), "warning env");
}

// This is about how Linux starts a program.
#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_no_program_is_never_given_to_a_shell() {
    let scratch = sample();
    finish(&mut scratch.shell("echo 'touch made' > text; chmod +x text"), 0);
    finish(grade(&scratch, "").arg("./text"), 2).says("cannot start ./text");
    assert!(!scratch.has("made"));
}
