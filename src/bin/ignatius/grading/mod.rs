//! Somebody's own solution: building it, running it under limits, and judging what it does.
//!
//! `language` turns a source into a command, `launcher` runs a command and measures it, and
//! `diagnosis` says what the run means. `driver` does that for each input of a `suite`. `failure`
//! then shrinks an input that fails, and `illustration` shows the mistake. `grader`,
//! `stress` and `check` do the work of whole commands.

pub mod check;
mod confinement;
mod diagnosis;
mod driver;
mod excerpt;
mod failure;
mod feedback;
mod found;
pub mod grader;
mod illustration;
mod input;
pub mod language;
pub mod launcher;
mod limits;
mod report;
pub mod rerun;
mod results;
pub mod selection;
mod solution;
pub mod stress;
mod submissions;
mod suite;
pub mod testlib;
mod workspace;

pub use limits::GivenLimits;
pub use workspace::{CLEANER_COMMAND, clean_up_after_parent};
