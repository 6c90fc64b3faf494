//! Linux and macOS.

mod access_list;
pub mod files;
mod measure;
pub mod process;
pub mod rights;
pub mod shell;
pub mod signals;
