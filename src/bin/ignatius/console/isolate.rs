//! Keeping a bug in the work on one file from stopping the work on all the others.

use crate::console::{Diagnostic, clipped, shown};
use anyhow::{Result, bail};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// Runs the work on `path`, and turns a panic in it into an error.
pub fn isolate<T>(path: &Path, work: impl FnOnce() -> T) -> Result<T> {
    // The work shares two things with that on other files. The thread's solver begins each maze
    // afresh. A ledger that is left half changed only knows fewer files as ours.
    let panic = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => return Ok(result),
        Err(panic) => panic,
    };
    let cause = match panic.downcast_ref::<String>() {
        Some(text) => text.as_str(),
        None => panic.downcast_ref::<&str>().copied().unwrap_or("unknown cause"),
    };
    let message = format!("internal error on {}: {}", shown(path), clipped(cause));
    bail!(Diagnostic::new(message).with_hint("this is a bug in ignatius; please report it"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_that_names_the_file() {
        let error = isolate(Path::new("x.in"), || panic!("oops {}", 7)).unwrap_err();
        assert_eq!(error.to_string(), "internal error on x.in: oops 7");
    }
}
