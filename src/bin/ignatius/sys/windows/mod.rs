//! Windows.

pub mod files;
pub mod shell;
pub mod signals;
