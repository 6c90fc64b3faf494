//! `judge`, on right, wrong and unruly solutions.

use crate::harness::*;
use std::process::Command;

fn judge(scratch: &Scratch, flags: &str) -> Command {
    let limit = if flags.contains("--time-limit") { "" } else { "--time-limit 1m" };
    scratch.command(&format!("judge --format json {limit} {flags} --"))
}

fn sample() -> Scratch {
    Scratch::with(&[("cases/x.in", SAMPLE), ("answer", SAMPLE_ANSWER)])
}

/// A shell line that leaves a child behind, which holds the pipes and a fifo.
const LEAVES_A_CHILD: &str = "exec 3>alive; sleep 600 & echo >&3";

/// Runs `meanwhile` once such a child exists, and returns only when it is dead.
fn outlive_child(scratch: &Scratch, command: &mut Command, meanwhile: impl FnOnce(Running)) {
    finish(Command::new("mkfifo").arg(scratch.path("alive")), 0);
    let running = Running::start(command);
    let mut alive = std::fs::File::open(scratch.path("alive")).unwrap();
    std::io::Read::read_exact(&mut alive, &mut [0]).unwrap();
    meanwhile(running);
    let reader = std::thread::spawn(move || std::io::read_to_string(alive));
    eventually(|| reader.is_finished());
}

#[test]
fn another_tie_rule_passes_on_the_corpus() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/cases");
    let mut command = Scratch::with(&[]).command("judge --all --time-limit 1m");
    finish(command.current_dir(corpus).args([".", "--"]).arg(&*SOLUTION), 0).says("accepted");
}

#[test]
fn a_fault_keeps_its_maze_number_and_nothing_is_written() {
    let scratch = Scratch::with(&[
        ("cases/x.in", "Title\r\n1 1 . 2 2 0x 00 2 2 .. .3"),
        ("cases/y.in", "1 1 ."),
    ]);
    let output =
        finish(judge(&scratch, "--junit report.xml").arg(&*SOLUTION).arg("skips-goal-fight"), 1);
    assert_eq!(output.results(), ["wrong_answer cases/x.in", "skipped cases/y.in"]);
    let lines = output.says("missing fight: the monster on the goal").json();
    assert_eq!([&lines[0]["maze"], &lines[0]["mazes"], &lines[2]["left_out"]], [3, 2, 2]);
    assert!(scratch.read("report.xml").contains(r#"type="wrong_answer""#));
    assert_eq!(scratch.names(), ["cases/x.in", "cases/y.in", "report.xml"]);
}

#[test]
fn nothing_judged_or_nothing_to_start_is_an_error() {
    let scratch = Scratch::with(&[("cases/x.in", "1 1 ."), ("a.out", "")]);
    finish(judge(&scratch, "").arg(&*SOLUTION), 2).says("--all");
    finish(judge(&scratch, "--all").arg(&*SOLUTION), 0);
    finish(judge(&scratch, "--all --junit report.xml").arg("a.out"), 2).says("./a.out");
    assert!(scratch.read("report.xml").contains("cannot start a.out"));
    finish(judge(&scratch, "--all --watch").arg("./a.out"), 2).says("compile it first");
    finish(judge(&scratch, "--all").arg("touch made; true"), 2).says("no shell");
}

#[test]
fn unruly_programs_get_their_verdicts() {
    let scratch = sample();
    scratch.write("cases/x.in", SAMPLE.repeat(2000));
    for (flags, script, status, message) in [
        ("", "true", "wrong_answer", "the text is empty"),
        ("", "yes", "output_limit", "more than any right answer"),
        ("--time-limit 50ms", "sleep 600", "time_limit", "after 50ms"),
        ("--time-limit 50ms", "yes >&2", "time_limit", "after 50ms"),
        ("--time-limit 50ms", "exec sleep 600 >&- 2>&-", "time_limit", "after 50ms"),
        ("", "echo oops >&2; exit 3", "crash", "| oops"),
        ("", "kill -TERM $$", "crash", "SIGTERM"),
    ] {
        let output = finish(judge(&scratch, flags).args(["sh", "-c", script]), 1).says(message);
        assert_eq!(output.results(), [format!("{status} cases/x.in")]);
    }
}

#[test]
fn a_child_that_holds_the_pipe_is_killed_and_does_not_spoil_the_verdict() {
    let (scratch, script) = (sample(), format!("{LEAVES_A_CHILD}; cat answer"));
    outlive_child(&scratch, judge(&scratch, "").args(["sh", "-c", &script]), |mut judge| {
        assert_eq!(judge.exit_code(), Some(0));
    });
}

#[test]
fn ctrl_c_kills_the_whole_group() {
    let (scratch, script) = (sample(), format!("{LEAVES_A_CHILD}; wait"));
    outlive_child(&scratch, judge(&scratch, "").args(["sh", "-c", &script]), |mut judge| {
        judge.signal(Signal::INT);
        assert_eq!(judge.exit_code(), Some(130));
    });
}

#[test]
fn watch_follows_the_solution_and_the_cases() {
    let scratch = sample();
    let mut watch = Running::start(judge(&scratch, "--watch").args(["cat", "answer"]));
    assert_eq!(watch.until("ready"), ["accepted cases/x.in", "summary"]);
    scratch.write("answer", "FINISH");
    watch.until("wrong_answer cases/x.in");
    scratch.write("cases/y.in", SAMPLE);
    watch.until("wrong_answer cases/y.in");
    watch.signal(Signal::INT);
    assert_eq!(watch.exit_code(), Some(0));
}

#[test]
fn a_killed_judge_leaves_the_earlier_report() {
    let scratch = sample();
    scratch.run("verify --junit report.xml", 1);
    let mut expected = scratch.files();
    let judge = Running::start(judge(&scratch, "--junit report.xml").args([
        "sh",
        "-c",
        "echo > started; sleep 600",
    ]));
    eventually(|| scratch.has("started"));
    judge.signal(Signal::TERM);
    drop(judge);
    expected.insert("started".to_owned(), "\n".to_owned());
    assert_eq!(scratch.files(), expected);
}
