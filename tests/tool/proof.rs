//! The whole promise of `verify`: whatever harm comes to an accepted corpus, it passes only if a
//! small model, which shares no code with it, says that it may.

use crate::harness::*;
use crate::oracle::Grid;
use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, SystemTime};

const MAZES: [&str; 4] = [SQUARE, "2 2\n..\nX.\n", "2 3\n.2X\nX..\n", "2 2\n.X\nX.\n"];

/// Each input with its expected answer, if it has one. Some are named like the answer to another.
const CASES: [(&str, Option<&str>); 9] = [
    ("1.in", Some("1.ans")),
    ("2.in", Some("2.out")),
    ("way-in.in", None),
    ("way-out.in", None),
    ("a/in.txt", None),
    ("a/out.txt", None),
    ("a/input1.txt", Some("a/output1.txt")),
    ("b/01", Some("b/01.a")),
    ("b/snapshots/x.in", None),
];

type Files = BTreeMap<String, String>;

#[test]
fn verify_passes_only_if_the_model_allows_it() {
    let mut dice = Dice::new(1);
    let accepted = accepted_corpus();
    let mut passes = 0;
    for round in 0..300 {
        let scratch = Scratch::with(&[]);
        for (name, text) in &accepted {
            scratch.write(name, text);
        }
        for _ in 0..=dice.below(3) {
            harm(&scratch, &mut dice);
        }
        let output = scratch.command("verify --quiet").output().unwrap();
        assert!(matches!(output.status.code(), Some(0..=2)), "round {round}: {output:?}");
        if output.status.success() {
            let files = scratch.files();
            let warnings = with_slashes(&String::from_utf8_lossy(&output.stderr));
            assert_eq!(objection(&files, &warnings), None, "round {round}: {files:#?}");
            passes += 1;
        }
    }
    assert!((20..280).contains(&passes), "{passes} rounds passed, so the harms prove little");
}

fn accepted_corpus() -> Files {
    let scratch = Scratch::with(&[]);
    for (input, expected) in CASES {
        scratch.write(format!("cases/{input}"), SQUARE);
        if let Some(expected) = expected {
            scratch.write(format!("cases/{expected}"), OTHER_ROUTE);
        }
    }
    scratch.run("accept", 0);
    let mut files = scratch.files();
    files.retain(|name, text| !name.ends_with(".out") || text == OTHER_ROUTE);
    assert_eq!(objection(&files, ""), None);
    files
}

fn harm(scratch: &Scratch, dice: &mut Dice) {
    let names = scratch.names();
    let name = &names[dice.below(names.len())];
    let path = scratch.path(name);
    let text = scratch.read(name);
    let extension = path.extension().unwrap_or_default().to_owned();
    let folder = scratch.path(["cases/a", "cases/b", "snapshots/a"][dice.below(3)]);
    // Some of these fail, because what they name is gone.
    let _ = match dice.below(18) {
        0 => fs::remove_file(path),
        1 => fs::write(path, ""),
        2 => fs::write(path, "Some notes\n"),
        3 => fs::write(path, MAZES[dice.below(MAZES.len())]),
        4 => fs::write(path, OTHER_ROUTE),
        5 => fs::write(path, text.replacen("(1,1)", "(1,2)", 1)),
        6 => fs::write(path, &text[..dice.below(text.len() + 1)]),
        7 => fs::write(path, text.replace('\n', "\r\n")),
        8 => fs::rename(&path, path.with_added_extension("old")),
        9 => fs::rename(&path, scratch.path(path.file_name().unwrap())),
        10 => fs::rename(path, scratch.path(&names[dice.below(names.len())])),
        11 => fs::rename(&folder, folder.with_file_name([".hidden", "c"][dice.below(2)])),
        12 => {
            // `unzip` gives a file the date that it has in the archive.
            let out = path.with_extension("out");
            fs::write(&out, OTHER_ROUTE.replacen("(1,1)", "(1,2)", 1))
                .and_then(|()| fs::File::options().write(true).open(out))
                .and_then(|file| file.set_modified(SystemTime::now() - Duration::from_secs(3600)))
        }
        13 => fs::rename(&path, path.with_file_name("0").with_extension(extension)),
        14 => fs::copy(&path, path.with_added_extension(["1", "gz"][dice.below(2)])).map(drop),
        15 => fs::write(path, format!("<<<<<<< HEAD\n# A\n=======\n# B\n>>>>>>> b\n{text}")),
        16 => fs::write(path, "version https://git-lfs.github.com/spec/v1\nsize 9\n"),
        _ => fs::remove_dir_all(folder),
    };
}

/// Why `verify` must not pass on these files, with no more than these warnings.
fn objection(files: &Files, warnings: &str) -> Option<String> {
    let mut files = files.clone();
    files.retain(|name, _| !name.contains("/."));
    for text in files.values_mut() {
        *text = text.replace('\r', "").trim_end().to_owned() + "\n";
    }
    let mut claimed = Vec::new();
    for (name, text) in &files {
        let Some(below) = name.strip_prefix("cases/") else { continue };
        let stem = below.split('.').next().unwrap();
        let is_named_as_input = name.ends_with(".txt") || files.contains_key(&format!("{name}.a"));
        let is_maze = MAZES.contains(&text.as_str());
        if !(name.ends_with(".in") || (is_named_as_input && is_maze)) {
            continue;
        }
        if !is_maze {
            return Some(format!("{name} is broken"));
        }
        let grid = Grid::parse(text);
        let snapshot = format!("snapshots/{stem}.snap");
        let stored = files.get(&snapshot).and_then(|it| it.rsplit("---\n").next());
        if stored != Some(&grid.answer()) {
            return Some(format!("{name} does not match its snapshot"));
        }
        claimed.extend([snapshot, name.clone()]);
        let answers = [".ans", ".a", ".out"].map(|extension| format!("cases/{stem}{extension}"));
        for answer in answers.into_iter().chain([name.replace("input1", "output1")]) {
            let Some(given) = files.get(&answer).filter(|it| *it != "\n") else { continue };
            let is_input =
                answer == *name || (answer.ends_with(".txt") && MAZES.contains(&given.as_str()));
            // A `.out` may be no answer at all, but then a warning says so.
            let is_other_text =
                answer.ends_with(".out") && !is_answer(given) && warnings.contains(&answer);
            if !is_input && !is_other_text && !grid.answers().contains(given) {
                return Some(format!("{answer} is wrong"));
            }
            claimed.push(answer);
        }
    }
    for (name, text) in &files {
        if !name.starts_with("cases/") || claimed.contains(name) {
            continue;
        }
        let is_expected = [".ans", ".a", "output1.txt"].iter().any(|it| name.ends_with(it));
        if is_expected && is_answer(text) {
            return Some(format!("{name} is not checked"));
        }
        let has_known_name = [".old", ".out", ".snap"].iter().any(|it| name.ends_with(it));
        let may_hold_mazes = name.ends_with(".gz") || MAZES.contains(&text.as_str());
        if may_hold_mazes && !has_known_name && !warnings.contains(name) {
            return Some(format!("{name} is passed over in silence"));
        }
    }
    let is_ours = |text: &str| text.starts_with("---\nsource: tests/corpus.rs\n");
    files.retain(|name, text| name.contains('/') && name.ends_with(".snap") && is_ours(text));
    files.keys().find(|name| !claimed.contains(name)).map(|name| format!("{name} is not compared"))
}

fn is_answer(text: &str) -> bool {
    text.contains("It takes") || text.contains("git-lfs")
}
