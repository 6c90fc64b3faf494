//! The daemon. Its promise: once the folder is quiet, it is as a fresh `run` would leave it.
//!
//! One thread owns all the state. `place` says which folder is watched, `sensor` says where to look
//! in it, `inputs` keeps a `record` for each input, `workers` run the pipeline, and `reporter` tells
//! the news. `daemon` is the loop.

mod burst;
mod daemon;
mod events;
mod inputs;
mod place;
mod record;
mod reporter;
mod sensor;
mod workers;

pub use daemon::{Settings, run};
pub use sensor::Polling;
