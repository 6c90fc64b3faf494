//! The daemon. Its promise: once the folder is quiet, every valid input has its answer.
//!
//! One thread owns all the state. Events, results and signals reach it as messages.

mod burst;
mod daemon;
mod events;
mod ledger;
mod message;
mod reporter;
mod schedule;
mod sensor;
mod tracker;
mod workers;

pub use daemon::{Settings, run};
pub use sensor::Polling;
