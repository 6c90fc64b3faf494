//! `check` in each protocol.

use crate::harness::*;
use std::fs::File;

fn scratch() -> Scratch {
    Scratch::with(&[
        ("in", SAMPLE),
        ("bad-in", "2 2\n."),
        ("right", &SAMPLE_ANSWER.replace('\n', "\r\n")),
        ("wrong", &SAMPLE_ANSWER.replace("takes 14", "takes 15")),
        ("malformed", "Hello"),
        ("empty", ""),
        ("feedback/.keep", ""),
    ])
}

#[test]
fn plain() {
    let scratch = scratch();
    assert_eq!(scratch.run("check in right empty", 0).text(), "accepted: 3 mazes\n");
    finish(scratch.command("check in -").stdin(File::open(scratch.path("right")).unwrap()), 0);
    scratch.run("check in wrong", 1).says("maze 2, line 16: wrong total");
    scratch.run("check in malformed", 1);
    scratch.run("check in wrong wrong", 1);
    scratch.run("check in right wrong", 0).says("warning: maze 2, line 16 of the reference answer");
    for files in [
        "bad-in malformed",
        "empty empty",
        "in missing",
        "in right missing",
        "- -",
        "in right right extra",
    ] {
        scratch.run(&format!("check {files}"), 2);
    }
}

#[test]
fn testlib() {
    let scratch = scratch();
    for (arguments, code, opening) in [
        ("in right right", 0, "ok "),
        ("in right empty", 0, "ok "),
        ("--testset tests in right right --group 1", 0, "ok "),
        ("in wrong right", 1, "wrong answer "),
        ("in malformed right", 2, "wrong output format "),
        ("in empty right", 2, "wrong output format "),
        ("in missing right", 2, "wrong output format "),
        ("bad-in malformed right", 3, "FAIL "),
        ("in right wrong", 3, "FAIL "),
        ("in right missing", 3, "FAIL "),
        ("in", 3, "FAIL "),
        ("in right right --unknown", 3, "FAIL "),
        ("in right right report extra", 3, "FAIL "),
        ("in right right report --group", 3, "FAIL "),
        ("in right right in", 3, "FAIL "),
        ("in right right missing/report", 3, "FAIL "),
    ] {
        let output = scratch.run(&format!("check --protocol testlib {arguments}"), code);
        assert!(
            output.stdout.is_empty() && output.stderr.starts_with(opening),
            "{}",
            output.text()
        );
    }
}

#[test]
fn bad_usage_under_testlib_is_the_judges_fault_wherever_the_flags_stand() {
    for arguments in ["check in --protocol=testlib", "--color never check --protocol testlib"] {
        scratch().run(arguments, 3);
    }
}

#[test]
fn testlib_writes_its_report() {
    let scratch = scratch();
    scratch.run("check --protocol testlib in right right report --testset tests", 0);
    assert_eq!(scratch.read("report"), "3 mazes");
    scratch.write("markup", "<a>&迷");
    for (output, code, outcome, text) in [
        ("right", 0, "accepted", "3 mazes"),
        ("wrong", 1, "wrong-answer", "wrong total"),
        ("markup", 2, "presentation-error", "<a>&迷"),
        ("feedback", 3, "fail", "is a folder"),
    ] {
        scratch.run(&format!("check in {output} right report -appes --protocol testlib"), code);
        let xml = scratch.read("report");
        let document = roxmltree::Document::parse(&xml).unwrap();
        assert_eq!(document.root_element().attribute("outcome"), Some(outcome));
        assert!(document.root_element().text().unwrap().contains(text), "{xml}");
    }
}

#[test]
fn hustoj_passes_the_contestants_output_last() {
    let scratch = scratch();
    for (files, code) in [
        ("in right right", 0),
        ("in right malformed", 1),
        ("in right empty", 1),
        ("in right missing", 1),
        ("in right", 2),
    ] {
        scratch.run(&format!("check --protocol hustoj {files}"), code);
    }
    scratch.run("check in right malformed", 0).says("swapped").says("--protocol hustoj");
}

#[test]
fn icpc() {
    let scratch = scratch();
    for (files, output, code, message) in [
        ("in right feedback/", "right", 42, "accepted"),
        ("in right feedback/ case_sensitive float_tolerance 1e-6", "right", 42, "accepted"),
        ("in right feedback/ -x --unknown=1 --group", "right", 42, "accepted"),
        ("in empty feedback", "wrong", 43, "wrong total"),
        ("in right feedback", "malformed", 43, "wrong wording"),
        ("in wrong feedback", "right", 42, "warning: maze 2"),
    ] {
        let stdin = File::open(scratch.path(output)).unwrap();
        finish(scratch.command(&format!("check --protocol icpc {files}")).stdin(stdin), code);
        assert!(scratch.read("feedback/judgemessage.txt").contains(message));
    }
    for files in ["bad-in right feedback", "in right missing", "in right"] {
        scratch.run(&format!("check --protocol icpc {files}"), 2);
    }
}
