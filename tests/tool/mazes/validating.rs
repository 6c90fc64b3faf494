//! `validate`, which takes only what HDU promises.

use crate::harness::*;
use std::fs::{self, File};

#[test]
fn the_first_departure_is_named_with_its_place() {
    let wide = format!("2 101\n{0}\n{0}\n", ".".repeat(101));
    for (text, place, cause) in [
        ("", "1:1 (maze 1)", "the end of the file"),
        ("\u{feff}2 2\n..\n..\n", "1:1 (maze 1)", "byte order mark"),
        ("02 2\n..\n..\n", "1:1 (maze 1)", "leading zero"),
        ("2  2\n..\n..\n", "1:3 (maze 1)", "a space"),
        ("2\t2\n..\n..\n", "1:2 (maze 1)", "expected one space"),
        ("2 2 \n..\n..\n", "1:4 (maze 1)", "a space"),
        ("2 2\r\n..\r\n..\r\n", "1:4 (maze 1)", "CR"),
        ("1 2\n..\n", "1:1 (maze 1)", "from 2 to 100"),
        (&wide, "1:3 (maze 1)", "from 2 to 100"),
        ("99999999999999999999999 2\n", "1:1 (maze 1)", "from 2 to 100"),
        ("2 2\n1.\n..\n", "2:1 (maze 1)", "floor on the start"),
        ("2 2\n.x\n..\n", "2:2 (maze 1)", "found `x`"),
        ("2 2\n.0\n..\n", "2:2 (maze 1)", "found `0`"),
        ("2 2\n.\n..\n", "2:2 (maze 1)", "the end of the line"),
        ("2 2\n...\n..\n", "2:3 (maze 1)", "expected LF"),
        ("2 2\n..\n.X\n", "3:2 (maze 1)", "on the goal"),
        ("2 2\n..\n..", "3:3 (maze 1)", "the end of the file"),
        ("2 2\n..\n..\n\n", "4:1 (maze 2)", "a blank line"),
        ("2 2\n..\n..\n0 0\n", "4:1 (maze 2)", "found `0`"),
        ("2 2\n..\n..\n\x1b", "4:1 (maze 2)", "x1b"),
    ] {
        Scratch::with(&[("x", text)]).run("validate x", 1).says(&format!("x:{place}")).says(cause);
    }
}

#[test]
fn each_protocol_has_its_exit_codes() {
    let scratch = Scratch::with(&[("good", SAMPLE), ("bad", "1 1\n.\n")]);
    scratch.run("validate good", 0).says("valid: 3 mazes");
    scratch.run("validate missing", 2);
    scratch.run("validate good bad", 1).says("valid: good: 3 mazes").says("invalid: bad:1:1");
    scratch.run("validate --protocol icpc good bad", 43);
    scratch.run("validate --protocol icpc good missing.in", 2);
    scratch.run("validate good --protocol icpc", 42);
    for flags in ["", "max_n 100", "--strict -n 5"] {
        for (input, code) in [("good", 42), ("bad", 43)] {
            let stdin = File::open(scratch.path(input)).unwrap();
            finish(
                scratch.command(&format!("validate --protocol icpc {flags}")).stdin(stdin),
                code,
            );
        }
    }
}

#[test]
fn every_input_of_the_judges_set_is_valid() {
    let scratch = Scratch::with(&[]);
    let files =
        fs::read_dir(format!("{PROJECT}/cases/judge")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = files.filter(|path| path.extension() == Some("in".as_ref())).collect();
    assert!(inputs.len() > 10);
    for input in inputs {
        finish(scratch.command("validate").arg(input), 0);
    }
}

#[test]
fn each_input_of_a_folder_is_told_and_nothing_else() {
    let scratch = Scratch::with(&[
        ("data/1.in", SAMPLE),
        ("data/1.ans", SAMPLE_ANSWER),
        ("data/2.in", "2 2\n..\n..\n\n"),
        ("data/more/3.in", "2 2\r\n"),
        ("data/README.txt", "Hello"),
        ("empty/.keep", ""),
    ]);
    let output = scratch.run("validate data", 1).says("data/2.in:4:1").says("data/more/3.in:1:4");
    assert_eq!(output.stdout.lines().count(), 3);
    scratch.run("validate empty data/1.in", 2).says("no inputs in empty").says("valid: data/1.in");
}
