//! Threads, and what differs between operating systems. No other part names a platform.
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

pub mod parallel;
mod usage;

pub use usage::Usage;

use std::ffi::OsStr;
use std::sync::atomic::{AtomicBool, Ordering};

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
