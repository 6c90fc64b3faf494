//! From changes on disk to inputs that are due.
//!
//! An event is only a hint to look at the disk. A scan finds the same work without it, only later.
//! The tracker reads no clock: every call is told the time.

mod due;
mod observe;
mod scan;
mod state;

pub use due::Due;
pub use state::Tracker;
