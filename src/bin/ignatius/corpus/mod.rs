//! A corpus, which is a folder of inputs with their answers and snapshots.
//!
//! `layout` says which paths belong to an input, and `find` lists the inputs under a PATH. For
//! each, `pipeline` gets the `answer`, compares it with the `snapshot`, writes what is due, and
//! gives an `outcome`, which `report` tells. `run`, `prune`, `start` and `validation` are whole
//! commands.

pub mod answer;
mod error_file;
pub mod find;
mod git;
pub mod layout;
mod outcome;
pub mod pipeline;
pub mod prune;
pub mod report;
pub mod run;
pub mod snapshot;
pub mod start;
pub mod validation;

pub use outcome::{Cause, Hashes, Outcome, READ_ONLY, Status, Task};
