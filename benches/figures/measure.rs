//! Measuring time and memory.

use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const IGNATIUS: &str = env!("CARGO_BIN_EXE_ignatius");
pub const PROBE: &str = "--probe";

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

/// The median of each figure over some rounds.
pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|at| quantile(rounds.iter().map(|round| round[at]).collect(), 0.5))
}

pub fn quantile(mut figures: Vec<f64>, share: f64) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(share * figures.len() as f64) as usize]
}

/// The times are in seconds.
#[derive(Serialize, Deserialize)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub peak_bytes: f64,
}

/// Runs `command` in `folder`, from the file `stdin` there if it exists, into the file `stdout`.
pub fn cost(folder: &Path, command: &[&str]) -> Cost {
    // A child starts with its parent's peak memory, so a fresh, small process is the parent.
    let mut probe = Command::new(std::env::current_exe().unwrap());
    probe.env("XDG_CACHE_HOME", folder.join(".cache"));
    let output = probe.arg(PROBE).args(command).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn probe(command: &[String]) {
    let mut child = Command::new(&command[0]);
    // Emptying a large file would make the disk busy just as the command starts.
    let _ = std::fs::remove_file("stdout");
    child.args(&command[1..]).stdout(File::create("stdout").unwrap());
    child.stdin(File::open("stdin").map_or(Stdio::null(), Stdio::from));
    let wall = seconds(|| assert!(child.status().unwrap().success()));
    println!("{}", serde_json::to_string(&Cost { wall, ..cost_of_children() }).unwrap());
}

#[cfg(unix)]
fn cost_of_children() -> Cost {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Cost { wall: 0.0, cpu, peak_bytes: (usage.max_rss() * unit) as f64 }
}

#[cfg(not(unix))]
fn cost_of_children() -> Cost {
    panic!("the benchmark needs Unix");
}
