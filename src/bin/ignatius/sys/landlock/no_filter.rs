//! This stands in for `filter.rs` on the architectures that `seccompiler` does not know.

use std::io;

pub fn apply(_refuses_signals: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
