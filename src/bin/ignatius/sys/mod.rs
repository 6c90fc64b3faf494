//! Threads, and what differs between operating systems. No other part of the program is
//! compiled for one platform alone.
//!
//! `unix` and `windows` offer the same names with the same meanings.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

#[cfg_attr(target_os = "linux", path = "landlock/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_landlock.rs")]
pub mod confinement;
pub mod memory;
pub mod parallel;

use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The use of a program and of all that it has started.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub wall_time: Duration,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
    /// The part of the memory that is stack, where the system tells.
    pub stack_bytes: u64,
    /// How many processes it had at once, where the system tells.
    pub processes: usize,
}

impl Usage {
    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            wall_time: self.wall_time.max(other.wall_time),
            cpu_time: self.cpu_time.max(other.cpu_time),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            stack_bytes: self.stack_bytes.max(other.stack_bytes),
            processes: self.processes.max(other.processes),
        }
    }
}

/// The files and folders that a confined program may use. A folder counts with all that is in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Access {
    pub writable: Vec<OsString>,
    /// The program may read these, and run them.
    pub readable: Vec<OsString>,
    /// Whether its calls to the system are filtered too.
    pub is_filtered: bool,
}

static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// Says that this thread is about to clear our files away and exit, as after Ctrl-C.
pub fn begin_to_end() {
    IS_ENDING.store(true, Ordering::SeqCst);
}

/// Never returns once the program is ending. The errors that the other threads then meet are only
/// the work of that, and must not be reported.
pub fn wait_if_ending() {
    while IS_ENDING.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// Whether `a.in` and `A.IN` name one file, as they do by default on Windows and macOS.
pub const NAMES_IGNORE_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// Whether two names in one folder stand for the same file.
pub fn is_same_name(first: impl AsRef<OsStr>, second: impl AsRef<OsStr>) -> bool {
    let first = first.as_ref();
    let second = second.as_ref();
    first == second || (NAMES_IGNORE_CASE && lower_case(first) == lower_case(second))
}

/// The bytes of a name in lower case. If the name is not Unicode, only ASCII letters change.
pub fn lower_case(name: &OsStr) -> Vec<u8> {
    match name.to_str() {
        Some(text) => text.to_lowercase().into_bytes(),
        None => name.as_encoded_bytes().to_ascii_lowercase(),
    }
}
