//! This stands in for `landlock` on the systems where we cannot confine a program.

use super::Access;
use std::io;
use std::process::{Child, Command, ExitStatus};

pub fn is_possible(_is_filtered: bool) -> bool {
    false
}

pub fn spawn(_command: &mut Command, _access: &Access) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn unfiltered_status(status: ExitStatus) -> ExitStatus {
    status
}
