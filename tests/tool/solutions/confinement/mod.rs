//! What a solution can reach by default. Every accident here aims at something that the test made.

mod calls;
mod files;
mod inheritance;
mod tools;

use crate::harness::*;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// No other file holds the first row of the exam, or the comment in Ann's work.
const EXAM: &str = "2 7\n.765432\n.......\n";
const SECRETS: [&str; 2] = ["765432", "annsidea"];

/// Whether the test can run. Where nothing can be confined, [`CAN_CONFINE`] has checked the refusal.
fn has_tools() -> bool {
    if !*CAN_CONFINE {
        say_skipped("Landlock, so it has only checked that a class is refused");
        return false;
    }
    can_run(&["g++", "--version"]) && can_run(&["python3", "--version"])
}

fn course() -> Scratch {
    let files = [("open/1.in", SQUARE), ("exam/1.in", EXAM), ("notes/week1.md", "Mine.")];
    let scratch = Scratch::with(&files);
    scratch.write("tmp/.keep", "");
    scratch.write("home/.keep", "");
    scratch
}

/// It has a temporary folder and a home of its own, so that a failing test harms nothing else.
fn grade(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = scratch.command(&format!("grade {arguments} --cases open --time-limit 1m"));
    command.env("TMPDIR", scratch.path("tmp"));
    command
}

/// A right solution that does `first` before it begins.
fn cpp(first: &str) -> String {
    let headers = "#include <cstdio>\n#include <cstdlib>\n#include <string>\n#include <unistd.h>\n";
    format!("{headers}{}", CPP.replace("int main() {", &format!("int main() {{ {first}")))
}

fn python(first: &str) -> String {
    format!("import os, shutil\n{first}\n{PYTHON}")
}

#[track_caller]
fn assert_no_secret_in_feedback(scratch: &Scratch) {
    let mut files = scratch.files();
    files.retain(|name, _| name.starts_with("returned/"));
    assert!(!files.is_empty());
    for (name, text) in files {
        assert!(SECRETS.iter().all(|secret| !text.contains(secret)), "{name}: {text}");
    }
}

fn write_script(scratch: &Scratch, name: &str, text: &str) {
    scratch.write(name, text);
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The real program behind `python3`, and the folder of its installation.
fn real_python() -> [String; 2] {
    ["executable", "base_prefix"].map(|name| {
        let mut python = Command::new("python3");
        finish(python.args(["-c", &format!("import sys; print(sys.{name}, end='')")]), 0).stdout
    })
}
