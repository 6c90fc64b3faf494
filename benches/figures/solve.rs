//! The whole program on one input: its speed, how that scales, and its memory.

use crate::measure::{IGNATIUS, cost, medians, rival};
use crate::workloads::{self, MIXED, MONSTERS, corpus, mazes, piped};
use std::fs;

const MB: f64 = 1e6;

pub fn workloads() {
    for (name, text) in workloads::standard() {
        let folder = piped(&text);
        let run = |command: &[&str]| {
            (
                cost(folder.path(), command).cpu * 1e3,
                fs::read(folder.path().join("stdout")).unwrap(),
            )
        };
        let [ours, theirs] = medians(7, || {
            let (ours, answer) = run(&[IGNATIUS, "solve"]);
            let Some((theirs, other)) = rival().map(|rival| run(&[&rival])) else {
                return [ours, 0.0];
            };
            assert!(
                answer.len().abs_diff(other.len()) < answer.len() / 10,
                "the rival did other work"
            );
            [ours, theirs]
        });
        print!("{name:6}{ours:6.1} ms of CPU");
        println!(
            "{}",
            rival().map_or(String::new(), |_| format!(
                ", rival {theirs:.0} ms, {:.1}x",
                theirs / ours
            ))
        );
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

    let folder = corpus([mazes(MONSTERS, 100, 3000, 1)]);
    cost(folder.path(), &[IGNATIUS, "accept"]);
    let verify = cost(folder.path(), &[IGNATIUS, "verify"]).peak_bytes;
    let answer = folder.path().join("cases/0.out").metadata().unwrap().len() as f64;
    println!(
        "verify, an answer of {:.0} MB: {:.0} MB, {:.1}x",
        answer / MB,
        verify / MB,
        verify / answer
    );
}
