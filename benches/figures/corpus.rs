//! The whole program on many files.

use crate::measure::{IGNATIUS, cost, medians};
use crate::rivals::{CLASSIC, earlier_build};
use crate::workloads::{IGNORE_RULES, MIXED, corpus, mazes};
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::TempDir;

/// Each shell answers 50 files, so that little of the time goes into starting shells.
const XARGS: &str =
    r#"ls cases/*.in | xargs -P2 -n50 sh -c 'for f; do "$0" < "$f" > "${f%.in}.out"; done' "$0""#;

pub fn batch() {
    // These are kept to the end, because ext4 is slow to make files just after it has deleted many.
    let mut kept = Vec::new();
    let [alone, run, floor, accept, accept_after_run, xargs] = medians(9, || {
        let [for_alone, for_run, for_accept, for_xargs] =
            [(); 4].map(|()| corpus((0..2000).map(|seed| mazes(MIXED, 20, 3, seed))));
        let alone = wall_from_rest(for_alone.path(), &[IGNATIUS, "run", "--jobs", "1"]);
        let run = wall_from_rest(for_run.path(), &[IGNATIUS, "run", "--jobs", "2"]);
        let gather =
            "mkdir -p written/cases && ln cases/*.out written/cases && cp -rl snapshots written";
        cost(for_run.path(), &["sh", "-c", gather]);
        let floor = wall_from_rest(for_run.path(), &["cp", "-r", "written", "copy"]);
        let accept = wall_from_rest(for_accept.path(), &[IGNATIUS, "accept"]);
        let accept_after_run = wall_from_rest(for_run.path(), &[IGNATIUS, "accept"]);
        let xargs = wall_from_rest(for_xargs.path(), &["sh", "-c", XARGS, &CLASSIC]);
        kept.extend([for_alone, for_run, for_accept, for_xargs]);
        [alone, run, floor, accept, accept_after_run, xargs]
    });
    println!(
        "run on 2,000 new files: {run:.3} s; cp -r of what it wrote {floor:.3} s, {:.2}x",
        run / floor
    );
    println!("run with one job: {alone:.3} s, {:.2}x two jobs", alone / run);
    println!("accept on the same: {accept:.3} s, {:.2}x run", accept / run);
    println!("accept after run: {accept_after_run:.3} s, {:.2}x run", accept_after_run / run);
    println!("xargs -P2 -n50 over the classic solution: {xargs:.2} s, {:.1}x run", xargs / run);
}

/// `run`, `accept` and `verify` against the build that `EARLIER` names.
pub fn beside_earlier() {
    let Some(earlier) = earlier_build() else { return println!("skipped: EARLIER is not set") };
    let mut kept = Vec::new();
    for top in ["cases", "data"] {
        for [folders, files] in [[1, 2000], [1, 10_000], [1000, 3]] {
            let mut we_go_first = false;
            let [run, again, accept, verify] = medians(11, || {
                let [ours, theirs] = [(); 2].map(|()| folders_of_inputs(top, folders, files));
                we_go_first = !we_go_first;
                let ratio = |command| {
                    let our_time = || wall_from_rest(ours.path(), &[IGNATIUS, command, top]);
                    let their_time = || wall_from_rest(theirs.path(), &[&earlier, command, top]);
                    if we_go_first {
                        return our_time() / their_time();
                    }
                    let first = their_time();
                    our_time() / first
                };
                // The speed of the machine drifts, so both take each step before the next begins.
                // A step that writes nothing is short, and can be repeated.
                let run = ratio("run");
                let [again] = medians(5, || [ratio("run")]);
                let accept = ratio("accept");
                let [verify] = medians(5, || [ratio("verify")]);
                kept.extend([ours, theirs]);
                [run, again, accept, verify]
            });
            println!(
                "{folders} x {files} files in {top}, our time over theirs: run {run:.2}x, \
                 run at rest {again:.2}x, accept {accept:.2}x, verify {verify:.2}x"
            );
        }
    }
}

fn folders_of_inputs(top: &str, folders: u64, files: u64) -> TempDir {
    let scratch = corpus([]);
    for number in 0..folders * files {
        let folder = scratch.path().join(format!("{top}/{}", number / files));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{number}.in")), mazes(MIXED, 20, 3, number)).unwrap();
    }
    scratch
}

