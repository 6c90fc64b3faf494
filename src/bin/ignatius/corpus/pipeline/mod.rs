//! The pipeline for one case, which `run`, `verify`, `accept`, `review` and `watch` share.
//!
//! `answer` solves, `examine` gathers facts, `decide` turns them into actions, and `apply` acts.
//! Users and other processes may change a case at any moment. So the slow work is done without a
//! lock, and it is committed only if, under the lock, the case is still as it was at the start.

mod align;
mod answer;
mod apply;
mod batch;
mod changes;
mod decide;
pub mod diff;
mod examine;
mod plan;
mod renames;
mod snapshot;
mod stamps;

pub use answer::Answer;
pub use changes::{MazeChange, Preview, preview};
pub use plan::{Pipeline, create_snapshot};
pub use renames::Renames;
pub use snapshot::holds_answer_of_snapshot;
pub use stamps::Stamps;
