//! The pipeline for one case, which `run`, `verify`, `accept` and `watch` share.
//!
//! `examine` reads and solves, `decide` turns its facts into actions, and `apply` carries them out.
//! Users and other processes may change a case at any moment. So the slow work is done without a
//! lock, and it lands only if, under the lock, the case is still as it was when the work began.

mod apply;
mod batch;
mod changes;
mod decide;
mod examine;
mod explain;
mod snapshot;
mod stamps;

pub use apply::{Plan, create_snapshot, forget};
pub use batch::process_all;
pub use snapshot::holds_answer_of_snapshot;
pub use stamps::Stamps;
