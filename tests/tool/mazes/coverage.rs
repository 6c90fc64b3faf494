//! `coverage`: that "covered" is a promise, the report, and `--fill`.

use super::mistakes::fails;
use crate::harness::*;
use crate::oracle::Grid;
use serde_json::Value;
use std::collections::BTreeMap;

const OUTSIDE_THE_JUDGE: [&str; 6] =
    ["one-cell", "one-row", "one-column", "trap-on-goal", "trap-on-start", "monster-on-start"];

/// These are about cost, so a solver that lacks them gives right times.
const COSTS: [&str; 3] = ["many-ties", "many-monster-ties", "busy-queue"];

/// The line of each edge case, by its name.
fn rows(output: &Output) -> BTreeMap<String, Value> {
    let lines = output.json().into_iter().filter(|line| line["type"] == "edge_case");
    lines.map(|line| (line["name"].as_str().unwrap().to_owned(), line)).collect()
}

fn with_status(output: &Output, status: &str) -> Vec<String> {
    rows(output).into_iter().filter(|(_, row)| row["status"] == status).map(|it| it.0).collect()
}

fn covers(input: &str, name: &str) -> bool {
    let output =
        Scratch::with(&[("cases/x.in", input)]).run("coverage --all-mazes --format json", 1);
    rows(&output)[name]["status"] == "covered"
}

fn builtin(name: &str) -> String {
    std::fs::read_to_string(format!("{PROJECT}/cases/{name}")).unwrap()
}

fn random_grid(dice: &mut Dice) -> Grid {
    let (rows, columns) = match dice.below(100) {
        0 => return Grid::parse(&builtin("judge/longest-route.in")),
        1..=3 => (100, 4),
        4..=6 => (4, 100),
        7..=20 => (1 + dice.below(2), 1 + dice.below(2)),
        _ => (2 + dice.below(7), 2 + dice.below(7)),
    };
    let mixes: [&[u8]; 5] = [b"......X19", b"..X", b".XX", b"...999", b"..11122X"];
    let mix = mixes[dice.below(mixes.len())];
    let mut row = || Vec::from_iter((0..columns).map(|_| mix[dice.below(mix.len())]));
    let mut grid = Grid((0..rows).map(|_| row()).collect());
    if dice.below(4) > 0 {
        grid.0[0][0] = b'.';
    }
    grid
}

fn is_judge_legal(grid: &Grid) -> bool {
    let last_row = grid.0.last().unwrap();
    grid.0.len().min(last_row.len()) > 1 && grid.0[0][0] == b'.' && last_row.last() != Some(&b'X')
}

#[test]
fn a_solver_with_the_mistake_of_a_covered_row_fails() {
    let mut times_covered = BTreeMap::new();
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let scratch = Scratch::with(&[]);
        let mut files = BTreeMap::new();
        for number in 0..3 {
            let mut grids = Vec::from_iter((0..=dice.below(8)).map(|_| random_grid(&mut dice)));
            // A small maze with no route is what shows most leftovers of the one before.
            grids.insert(dice.below(grids.len()) + 1, Grid::parse("2 2\n.X\nX.\n"));
            let name = format!("cases/{number}.in");
            scratch.write(&name, grids.iter().map(Grid::text).collect::<String>());
            files.insert(name, grids);
        }
        for (name, row) in rows(&scratch.run("coverage --all-mazes --format json", 1)) {
            let count: &mut usize = times_covered.entry(name.clone()).or_default();
            let Some(path) = row["path"].as_str().filter(|_| !COSTS.contains(&&*name)) else {
                continue;
            };
            *count += 1;
            let mut file = files[path][..row["maze"].as_u64().unwrap() as usize].to_vec();
            file.retain(|grid| is_judge_legal(grid) != OUTSIDE_THE_JUDGE.contains(&&*name));
            assert!(fails(&name, &file), "seed {seed}: {row}");
            assert!(!fails("none", &file), "seed {seed}: {row}");
        }
    }
    times_covered.retain(|name, count| *count < 3 && !COSTS.contains(&name.as_str()));
    assert!(times_covered.is_empty(), "these were hardly tried: {times_covered:?}");
}

#[test]
fn what_only_looks_like_an_edge_case_covers_nothing() {
    let open =
        |rows, columns| format!("{rows} {columns}\n{}", (".".repeat(columns) + "\n").repeat(rows));
    let monsters = open(22, 23).replace('.', "1").replacen('1', ".", 1);
    for (name, look_alike, real) in [
        ("monster-on-goal", "2 2\n.X\nX5\n", "2 2\n..\nX5\n"),
        ("trap-on-goal", "2 2\n.X\nXX\n1 1\nX\n", "2 2\n..\n.X\n"),
        ("trap-on-start", "2 2\nXX\nX.\n1 1\nX\n", "1 2\nX.\n"),
        ("one-row", "1 3\n.X.\n1 1\n.\n", "1 2\n..\n"),
        ("must-fight-9", "2 2\n.9\n..\n", "2 2\n.9\n1.\n"),
        ("no-route", "2 2\n..\n.X\n", "2 2\n.X\nX.\n"),
        ("fight-beats-detour", "2 2\n.1\nX.\n", "5 3\n...\n1X.\n...\n.XX\n..1\n"),
        ("wide", &open(2, 101), &open(2, 100)),
        ("many-ties", &open(22, 22), &open(22, 23)),
        ("many-ties", &monsters, &open(22, 23)),
        ("many-monster-ties", &open(22, 23), &monsters),
        ("monster-on-goal", "2 2\n..\nX1\n", "2 2\n..\nX2\n"),
        ("goal-walled-off", "2 2\n.X\nX.\n", "2 3\n..X\nXX.\n"),
        ("leftover-monsters", "2 2 .1 X. 2 2 .. X.", "2 2 .1 .. 2 2 .. X."),
        ("past-last-row", "3 2 .X XX X. 2 3 .X. .X.", "2 3 .X. .X."),
        ("route-after-route", "2 2\n..\n..\n1 2\n..\n", "2 2\n..\n..\n1 1\n.\n2 2\n..\n..\n"),
    ] {
        assert!(!covers(look_alike, name), "{name}");
        assert!(covers(real, name), "{name}");
    }
}

