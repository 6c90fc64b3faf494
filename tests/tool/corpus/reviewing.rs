//! `review`, and the report that a person sees in a terminal.

use crate::harness::*;

const PROMPT: &str = "[q] quit? ";

/// One input is edited, one renamed, one deleted and one dropped, and one snapshot is tampered with.
fn five_changes() -> Scratch {
    let scratch = Scratch::with(&[("cases/tampered.in", SQUARE)]);
    for (seconds, name) in (1..).zip(["edited", "renamed", "deleted", "untouched"]) {
        scratch.write(format!("cases/{name}.in"), corridor(seconds));
    }
    scratch.run("accept", 0);
    scratch.write("cases/edited.in", corridor(7));
    scratch.rename("cases/renamed.in", "cases/moved.in");
    scratch.remove("cases/deleted.in");
    scratch.write("cases/dropped.in", SAMPLE);
    scratch.write("snapshots/tampered.snap", snapshot_for(SQUARE, OTHER_ROUTE));
    scratch
}

#[test]
fn one_review_settles_four_changes_and_leaves_the_regression() {
    let scratch = five_changes();
    let _daemon = scratch.watch("");
    let mut terminal = scratch.in_terminal("review");
    let mut screens = String::new();
    for key in ['s', 'a', 'a', 'a', 'a'] {
        screens += &terminal.until(PROMPT);
        terminal.answer(key);
    }
    screens += &terminal.until("ignatius review");
    insta::assert_snapshot!(screens);
    assert_eq!(terminal.exit_code(), Some(1));
    let results = scratch.run("verify --quiet --format json", 1).results();
    assert_eq!(results, ["changed cases/tampered.in"]);
}

#[test]
fn the_rest_can_be_accepted_at_once() {
    let scratch = five_changes();
    let mut terminal = scratch.in_terminal("review");
    terminal.until(PROMPT);
    terminal.answer('A');
    terminal.until("accepted a regression");
    assert_eq!(terminal.exit_code(), Some(0));
    scratch.run("verify", 0).says("5 files: 5 ok");
}

#[test]
fn only_what_was_shown_is_stored() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1)), ("cases/y.in", &corridor(1))]);
    scratch.run("run", 0);
    scratch.write("cases/x.in", corridor(2));
    let mut terminal = scratch.in_terminal("review");
    assert!(terminal.until(PROMPT).contains("2 s"));
    scratch.write("cases/x.in", corridor(3));
    terminal.answer('a');
    assert!(terminal.until(PROMPT).contains("3 s"));
    assert!(!scratch.has("snapshots/x.snap"));

    scratch.write("cases/y.in", corridor(4));
    terminal.answer('A');
    assert!(terminal.until(PROMPT).contains("4 s"));
    scratch.write("cases/y.ans", corridor_answer(1));
    terminal.answer('a');
    assert_eq!(terminal.exit_code(), Some(1));
    assert_eq!(scratch.read("snapshots/x.snap"), corridor_snapshot(3));
    assert!(!scratch.has("snapshots/y.snap"));
}

#[test]
fn a_first_view_fits_the_screen_and_one_letter_shows_the_rest() {
    let scratch = Scratch::with(&[]);
    let generate = |flags: &str| scratch.run(&format!("gen --kind dense {flags}"), 0).stdout;
    for flags in ["--size 100x100 --count 9", "--size 3x3 --count 10000", "--size 400x2"] {
        scratch.write("cases/changed.in", generate(flags));
        scratch.run("accept cases/changed.in", 0);
        scratch.write("cases/changed.in", generate(&format!("{flags} --seed 2")));
        scratch.write("cases/new.in", generate(flags));
        let mut terminal = scratch.in_terminal("review");
        for _ in 0..2 {
            let view = terminal.until(PROMPT);
            // The first line holds what is left of the progress bar.
            let rows =
                view.lines().skip(1).map(|line| line.chars().count().div_ceil(COLUMNS).max(1));
            assert!(rows.sum::<usize>() < ROWS, "{view}");
            terminal.answer('s');
        }
        assert_eq!(terminal.exit_code(), Some(1));
    }
    scratch.write("cases/new.in", generate("--count 30"));
    let mut terminal = scratch.in_terminal("review cases/new.in");
    assert!(terminal.until(PROMPT).contains("25 more mazes"));
    terminal.answer('m');
    assert!(terminal.until(PROMPT).contains("maze 30 (10x10)"));
}

