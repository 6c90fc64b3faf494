//! The commands that work on mazes and answers alone.

mod checking;
mod coverage;
mod mistakes;
// These run the manual's scripts for Linux hosts.
#[cfg(target_os = "linux")]
mod recipes;
mod streams;
mod validating;
