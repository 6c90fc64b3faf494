//! Random saves, renames, moves, deletes and kills and switches of branch, with `run` and `accept` beside the daemon.

use crate::harness::*;
use std::collections::BTreeSet;
use std::fs;
use std::io::Write;

const FOLDERS: usize = 4;
const NAMES: usize = 5;

const BROKEN: &str = "2 2\n.";

#[test]
fn every_answer_ends_right_and_no_file_of_the_users_is_lost() {
    let ways = [(1, ""), (2, "--settle 20ms"), (3, "--poll=20ms")];
    for (seed, flags) in ways.into_iter().take(rounds(3)) {
        let scratch = Scratch::with(&[("cases/0/0.in", SAMPLE)]);
        let has_git = can_run(&["git", "--version"]);
        if has_git {
            scratch.add_branches(6);
        }
        let start = |command: &str| Running::start(&mut scratch.command(command));
        let mut dice = Dice::new(seed);
        let mut daemon = scratch.watch_subfolders(flags);
        let mut others = Vec::new();
        let mut users_texts = BTreeSet::new();
        for step in 0..600 {
            match dice.below(60) {
                0 => {
                    drop(daemon);
                    daemon = scratch.watch_subfolders(flags);
                }
                1 | 2 => others.push(start("run")),
                3 | 4 => others.push(start("accept")),
                5 => others.clear(),
                6..10 => users_texts.extend(add_users_file(&scratch, &mut dice, step)),
                10..15 => delete_a_file_of_ours(&scratch, &mut dice),
                15 if has_git => {
                    // Git gives up if `accept` stores a snapshot that git is about to create.
                    wait_for_all(&mut others, seed);
                    scratch.git(&format!("switch --quiet --force {}", BRANCHES[dice.below(2)]));
                }
                _ => change_an_input(&scratch, &mut dice),
            }
        }
        wait_for_all(&mut others, seed);
        assert_every_answer_becomes_right(&scratch);
        let files = scratch.files();
        assert!(users_texts.len() >= 5, "seed {seed}: there are too few of the user's files");
        for text in &users_texts {
            let is_kept = |(name, kept): (&String, &String)| name.ends_with(".out") && kept == text;
            assert!(files.iter().any(is_kept), "seed {seed}: {text}");
        }
        // The daemon has long been quiet by now, so these deletions are all that it has to go on.
        for _ in 0..10 {
            delete_a_file_of_ours(&scratch, &mut dice);
        }
        eventually(|| is_as_a_fresh_run_leaves_it(&scratch));
    }
}

fn wait_for_all(commands: &mut Vec<Running>, seed: u64) {
    for mut command in commands.drain(..) {
        assert!(matches!(command.exit_code(), Some(0..=2)), "seed {seed}");
    }
}

fn random_input(scratch: &Scratch, dice: &mut Dice) -> std::path::PathBuf {
    scratch.path(format!("cases/{}/{}.in", dice.below(FOLDERS), dice.below(NAMES)))
}

fn change_an_input(scratch: &Scratch, dice: &mut Dice) {
    let input = random_input(scratch, dice);
    let other = random_input(scratch, dice);
    let folder = input.parent().unwrap();
    // Many of these fail, because what they name is not there.
    let _ = match dice.below(20) {
        0 | 1 => fs::rename(folder, scratch.path(format!("cases/{}", dice.below(2 * FOLDERS)))),
        2..5 => fs::remove_file(input),
        5..8 => fs::rename(input, other),
        8 => fs::write(input, BROKEN),
        _ => fs::create_dir_all(folder).and_then(|()| fs::write(&input, corridor(dice.below(300)))),
    };
}

fn delete_a_file_of_ours(scratch: &Scratch, dice: &mut Dice) {
    let mut ours = scratch.files();
    ours.retain(|name, text| {
        let is_our_out = name.ends_with(".out") && text.ends_with("FINISH\n");
        is_our_out || name.ends_with(".error") || name.ends_with(".snap.new")
    });
    if let Some(name) = ours.keys().nth(dice.below(ours.len() + 1)) {
        let _ = fs::remove_file(scratch.path(name));
    }
}

/// Whether `run` changes nothing in a copy of the folder.
fn is_as_a_fresh_run_leaves_it(scratch: &Scratch) -> bool {
    let files = scratch.files();
    let copy = Scratch::with(&[]);
    for (name, text) in &files {
        copy.write(name, text);
    }
    let mut expected = Vec::new();
    for (input, text) in files.iter().filter(|(name, _)| name.ends_with(".in")) {
        expected.push(format!("{input}: error {}", text == BROKEN));
    }
    // A run that fails changes nothing either, so it must have judged each input rightly.
    let code = if files.values().any(|text| text == BROKEN) { 2 } else { 1 };
    let mut judged = Vec::new();
    for result in copy.run("run --format json", code).results() {
        let (status, path) = result.split_once(' ').unwrap();
        if status != "orphan" {
            judged.push(format!("{path}: error {}", status == "error"));
        }
    }
    judged.sort();
    assert_eq!(judged, expected);
    copy.files() == files
}

/// Puts a file of the user's under a name that we also write to, and gives its text.
fn add_users_file(scratch: &Scratch, dice: &mut Dice, step: usize) -> Option<String> {
    let path = random_input(scratch, dice).with_extension("out");
    let text = format!("It takes a note of step {step}");
    let mut staged = tempfile::NamedTempFile::new_in(scratch.path("")).unwrap();
    staged.write_all(text.as_bytes()).unwrap();
    staged.persist_noclobber(path).ok().map(|_| text)
}

fn assert_every_answer_becomes_right(scratch: &Scratch) {
    let mut inputs = scratch.files();
    inputs.retain(|name, _| name.ends_with(".in"));
    assert!(inputs.len() > 5);
    for (input, text) in inputs {
        let out = input.replace(".in", ".out");
        let error = format!("{input}.error");
        let answer = match text.lines().collect::<Vec<_>>()[..] {
            ["2 2", _] => None,
            [_, row] => Some(corridor_answer(row.len() - 1)),
            _ => Some(SAMPLE_ANSWER.to_owned()),
        };
        eventually(|| match &answer {
            Some(answer) => {
                let text = scratch.read(&out);
                (text == *answer || text.contains("a note of step")) && !scratch.has(&error)
            }
            None => scratch.has(&error),
        });
    }
}
