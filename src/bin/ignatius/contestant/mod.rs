//! Somebody's own solution: building it, running it under limits, and judging what it does.
//!
//! `language` turns a source into a command, `launcher` runs a command and measures it, and
//! `verdict` says what the run means. `coach` then shows the mistake.

pub mod coach;
mod excerpt;
mod input;
pub mod language;
pub mod launcher;
mod limits;
mod solution;
mod submissions;
pub mod suite;
mod verdict;
mod workspace;

pub use input::Input;
pub use limits::LimitFlags;
pub use solution::{Prepared, Solution};
pub use submissions::Submissions;
pub use workspace::Workspace;
