//! From a source file to a command that runs it.

mod compile;
mod java;
mod source;
mod table;

pub use compile::{Build, Built, build, find_program};
pub use table::{EXECUTABLE_LIMITS, Language, known_extensions};
