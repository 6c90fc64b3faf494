//! The manual's recipes for judge systems. Each is run as it is printed, and its checker is then
//! called as that system calls it: from another folder, with no ignatius on PATH.

use crate::harness::*;
use std::os::unix::process::CommandExt;
use std::process::Command;

const MANUAL: &str = include_str!("../../../docs/judge-systems.md");
const HOST_PATH: &str = "/usr/bin:/bin";
const NOBODY: u32 = 65_534;

/// The first script after this heading of the manual.
fn script_under(heading: &str) -> &'static str {
    let (_, section) = MANUAL.split_once(&format!("\n## {heading}")).unwrap();
    let (_, script) = section.split_once("```sh\n").unwrap();
    script.split_once("```").unwrap().0
}

/// Follows a recipe in the folder `setter`. The files `in`, `right` and `wrong` are for a checker.
fn follow(heading: &str) -> Scratch {
    let scratch = Scratch::with(&[
        ("in", SQUARE),
        ("right", OTHER_ROUTE),
        ("wrong", "God please help our poor hero.\nFINISH\n"),
    ]);
    let steps = format!(
        "set -e; umask 022; chmod 755 .; mkdir bin setter; ln -s \"$0\" bin; PATH=$PWD/bin:$PATH; cd setter\n{}{}",
        script_under("The test data"),
        script_under(heading)
    );
    finish(&mut scratch.shell(&steps), 0);
    scratch
}

fn on_host(scratch: &Scratch, script: &str) -> Command {
    let mut command = scratch.program("/bin/sh");
    command.args(["-ec", script]).env_clear().env("PATH", HOST_PATH);
    command
}

#[test]
fn domjudge() {
    if !can_run(&["zip", "-v"]) || !can_run(&["unzip", "-v"]) {
        return;
    }
    let scratch = follow("DOMjudge");
    // DOMjudge keeps the checker's files, and makes only `build` and `run` executable.
    let import = "umask 022; unzip -q setter/princess.zip -d problem; rm -r setter bin
        mv problem/output_validators/ignatius checker; mkdir -m 777 feedback
        chmod 644 checker/*; chmod 755 checker/build checker/run; chmod 777 checker";
    finish(&mut on_host(&scratch, import), 0);
    assert!(scratch.read("problem/problem.yaml").contains("limits:\n  memory: 32\n"));
    assert_eq!(scratch.read("problem/domjudge-problem.ini"), "timelimit = 1\n");
    assert!(scratch.has("problem/data/secret/zigzag.ans"));

    let is_root = rustix::process::geteuid().is_root();
    if !is_root {
        say_skipped("root, to build as a user who does not own the files");
    }
    let as_judge = |script| {
        let mut command = on_host(&scratch, script);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    };
    finish(&mut as_judge("cd checker; ./build"), 0);
    finish(&mut as_judge("checker/run in right feedback/ < right"), 42);
    finish(&mut as_judge("checker/run in right feedback/ < wrong"), 43);
    assert!(scratch.read("feedback/judgemessage.txt").contains("a route of 2 s exists"));
}

#[test]
fn hustoj() {
    let scratch = follow("HUSTOJ");
    finish(&mut on_host(&scratch, "mv setter/hustoj 1026; rm -r setter bin"), 0);
    assert!(scratch.has("1026/zigzag.in") && scratch.has("1026/zigzag.out"));
    finish(&mut on_host(&scratch, "$PWD/1026/spj in right right"), 0);
    let output = finish(&mut on_host(&scratch, "$PWD/1026/spj in right wrong"), 1);
    assert!(output.stderr.contains("a route of 2 s exists"));
    assert_eq!(output.stdout, output.stderr);
}

#[test]
fn hydro_and_other_testlib_systems() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let scratch = follow("Hydro");
    assert!(
        scratch.read("setter/hydro/config.yaml").contains("judge_extra_files:\n  - ignatius\n")
    );
    assert!(scratch.has("setter/hydro/1.in") && scratch.has("setter/hydro/1.out"));
    let sandbox = "mkdir w; cp setter/hydro/ignatius w; g++ setter/hydro/checker.cc -o w/checker";
    finish(&mut scratch.shell(&format!("{sandbox} && rm -r setter bin")), 0);
    let output = finish(&mut on_host(&scratch, "$PWD/w/checker in right right"), 0);
    assert!(output.stderr.starts_with("ok "));
    let output = finish(
        &mut on_host(&scratch, "cd w; ./checker ../in ../wrong ../right ../report -appes"),
        1,
    );
    assert!(output.stderr.starts_with("wrong answer "));
    assert!(scratch.read("report").contains(r#"<result outcome = "wrong-answer">"#));
}
