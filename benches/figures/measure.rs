//! Clocks and scales.

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const IGNATIUS: &str = env!("CARGO_BIN_EXE_ignatius");
pub const PROBE: &str = "--probe";

/// Another solution to measure beside ours: the path of a program that reads mazes on stdin.
pub fn rival() -> Option<String> {
    let path = std::env::var_os("RIVAL")?;
    Some(std::path::absolute(path).unwrap().display().to_string())
}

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

pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub peak_bytes: f64,
}

/// Runs `command` in `folder`, from the file `stdin` there if it exists, into the file `stdout`.
pub fn cost(folder: &Path, command: &[&str]) -> Cost {
    // A child starts with its parent's peak memory, so a fresh, small process is the parent.
    let mut probe = Command::new(std::env::current_exe().unwrap());
    let output = probe.arg(PROBE).args(command).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    let [wall, cpu, peak_bytes] = serde_json::from_slice(&output.stdout).unwrap();
    Cost { wall, cpu, peak_bytes }
}

pub fn probe(command: &[String]) {
    let mut child = Command::new(&command[0]);
    child.args(&command[1..]).stdout(File::create("stdout").unwrap());
    child.stdin(File::open("stdin").map_or(Stdio::null(), Stdio::from));
    let wall = seconds(|| assert!(child.status().unwrap().success()));
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    println!("[{wall},{cpu},{}]", usage.max_rss() * unit);
}
