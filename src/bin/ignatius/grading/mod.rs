//! Somebody's own solution: building it, running it under limits, and judging what it does.
//!
//! `submissions` finds the solutions. Each then goes through the folders in this order: `suite`
//! chooses its tests, `compile` builds it, `run` runs it, `explain` says why it fails, and `report`
//! tells the `results`. `grader`, `watch` and `stress` do the work of whole commands.

pub mod compile;
mod explain;
pub mod grader;
pub mod limits;
mod report;
mod results;
pub mod run;
pub mod stress;
mod submissions;
pub mod suite;
pub mod watch;
