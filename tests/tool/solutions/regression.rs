//! Keeping a person's own solver under regression with `grade`.

use crate::harness::*;
use std::process::Command;

fn project() -> Scratch {
    let scratch = Scratch::with(&[]);
    scratch.run("init --small", 0);
    scratch
}

fn exec(scratch: &Scratch, flags: &str, variant: &str) -> Command {
    let mut command = scratch.command(&format!("grade --time-limit 1m {flags} --exec"));
    command.arg(&*SOLUTION).args([variant, "--watch"]);
    command
}

/// The name of each test case of a JUnit report, with the type of its failure.
fn junit(scratch: &Scratch) -> Vec<String> {
    let text = with_slashes(&scratch.read("r.xml"));
    let document = roxmltree::Document::parse(&text).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let gist = |case: roxmltree::Node<'_, '_>| {
        assert_eq!(case.attribute("classname"), Some("ignatius.grade"));
        let kind = case.first_element_child().and_then(|it| it.attribute("type"));
        format!("{} {}", kind.unwrap_or("passed"), case.attribute("name").unwrap())
    };
    cases.map(gist).collect()
}

#[test]
fn a_failure_becomes_a_case_that_catches_it_from_then_on() {
    const BUG: &str = "heap-has-room-for-35-rows";
    for uses_exec in [false, true] {
        let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
        scratch.run("accept", 0);
        let name = scratch.add_solution(BUG);
        let grade = |flags: &str, code| match uses_exec {
            true => finish(&mut exec(&scratch, flags, BUG), code),
            false => scratch.run(&format!("grade {name} --time-limit 1m {flags}"), code),
        };
        grade("--cases cases --save", 0);
        grade("--junit r.xml --quiet", 1);
        assert!(junit(&scratch)[0].starts_with("crash ") && !scratch.has("cases/found"));

        let saved = "cases/found/crash-1.in";
        assert_eq!(grade("--save --format json", 1).json()[0]["saved"], saved);
        assert!(scratch.read(saved).starts_with("36 2\n"));
        scratch.run("review", 1).says(saved);
        scratch.run("accept", 0);
        let before = scratch.names();
        grade("--cases cases --save", 1).says(&format!("Saved as {saved}"));
        assert_eq!(scratch.names(), before);
    }
}

#[test]
fn a_failure_that_proves_nothing_is_not_saved() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let flags = "--cases x.in --save --quiet";
    finish(&mut exec(&scratch, flags, "fails-once"), 1).says("did not fail in the same way");
    finish(&mut exec(&scratch, flags, "exits-with-3"), 1).says("even on the simplest mazes");
    assert_eq!(scratch.names(), ["failed", "x.in"]);
    scratch.remove("failed");
    finish(&mut exec(&scratch, "--cases x.in", "fails-once"), 1)
        .says("did not fail in the same way")
        .never_says("smallest");
    finish(&mut exec(&scratch, flags, "heap-lacks-a-full-stop"), 1).says("Saved as cases/found/");
}

#[test]
fn it_says_what_it_leaves_out_and_why() {
    let scratch = project();
    scratch.write("cases/twin.in", format!("# a copy\n{}", SAMPLE.replace('\n', "\r\n")));
    let left_out = |flags: &str| {
        let lines = finish(&mut exec(&scratch, &format!("{flags} --format json"), ""), 0).json();
        let mut lines = Vec::from_iter(lines.into_iter().filter(|it| it["type"] == "left_out"));
        lines.sort_by_key(|line| line["path"].to_string());
        lines
    };
    let lines = left_out("--cases cases");
    assert_eq!([&lines[0]["path"], &lines[0]["reason"]], ["cases/goal/trap.in", "not_judge_legal"]);
    // Beside the built-in tests, the copies of those are not the user's own.
    assert_eq!(left_out("--quiet"), lines[lines.len() - 1..]);
    let repeated = left_out("--cases cases --all-mazes");
    assert_eq!(repeated.len(), 1);
    assert_eq!(
        [&repeated[0]["path"], &repeated[0]["same_as"]],
        ["cases/twin.in", "cases/sample.in"]
    );
    finish(&mut exec(&scratch, "--cases cases --quiet", ""), 0)
        .says("left out as not judge-legal (--all-mazes gives them): cases/goal/trap.in, ")
        .says("1 file left out as repeated: cases/twin.in (as cases/sample.in)");
    finish(&mut exec(&scratch, "--cases cases --verbose", ""), 0).says("cases/start/trap.in");
}

#[test]
fn junit_has_a_case_for_each_solution_or_for_each_test() {
    let scratch = Scratch::with(&[("t/1.in", SQUARE), ("t/2.in", "2 3 ... ..1"), ("t/3.in", "?")]);
    let right = scratch.add_solution("queue");
    let wrong = scratch.add_solution("heap-skips-goal-fight");
    let flags = "--cases t --time-limit 1m --junit r.xml";
    scratch.run(&format!("grade {right} {wrong} {flags}"), 2);
    assert_eq!(
        junit(&scratch),
        ["error t/3.in".to_owned(), format!("wrong_answer {wrong}"), format!("passed {right}")]
    );
    assert!(with_slashes(&scratch.read("r.xml")).contains("on t/2.in: maze 1"));
    scratch.remove("t/3.in");
    scratch.run(&format!("grade {wrong} {flags} --all-tests"), 1);
    assert_eq!(
        junit(&scratch),
        [format!("passed {wrong} on t/1.in"), format!("wrong_answer {wrong} on t/2.in")]
    );
    if can_run(&["gcc", "--version"]) {
        scratch.write("a.c", "oops");
        scratch.run(&format!("grade a.c {flags} --all-tests"), 1);
        assert_eq!(junit(&scratch), ["compile_error a.c on t/1.in", "compile_error a.c on t/2.in"]);
    }
}

#[test]
fn a_command_needs_exec() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let name = scratch.add_solution("heap");
    scratch
        .run(&format!("grade --cases x.in --time-limit 1m -- python3 {name}"), 2)
        .says("put --exec before")
        .says("1 accepted");
    let mut stress = scratch.command("stress --rounds 3 --time-limit 1m --exec");
    finish(stress.arg(&*SOLUTION).args(["heap", "--seed"]), 0).says("3 rounds");
    scratch.run("grade --help", 0).never_says("that are ok");
}