#[test]
fn our_corpus_is_complete_and_its_small_part_nearly() {
    finish(Scratch::with(&[]).command("coverage --all-mazes").current_dir(PROJECT), 0)
        .never_says("duplicate");
    let scratch = Scratch::with(&[]);
    scratch.run("init --small", 0);
    let output = scratch.run("coverage --format json", 1);
    assert_eq!(with_status(&output, "missing"), ["busy-queue", "longest-route"]);
}

#[test]
fn the_report_names_the_smallest_file_duplicates_and_bad_inputs() {
    let monster = "2 2\n..\n.5\n";
    let scratch = Scratch::with(&[
        ("data/a.in", "# A copy\r\n2 2\r\n..\r\n..\r\n2 2\r\n..\r\n.5\r\n"),
        ("data/input1.txt", &format!("{SQUARE}{monster}")),
        ("data/output1.txt", SAMPLE_ANSWER),
        ("data/notes.txt", "Hello."),
        ("data/broken.in", "1 1\n.\n2 2\n.?"),
        ("data/more.zip", "PK"),
    ]);
    let before = scratch.files();
    let output = scratch.run("coverage data --all-mazes --format json", 2).says("more.zip");
    let row = &rows(&output)["monster-on-goal"];
    assert_eq!((row["path"].as_str(), row["maze"].as_u64()), (Some("data/input1.txt"), Some(2)));
    assert_eq!(rows(&output)["one-cell"]["status"], "missing");
    let verified = scratch.run("verify data/broken.in --format json", 2);
    assert_eq!(output.json()[0], verified.json()[0]);
    output.says(r#"{"type":"duplicate","path":"data/input1.txt","same_as":"data/a.in"}"#);
    assert_eq!(scratch.files(), before);

    scratch.remove("data/broken.in");
    let output = scratch.run("coverage data", 1).says("ignatius coverage data --fill");
    assert!(output.stdout.rfind("missing  ") < output.stdout.find("covered"));
    output.says("must-go-up           could let through a solution that never goes up");
    scratch.run("coverage nowhere --fill", 2).says("does not exist");
    scratch.run("coverage data/a.in --fill", 2).says("folder");
    assert!(!scratch.has("nowhere"));
}

#[test]
fn a_filled_corpus_catches_every_planted_bug() {
    let scratch = Scratch::with(&[("cases/plain.in", SQUARE)]);
    scratch.run("coverage --fill", 0).says("ignatius review");
    assert!(!scratch.has("snapshots"));
    scratch.run("validate cases", 0);
    let filled = scratch.files();
    scratch.run("coverage --fill", 0).never_says("added");
    assert_eq!(scratch.files(), filled);
    for (variant, _) in PLANTED_BUGS {
        scratch.add_solution(&format!("subs/{variant}"));
    }
    let output = scratch.run("grade subs --cases cases --time-limit 1m --format json", 1);
    output.never_says(r#""status":"accepted""#).says(r#""error":0"#);

    let rows = rows(&scratch.run("coverage --format json", 0));
    let variants =
        ["queue-requeues-floor", "queue-requeues-monsters", "queue-has-room-for-a-million"];
    for (name, variant) in COSTS.iter().zip(variants) {
        let path = rows[*name]["path"].as_str().unwrap();
        let solution = scratch.add_solution(variant);
        scratch.run(&format!("grade {solution} --cases {path} --time-limit 1m --quiet"), 1);
    }
}

#[test]
fn filling_replaces_nothing_and_keeps_to_the_judge() {
    let own = [
        ("cases/goal/monster.in", SQUARE),
        ("cases/route/up-and-left.txt", SQUARE),
        ("cases/size/100-rows.ans", SAMPLE_ANSWER),
        ("cases/ties", "Not a folder."),
    ];
    let scratch = Scratch::with(&own);
    let output = scratch.run("coverage --fill --format json", 0);
    assert!(OUTSIDE_THE_JUDGE.iter().all(|name| !rows(&output).contains_key(*name)));
    output
        .says(r#"{"type":"added","path":"cases/goal/monster-2.in"}"#)
        .says("cases/route/up-and-left-2.in")
        .says("cases/size/100-rows-2.in")
        .says("cases/many-routes-22x23.in");
    own.iter().for_each(|(name, text)| assert_eq!(scratch.read(name), *text));
    scratch.run("validate cases", 0);
    let output = scratch.run("coverage --all-mazes --format json", 1);
    assert_eq!(with_status(&output, "missing").len(), 6);
    scratch.run("coverage --all-mazes", 1).says("ignatius coverage --all-mazes --fill");
    scratch.run("coverage --all-mazes --fill", 0);
    scratch.run("validate cases", 1);
}
