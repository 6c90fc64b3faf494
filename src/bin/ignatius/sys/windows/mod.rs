//! Windows.

pub mod files;
pub mod process;
pub mod rights;
pub mod shell;
pub mod signals;
