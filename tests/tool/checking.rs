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
    for files in ["bad-in malformed", "empty empty", "in missing", "in right missing", "- -"] {
        scratch.run(&format!("check {files}"), 2);
    }
}

#[test]
fn testlib() {
    let scratch = scratch();
    for (files, code) in [
        ("in right right", 0),
        ("in right empty", 0),
        ("in wrong right", 1),
        ("in malformed right", 2),
        ("in empty right", 2),
        ("in missing right", 2),
        ("bad-in malformed right", 3),
        ("in right wrong", 3),
        ("in right missing", 3),
    ] {
        let output = scratch.run(&format!("check --protocol testlib {files}"), code);
        assert!(output.stdout.is_empty() && !output.stderr.is_empty());
    }
}

#[test]
fn icpc() {
    let scratch = scratch();
    for (files, output, code, message) in [
        ("in right feedback/", "right", 42, "accepted"),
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
