//! Linux and macOS.

pub mod files;
pub mod process;
pub mod shell;
pub mod signals;
mod usage;
