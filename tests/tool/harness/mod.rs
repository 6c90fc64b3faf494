//! A scratch folder to run the program in, and ways to wait for it that need no fixed time.

mod deadline;
#[cfg(target_os = "linux")]
mod faults;
mod git;
mod running;
mod scratch;
#[cfg(unix)]
mod terminal;

pub use deadline::output_of;
#[cfg(target_os = "linux")]
pub use faults::*;
pub use git::*;
pub use running::*;
pub use scratch::*;
#[cfg(unix)]
pub use terminal::*;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const IGNATIUS: &str = env!("CARGO_BIN_EXE_ignatius");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

pub const PYTHON_NAME: &str = if cfg!(windows) { "python" } else { "python3" };

pub const SAMPLE: &str = include_str!("../../../cases/sample.in");
pub const SAMPLE_ANSWER: &str = include_str!("../../../cases/sample.ans");

/// Right solutions.
pub const C: &str = include_str!("../../fixtures/sources/right.c");
pub const CPP: &str = include_str!("../../fixtures/sources/right.cpp");
pub const JAVA: &str = include_str!("../../fixtures/sources/right.java");
pub const PYTHON: &str = include_str!("../../fixtures/sources/right.py");

/// A maze with two fastest routes.
pub const SQUARE: &str = "2 2\n..\n..\n";

/// The right answer to [`SQUARE`] that we do not give.
pub const OTHER_ROUTE: &str = "It takes 2 seconds to reach the target position, let me show you the way.\n\
    1s:(0,0)->(1,0)\n2s:(1,0)->(1,1)\nFINISH\n";

/// Only a test that fails waits this long.
const DEADLINE: Duration = Duration::from_secs(60);

/// A maze with one route, of so many seconds.
pub fn corridor(seconds: usize) -> String {
    format!("1 {}\n{}\n", seconds + 1, ".".repeat(seconds + 1))
}

pub fn corridor_answer(seconds: usize) -> String {
    let steps = (1..=seconds).map(|at| format!("{at}s:(0,{})->(0,{at})\n", at - 1));
    let total = format!("It takes {seconds} seconds to reach the target position");
    format!("{total}, let me show you the way.\n{}FINISH\n", steps.collect::<String>())
}

/// The snapshot that `accept` writes for an input in clean form.
pub fn snapshot_for(input: &str, answer: &str) -> String {
    let fingerprint = twox_hash::XxHash3_64::oneshot(input.as_bytes());
    format!("---\nsource: tests/corpus.rs\ndescription: input {fingerprint:016x}\n---\n{answer}")
}

#[cfg(unix)]
pub fn corridor_snapshot(seconds: usize) -> String {
    snapshot_for(&corridor(seconds), &corridor_answer(seconds))
}

/// A snapshot of format 1.
pub fn snapshot_of(answer: &str) -> String {
    format!("---\nsource: tests/corpus.rs\n---\n{answer}")
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < DEADLINE, "the condition never held");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Seeded random numbers.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

pub fn is_wine() -> bool {
    cfg!(windows) && std::env::var_os("WINEPREFIX").is_some()
}

/// How many rounds a random test plays. Wine takes twenty times as long to start a program, and
/// only the first rounds are played there.
pub fn rounds(usual: usize) -> usize {
    if is_wine() { usual.div_ceil(8) } else { usual }
}

/// Whether `command` succeeds here. If it does not, the test that needs it says that it is
/// skipped; under CI it fails instead, except under Wine.
pub fn can_run(command: &[&str]) -> bool {
    let need = format!("`{}` to work", command.join(" "));
    let output = Command::new(command[0]).args(&command[1..]).output();
    if output.is_ok_and(|output| output.status.success()) {
        return true;
    }
    // Not every tool can be had for Wine.
    assert!(is_wine() || std::env::var_os("CI").is_none(), "this test needs {need}; install it");
    say_skipped(&need);
    false
}

pub fn say_skipped(need: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // The test runner would hide the output of `eprintln!`.
    std::io::stderr().write_all(format!("skipped: {test} needs {need}\n").as_bytes()).unwrap();
}

/// The program of `tests/fixtures/solution.rs`. Under Wine there is no compiler, so there a
/// variable names one that is already built.
pub static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(built) = std::env::var_os("IGNATIUS_TEST_SOLUTION") {
        return built.into();
    }
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "-O", "tests/fixtures/solution.rs"]);
    build_fixture(rustc, &format!("solution{}", std::env::consts::EXE_SUFFIX))
});

fn build_fixture(mut compiler: Command, name: &str) -> PathBuf {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join(name);
    assert!(compiler.arg("-o").arg(&built).current_dir(PROJECT).status().unwrap().success());
    // It is renamed into place, because another test process may be running the last one.
    let fixture = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::rename(built, &fixture).unwrap();
    fixture
}

/// The wrong variants of [`SOLUTION`], each with the verdict that it deserves.
pub const PLANTED_BUGS: [(&str, &str); 22] = [
    ("heap-forgets-the-step", "wrong_answer"),
    ("heap-goes-round-the-edge", "wrong_answer"),
    ("heap-has-an-infinity-of-60000", "wrong_answer"),
    ("heap-has-room-for-99-columns", "crash"),
    ("heap-has-room-for-10000-seconds", "crash"),
    ("heap-ignores-fights", "wrong_answer"),
    ("heap-is-greedy", "wrong_answer"),
    ("heap-keeps-counting", "wrong_answer"),
    ("heap-mixes-up-the-sides", "wrong_answer"),
    ("heap-never-goes-left", "wrong_answer"),
    ("heap-skips-goal-fight", "wrong_answer"),
    ("queue-forgets-finish", "wrong_answer"),
    ("queue-has-a-short-infinity", "wrong_answer"),
    ("queue-has-room-for-6000-steps", "crash"),
    ("queue-has-room-for-a-million", "crash"),
    ("queue-never-goes-up", "wrong_answer"),
    ("queue-reads-one-maze", "wrong_answer"),
    ("queue-requeues-ties", "memory_limit"),
    ("queue-stops-at-the-goal", "wrong_answer"),
    ("queue-takes-9-for-floor", "wrong_answer"),
    ("queue-visits-once", "wrong_answer"),
    ("queue-wraps-at-the-edge", "wrong_answer"),
];

impl Scratch {
    /// Adds [`SOLUTION`] as an executable whose name picks its variant, and gives its file name.
    pub fn add_solution(&self, name: &str) -> String {
        let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        let path = self.path(&name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Unix cannot run a copy while any process has it open to write. Windows cannot delete a
        // link while another test runs the same file.
        if cfg!(windows) || std::fs::hard_link(&*SOLUTION, &path).is_err() {
            std::fs::copy(&*SOLUTION, &path).unwrap();
        }
        name
    }
}