#[test]
fn quitting_in_any_way_writes_nothing_and_leaves_the_terminal_sound() {
    let scratch = five_changes();
    let before = scratch.files();
    // Ctrl-D ends the input. After a letter, the first only hands that letter over.
    for keys in [Some("q\n"), Some("\x04"), Some("A\x04\x04"), None] {
        let mut terminal = scratch.in_terminal("review");
        terminal.until(PROMPT);
        assert!(terminal.is_sound());
        match keys {
            Some(keys) => terminal.press(keys),
            None => {
                let pid = rustix::process::Pid::from_child(&terminal.child);
                // SIGINT would not do: if the tests run as a background job, it is ignored.
                rustix::process::kill_process(pid, Signal::TERM).unwrap();
            }
        }
        assert_eq!(terminal.exit_code(), keys.map(|_| 1));
        assert!(terminal.is_sound());
    }
    assert_eq!(scratch.files(), before);
}

#[test]
fn with_no_terminal_it_shows_all_and_writes_nothing() {
    let scratch = five_changes();
    let before = scratch.files();
    let output = scratch.run("review", 1).says("old: 1 s").says("maze 3 (5x6): no route");
    output.says("renamed?").says("snapshots/deleted.snap").never_says(PROMPT);
    assert_eq!(scratch.files(), before);
    scratch.run("accept", 0);
    scratch.run("prune", 0);
    scratch.run("review", 0);
    scratch.write("cases/bad.in", "?");
    scratch.run("review", 2);
    scratch.run("review missing", 2);
}

#[test]
fn a_terminal_gets_the_news_and_not_every_ok() {
    let scratch = five_changes();
    assert!(!scratch.in_terminal("verify").until("files: ").contains("untouched"));
    assert!(scratch.in_terminal("verify --verbose").until("files: ").contains("untouched"));
    scratch.run("verify", 1).says("untouched");
}

#[test]
fn any_other_line_asks_again() {
    let scratch = five_changes();
    let before = scratch.files();
    let mut terminal = Terminal::start(scratch.command("review"), "git status\n");
    terminal.until(PROMPT);
    terminal.until(PROMPT);
    let ctrl_up = ["\x1b[1;5A", "\x1bO5A"];
    let keypad_5 = ["\x1b[E", "\x1b[Ea"];
    let others = ["", "\x1b[A", "\x1ba", "\x1b[200~A\x1b[201~", "As a paste", "aa", "a a"];
    for line in [&ctrl_up[..], &keypad_5, &others].concat() {
        terminal.answer(line);
        assert!(terminal.until(PROMPT).contains("and then Enter"), "{line:?}");
        assert_eq!(scratch.files(), before, "{line:?}");
    }
    // The terminal itself lets a slip be rubbed out.
    terminal.answer("A\x7f q ");
    assert_eq!(terminal.exit_code(), Some(1));
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_snapshot_that_takes_an_orphans_place_during_the_question_is_kept() {
    let theirs = snapshot_of(SAMPLE_ANSWER).replace("corpus.rs", "other.rs");
    for new_name in ["cases/new.in", "cases/.gone"] {
        let scratch = Scratch::with(&[("cases/old.in", SAMPLE)]);
        scratch.run("accept", 0);
        scratch.rename("cases/old.in", new_name);
        let mut terminal = scratch.in_terminal("review");
        terminal.until(PROMPT);
        scratch.save("snapshots/old.snap", &theirs);
        terminal.answer('a');
        terminal.until("left as it is");
        assert_eq!(terminal.exit_code(), Some(0));
        assert_eq!(scratch.read("snapshots/old.snap"), theirs);
    }
}
