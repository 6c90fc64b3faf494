//! The whole program on one input: its speed, how that scales, and its memory.

use crate::measure::{Cost, IGNATIUS, cost, medians};
use crate::rivals::{CLASSIC, HEAP, earlier_build};
use crate::workloads::{MIXED, MONSTERS, corpus, generated, mazes, piped};
use ignatius::Kind;
use std::fs;
use std::path::Path;

const MB: f64 = 1e6;

/// Every kind of maze beside both rivals, in wall time on one core and on two.
pub fn kinds() {
    println!("100x100: the rival in ms, then ignatius on one core and on two, with the ratios");
    for &kind in Kind::ALL {
        // These have answers of a megabyte each.
        let count =
            if matches!(kind, Kind::Winding | Kind::Longest | Kind::Dodge) { 100 } else { 500 };
        let folder = piped(&generated(kind, count));
        let folder = folder.path();
        let [classic, one, two, heap, any_one] = medians(7, || {
            let one = cost(folder, &[IGNATIUS, "solve", "--jobs", "1"]);
            let two = cost(folder, &[IGNATIUS, "solve", "--jobs", "2"]);
            let classic = cost_of_classic(folder);
            let any_one = cost(folder, &[IGNATIUS, "solve", "--any-route", "--jobs", "1"]);
            let heap = cost_of_heap(folder);
            [classic, one, two, heap, any_one].map(|cost| cost.wall * 1e3)
        });
        print!("{kind:10}classic {}", comparison(classic, one, two));
        print!("   heap {}   --any-route {:4.1}x", comparison(heap, one, two), heap / any_one);
        println!("{}", beside_earlier(folder));
    }
}

/// The mazes on which we are slowest, as their route is not proved.
pub fn slowest() {
    // So many copies make the heap's own start count for little.
    let legal = piped(&include_str!("../../tests/fixtures/slowest-100.in").repeat(500));
    let largest = piped(&include_str!("../../tests/fixtures/slowest-128.in").repeat(20));
    let wall = |folder| cost(folder, &[IGNATIUS, "solve", "--jobs", "1"]).wall * 1e3;
    let [ours, heap, on_largest] = medians(7, || {
        let heap = cost_of_heap(legal.path()).wall * 1e3;
        [wall(legal.path()) / 500.0, heap / 500.0, wall(largest.path()) / 20.0]
    });
    println!("100x100: {ours:.1} ms a maze; the heap is {:.0} times as fast", ours / heap);
    println!("128x128, which the heap does not take: {on_largest:.1} ms a maze");
}

/// Our time on one core over that of the earlier build, if there is one.
fn beside_earlier(folder: &Path) -> String {
    let Some(earlier) = earlier_build() else { return String::new() };
    let wall = |program| cost(folder, &[program, "solve", "--jobs", "1"]).wall;
    // Programs that take strict turns tend to get a core each, and one core may be the slower.
    let [ratio] = medians(21, || {
        let first = wall(IGNATIUS);
        let theirs = wall(&earlier) + wall(&earlier);
        [(first + wall(IGNATIUS)) / theirs]
    });
    format!("   {ratio:.2}x the time of the earlier build")
}

fn comparison(rival: f64, one_core: f64, two_cores: f64) -> String {
    let on_one = rival / one_core;
    let on_two = rival / two_cores;
    format!("{rival:5.0}: {one_core:4.0} {on_one:4.1}x {two_cores:4.0} {on_two:4.1}x")
}

/// Runs the heap solution, and checks that it is right.
fn cost_of_heap(folder: &Path) -> Cost {
    let taken = cost(folder, &[&HEAP]);
    fs::rename(folder.join("stdout"), folder.join("heap.out")).unwrap();
    cost(folder, &[IGNATIUS, "check", "stdin", "heap.out"]);
    taken
}

/// Runs the classic solution where we have just run, and checks that it prints the same bytes.
fn cost_of_classic(folder: &Path) -> Cost {
    let ours = fs::read(folder.join("stdout")).unwrap();
    let cost = cost(folder, &[&CLASSIC]);
    assert!(fs::read(folder.join("stdout")).unwrap() == ours, "it printed other bytes");
    cost
}

