//! The command line: its commands, its help, and what to say when it is wrong.

mod commands;
mod help;
mod parse;

pub use commands::Command;
pub use help::definition;
pub use parse::parse;
