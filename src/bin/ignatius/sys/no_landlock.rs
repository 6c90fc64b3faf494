//! This stands in for `landlock.rs` on the systems where we cannot confine a program.

use super::Access;
use std::io;
use std::process::{Child, Command};

pub fn is_possible() -> bool {
    false
}

pub fn spawn(_command: &mut Command, _access: &Access) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}
