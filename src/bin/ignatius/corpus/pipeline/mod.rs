//! The pipeline for one case, which `run`, `verify`, `accept`, `review` and `watch` share.
//!
//! `answer` solves, `examine` gathers facts, `decide` turns them into actions, and `apply` acts.
//! Users and other processes may change a case at any moment. So the slow work is done without a
//! lock, and it is committed only if, under the lock, the case is still as it was at the start.

mod apply;
mod batch;
mod decide;
mod examine;
mod plan;
mod stamps;

pub use plan::{Pipeline, create_snapshot};
pub use stamps::Stamps;
