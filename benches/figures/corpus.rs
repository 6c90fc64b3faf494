//! The whole program on many files, and the daemon's latency.

use crate::measure::{IGNATIUS, cost, medians, quantile, rival};
use crate::workloads::{MIXED, corpus, mazes};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SAMPLE: &str = include_str!("../../cases/sample.in");

pub fn run() {
    const LOOP: &str = r#"ls cases/*.in | xargs -P2 -n1 sh -c '"$0" < "$1" > "${1%.in}.out"' "$0""#;
    // Kept to the end, as ext4 is slow to make files just after it has deleted many.
    let mut kept = Vec::new();
    let mut wall = |command: &[&str]| {
        kept.push(corpus((0..1000).map(|seed| mazes(MIXED, 20, 3, seed))));
        cost(kept[kept.len() - 1].path(), command).wall
    };
    let [ours, theirs] = medians(5, || {
        [wall(&[IGNATIUS, "run"]), rival().map_or(0.0, |rival| wall(&["sh", "-c", LOOP, &rival]))]
    });
    print!("1,000 new files: {ours:.3} s");
    println!(
        "{}",
        rival()
            .map_or(String::new(), |_| format!(", xargs -P2 {theirs:.2} s, {:.1}x", theirs / ours))
    );
}

pub fn verify() {
    for count in [1, 10] {
        let folder = corpus((0..200).map(|seed| mazes(MIXED, 100, count, seed)));
        cost(folder.path(), &[IGNATIUS, "accept"]);
        let wall = |jobs| cost(folder.path(), &[IGNATIUS, "verify", "--jobs", jobs]).wall * 1e3;
        let [one, two] = medians(21, || ["1", "2"].map(wall));
        println!(
            "200 files of {count} x 100x100: 1 job {one:.1} ms, 2 jobs {two:.1} ms, {:.2}x",
            one / two
        );
    }
}

pub fn latency() {
    for others in [0, 10_000] {
        let folder = corpus(std::iter::repeat_n(SAMPLE.to_owned(), others));
        let mut watch = Command::new(IGNATIUS);
        watch.args(["watch", "--format", "json"]).current_dir(&folder).stdout(Stdio::piped());
        let mut daemon = watch.spawn().unwrap();
        let mut lines = BufReader::new(daemon.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.contains("ready")).unwrap();
        let drop_in = |number| {
            std::thread::sleep(Duration::from_millis(10));
            let input = folder.path().join(format!("cases/dropped-{number}.in"));
            let mut file = File::create(&input).unwrap();
            file.write_all(SAMPLE.as_bytes()).unwrap();
            let closed = Instant::now();
            drop(file);
            // The line comes after the `.out`, so this errs on the slow side.
            lines.next().unwrap();
            let waited = closed.elapsed();
            assert!(input.with_extension("out").exists());
            waited.as_secs_f64() * 1e3
        };
        let times: Vec<_> = (0..200).map(drop_in).collect();
        daemon.kill().and_then(|()| daemon.wait()).unwrap();
        let [median, slow] = [0.5, 0.95].map(|share| quantile(times.clone(), share));
        println!("beside {others} files: median {median:.2} ms, 95th percentile {slow:.2} ms");
    }
}
