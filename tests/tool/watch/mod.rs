//! The daemon.

mod chaos;
mod daemon;
mod daemon_faults;
mod place;
