//! A folder of inputs with their answers and snapshots.
//!
//! `layout` says which paths belong together, `git` and `content` look inside files, `find` lists
//! the cases under a PATH, and `pipeline` solves and stores one case. Each uses only those before it.
//! `pass`, `prune`, `start` and `validation` do the work of whole commands, and `report` tells it.

pub mod answer;
pub mod builtin;
pub mod find;
mod fingerprint;
pub mod layout;
mod outcome;
pub mod pipeline;
pub mod prune;
pub mod report;
pub mod run;
pub mod snapshot;
pub mod start;
mod status;
pub mod validation;

pub use fingerprint::Fingerprint;
pub use outcome::{Cause, Digest, Outcome};
pub use status::{Status, Task};