/// One file of many mazes, on one core and on two.
pub fn cores() {
    let large = mazes(MIXED, 100, 1000, 1);
    let tiny = mazes(MIXED, 8, 100_000, 1);
    let small = mazes(MIXED, 20, 3, 1);
    for (name, command, text) in [
        ("1,000 of 100x100", "solve", &large),
        ("1,000 of 100x100", "run", &large),
        ("1,000 of 100x100", "verify", &large),
        ("100,000 of 8x8", "solve", &tiny),
        ("3 of 20x20", "solve", &small),
    ] {
        let is_solve = command == "solve";
        let folder = if is_solve { piped(text) } else { corpus([text.clone()]) };
        if command == "verify" {
            cost(folder.path(), &[IGNATIUS, "accept"]);
        }
        let [one_wall, two_wall, one_cpu, two_cpu] = medians(11, || {
            let [one, two] = ["1", "2"].map(|jobs| {
                if command == "run" {
                    cost(folder.path(), &["rm", "-rf", "cases/0.out", "snapshots"]);
                }
                cost(folder.path(), &[IGNATIUS, command, "--jobs", jobs])
            });
            [one.wall, two.wall, one.cpu, two.cpu].map(|seconds| seconds * 1e3)
        });
        print!(
            "{command}, {name}: 1 job {one_wall:.1} ms, 2 jobs {two_wall:.1} ms, {:.2}x",
            one_wall / two_wall
        );
        println!(", CPU {:+.0}%", 100.0 * (two_cpu / one_cpu - 1.0));
    }
}

pub fn scaling() {
    let folders = [1000, 3162].map(|side| piped(&mazes(MONSTERS, side, 1, 1)));
    let [small, large] =
        medians(9, || folders.each_ref().map(|it| cost(it.path(), &[IGNATIUS, "solve"]).wall));
    println!("solve, 1 and 10 million cells: {small:.3} s, {large:.3} s, {:.1}x", large / small);

    let mut kept = Vec::new();
    let [few_new, few, many_new, many] = medians(3, || {
        let [few, many] = [1000, 10_000].map(|files| {
            let folder = corpus((0..files).map(|seed| mazes(MIXED, 20, 3, seed)));
            let [new, _, verified] =
                ["run", "accept", "verify"].map(|it| cost(folder.path(), &[IGNATIUS, it]).wall);
            kept.push(folder);
            [new, verified]
        });
        [few[0], few[1], many[0], many[1]]
    });
    for (command, few, many) in [("run", few_new, many_new), ("verify", few, many)] {
        println!("{command}, 1,000 and 10,000 files: {few:.3} s, {many:.3} s, {:.1}x", many / few);
    }
}

pub fn memory() {
    let peak = |input: &str| cost(piped(input).path(), &[IGNATIUS, "solve"]).peak_bytes;
    let large = peak(&mazes(MONSTERS, 5000, 1, 1));
    println!("solve, 5000x5000: {:.1} MB, {:.2} bytes a cell", large / MB, large / 25e6);
    let megabyte = mazes(MIXED, 100, 100, 1);
    println!(
        "solve, 1 MB and 100 MB of mazes: {:.1} MB, {:.1} MB",
        peak(&megabyte) / MB,
        peak(&megabyte.repeat(100)) / MB
    );

    let input = mazes(MONSTERS, 100, 3000, 1);
    let folder = corpus([input.clone()]);
    let report = |what: &str, command| {
        let peak = cost(folder.path(), &[IGNATIUS, command]).peak_bytes;
        let answer = folder.path().join("cases/0.out").metadata().unwrap().len() as f64;
        println!(
            "{what}, an answer of {:.0} MB: {:.0} MB, {:.1}x",
            answer / MB,
            peak / MB,
            peak / answer
        );
    };
    report("accept when new", "accept");
    report("verify", "verify");
    fs::write(folder.path().join("cases/0.in"), input.replace('5', "6")).unwrap();
    report("accept when changed", "accept");
}
