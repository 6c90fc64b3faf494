//! The whole program on many files, and the daemon's latency.

use crate::measure::{IGNATIUS, cost, medians, quantile, rival};
use crate::workloads::{MIXED, corpus, mazes};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SAMPLE: &str = include_str!("../../cases/sample.in");

/// Each shell answers 50 files, so that little of the time goes into starting shells.
const XARGS: &str =
    r#"ls cases/*.in | xargs -P2 -n50 sh -c 'for f; do "$0" < "$f" > "${f%.in}.out"; done' "$0""#;

pub fn batch() {
    // These are kept to the end, because ext4 is slow to make files just after it has deleted many.
    let mut kept = Vec::new();
    let [run, floor, accept, accept_after_run, xargs] = medians(9, || {
        let [for_run, for_accept, for_xargs] =
            [(); 3].map(|()| corpus((0..2000).map(|seed| mazes(MIXED, 20, 3, seed))));
        let run = wall_from_rest(for_run.path(), &[IGNATIUS, "run"]);
        let gather =
            "mkdir -p written/cases && ln cases/*.out written/cases && cp -rl snapshots written";
        cost(for_run.path(), &["sh", "-c", gather]);
        let floor = wall_from_rest(for_run.path(), &["cp", "-r", "written", "copy"]);
        let accept = wall_from_rest(for_accept.path(), &[IGNATIUS, "accept"]);
        let accept_after_run = wall_from_rest(for_run.path(), &[IGNATIUS, "accept"]);
        let xargs = rival()
            .map_or(0.0, |rival| wall_from_rest(for_xargs.path(), &["sh", "-c", XARGS, &rival]));
        kept.extend([for_run, for_accept, for_xargs]);
        [run, floor, accept, accept_after_run, xargs]
    });
    println!(
        "run on 2,000 new files: {run:.3} s; cp -r of what it wrote {floor:.3} s, {:.2}x",
        run / floor
    );
    println!("accept on the same: {accept:.3} s, {:.2}x run", accept / run);
    println!("accept after run: {accept_after_run:.3} s, {:.2}x run", accept_after_run / run);
    if rival().is_some() {
        println!("xargs -P2 -n50 over the rival: {xargs:.2} s, {:.1}x run", xargs / run);
    }
}

/// First lets the disk finish, so that no command pays for the writes of the one before.
fn wall_from_rest(folder: &Path, command: &[&str]) -> f64 {
    cost(folder, &["sync"]);
    cost(folder, command).wall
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
        let mut save = |number: usize| {
            std::thread::sleep(Duration::from_millis(10));
            let input = folder.path().join(format!("cases/dropped-{number}.in"));
            // A second save has other content, so that its answer must be written.
            let text = if input.exists() { SAMPLE.replace('2', "3") } else { SAMPLE.to_owned() };
            let mut file = File::create(&input).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            let closed = Instant::now();
            drop(file);
            // The line comes after the `.out`, so this errs on the slow side.
            lines.next().unwrap();
            let waited = closed.elapsed();
            assert!(input.with_extension("out").exists());
            waited.as_secs_f64() * 1e3
        };
        for kind in ["new", "saved again"] {
            let times: Vec<_> = (0..200).map(&mut save).collect();
            let median = quantile(times.clone(), 0.5);
            let slow = quantile(times, 0.95);
            println!(
                "{kind}, beside {others} files: median {median:.2} ms, 95th percentile {slow:.2} ms"
            );
        }
        daemon.kill().and_then(|()| daemon.wait()).unwrap();
    }
}