pub fn ignore_file() {
    let mut kept = Vec::new();
    let [without, with] = medians(11, || {
        let folders = [(); 2].map(|()| corpus((0..2000).map(|seed| mazes(MIXED, 20, 3, seed))));
        fs::write(folders[1].path().join(".ignatiusignore"), IGNORE_RULES).unwrap();
        let times = folders.each_ref().map(|it| wall_from_rest(it.path(), &[IGNATIUS, "run"]));
        kept.push(folders);
        times
    });
    println!("run on 2,000 new files with an ignore file: {:.2}x", with / without);
}

/// First lets the disk finish, so that no command pays for the writes of the one before.
fn wall_from_rest(folder: &Path, command: &[&str]) -> f64 {
    cost(folder, &["sync"]);
    cost(folder, command).wall
}

/// Times a command that may find fault with the corpus, and so exit with 1.
fn wall_of_check(folder: &Path, command: &str) -> f64 {
    cost(folder, &["sh", "-c", r#""$0" "$1"; [ $? -le 1 ]"#, IGNATIUS, command]).wall
}

/// `accept` while another program keeps writing a gigabyte.
pub fn busy_disk() {
    let files = || corpus((0..2000).map(|seed| mazes(MIXED, 20, 3, seed)));
    let [for_quiet, for_busy, for_earlier] = [files(), files(), files()];
    let quiet = wall_from_rest(for_quiet.path(), &[IGNATIUS, "accept"]);
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let mut large = File::create(for_quiet.path().join("large")).unwrap();
        let megabyte = vec![b'x'; 1 << 20];
        let mut fill = move || {
            large.rewind().unwrap();
            (0..1000).for_each(|_| large.write_all(&megabyte).unwrap());
        };
        fill();
        let is_done = &is_done;
        scope.spawn(move || {
            while !is_done.load(Ordering::Relaxed) {
                fill()
            }
        });
        let busy = cost(for_busy.path(), &[IGNATIUS, "accept"]).wall;
        println!(
            "accept on 2,000 files: {quiet:.2} s; beside a writer {busy:.2} s, {:.1}x",
            busy / quiet
        );
        if let Some(earlier) = earlier_build() {
            let wall = cost(for_earlier.path(), &[&earlier, "accept"]).wall;
            println!("the earlier build beside the writer: {wall:.1} s, {:.0}x", wall / quiet);
        }
        is_done.store(true, Ordering::Relaxed);
    });
}

/// With an input in each folder, twice the depth gives four times the length of all paths.
pub fn depth() {
    let folders = [500, 1000].map(|depth| {
        let folder = corpus([]);
        let mut path = folder.path().join("cases");
        for _ in 0..depth {
            path.push("a");
            fs::create_dir(&path).unwrap();
            fs::write(path.join("x.in"), mazes(MIXED, 2, 1, 1)).unwrap();
        }
        // This leaves a pending snapshot at each level, which `verify` has to look for.
        cost(folder.path(), &[IGNATIUS, "run"]);
        folder
    });
    let [shallow, deep] =
        medians(5, || folders.each_ref().map(|it| wall_of_check(it.path(), "verify")));
    println!(
        "verify, 500 and 1,000 folders deep: {shallow:.2} s, {deep:.2} s, {:.1}x",
        deep / shallow
    );
}

pub fn verify() {
    if let Some(earlier) = earlier_build() {
        let folder = corpus((0..2000).map(|seed| mazes(MIXED, 20, 3, seed)));
        cost(folder.path(), &[IGNATIUS, "accept"]);
        let wall = |program| cost(folder.path(), &[program, "verify"]).wall;
        let [ours, theirs] = medians(21, || [IGNATIUS, &earlier].map(wall));
        println!("2,000 small files: {ours:.3} s, {:.2}x the earlier build", ours / theirs);
    }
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

pub fn coverage() {
    let builtin = corpus([]);
    cost(builtin.path(), &[IGNATIUS, "init"]);
    // These lack most edge cases, so few predicates can be skipped.
    let [many, more] = [10_000, 100_000].map(|files| {
        let folder = corpus((0..files).map(|seed| mazes("1", 10, 3, seed)));
        cost(folder.path(), &[IGNATIUS, "accept"]);
        folder
    });
    for (name, folder) in
        [("the built-in corpus", builtin), ("10,000 files", many), ("100,000 files", more)]
    {
        let [ours, floor] =
            medians(7, || ["coverage", "verify"].map(|it| wall_of_check(folder.path(), it)));
        println!("coverage of {name}: {ours:.3} s, {:.2}x verify", ours / floor);
    }
}
