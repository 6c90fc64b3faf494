//! Linux and macOS.

pub mod files;
mod measure;
pub mod process;
pub mod rights;
pub mod shell;
pub mod signals;
