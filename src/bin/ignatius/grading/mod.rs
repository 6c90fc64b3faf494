//! Somebody's own solution: building it, running it under limits, and judging what it does.
//!
//! `language` turns a source into a command, `launcher` runs a command and measures it, and
//! `verdict` says what the run means. `driver` does that for each input of a `suite`. `failure`
//! then shrinks an input that fails, and `illustration` shows the mistake.

pub mod check;
mod diagnosis;
pub mod driver;
mod excerpt;
pub mod failure;
pub mod illustration;
mod input;
pub mod language;
pub mod launcher;
mod limits;
pub mod rerun;
mod solution;
mod submissions;
pub mod suite;
pub mod testlib;
mod workspace;

pub use input::Input;
pub use limits::GivenLimits;
pub use solution::Solution;
pub use submissions::{Submission, Submissions};
pub use workspace::{CLEANER_COMMAND, Workspace, clean_up_after_parent};
