//! The whole program on many files.

use crate::measure::{IGNATIUS, cost, medians, rival};
use crate::workloads::{MIXED, corpus, mazes};
use std::path::Path;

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
