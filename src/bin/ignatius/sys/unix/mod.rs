//! Linux and macOS.

pub mod files;
pub mod shell;
pub mod signals;
