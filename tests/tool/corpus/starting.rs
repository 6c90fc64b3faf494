//! `init`, in an empty folder and in one that is in use.

use crate::harness::*;
use std::path::Path;

#[test]
fn an_empty_folder_gets_this_repositorys_corpus() {
    let scratch = Scratch::with(&[]);
    scratch.run("verify", 2).says("ignatius init");
    scratch.run("init", 0).says("ignatius verify");
    let files = scratch.files();
    for (name, text) in files.iter().filter(|(name, _)| !name.starts_with(".git")) {
        assert!(*text == std::fs::read_to_string(Path::new(PROJECT).join(name)).unwrap(), "{name}");
    }
    scratch.run("verify", 0).says(" ok\n");
    scratch.run("init", 0).says("nothing was changed");
    assert_eq!(scratch.files(), files);
}

#[test]
fn nothing_of_the_users_is_replaced_or_made_to_fail() {
    let scratch =
        Scratch::with(&[("p/cases/sample.in", SQUARE), ("p/.gitignore", "target\r\n*.snap.new")]);
    scratch.run("init p", 0).says("cd p").says("sample.in: a case of yours has this name");
    assert_eq!(scratch.read("p/cases/sample.in"), SQUARE);
    let ignored = scratch.read("p/.gitignore");
    assert!(ignored.starts_with("target\r\n*.snap.new\n/cases/"));
    assert_eq!(ignored.matches("*.snap.new").count(), 1);
    scratch.run("run p", 0).says("1 new");
}

// This needs a Unix shell.
#[cfg(unix)]
#[test]
fn git_takes_nothing_generated_and_changes_no_line_ends() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[
        ("cases/bad.in", "?"),
        ("cases/new.in", "1 1\r\n.\r\n"),
        ("cases/new.out", "mine"),
    ]);
    scratch.run("init", 0);
    let mut expected = scratch.files();
    expected.retain(|name, _| name != "cases/new.out" && !name.starts_with(".git"));
    scratch.run("run", 2);
    let script = "git init -q && git -c core.autocrlf=true add -A && git -c core.autocrlf=true checkout-index -a --prefix=copy/";
    finish(&mut scratch.shell(script), 0);
    let mut copied = scratch.files();
    copied.retain(|name, _| name.starts_with("copy/") && !name.starts_with("copy/.git"));
    let copied = copied.into_iter().map(|(name, text)| (name.replace("copy/", ""), text));
    assert!(expected.into_iter().eq(copied));
}

#[test]
fn a_small_start_has_no_long_snapshots_and_its_runs_no_warnings() {
    let scratch = Scratch::with(&[]);
    scratch.run("init --small", 0);
    assert!(scratch.has("cases/sample.in") && !scratch.has("cases/judge"));
    scratch.run("run", 0).never_says("warning");
    scratch.run("run --verbose", 0).says("warning");
    scratch.run("run --format json", 0).says("warning");
}
