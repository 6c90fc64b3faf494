//! Windows.

pub mod files;
pub mod process;
pub mod shell;
pub mod signals;
