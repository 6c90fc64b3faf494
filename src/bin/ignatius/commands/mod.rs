//! The flags and the `main` of each command. `verify` shares the file of `run`.

pub mod accept;
pub mod check;
pub mod coverage;
mod flags;
pub mod generate;
pub mod grade;
pub mod init;
pub mod manual;
pub mod prune;
pub mod review;
pub mod run;
pub mod show;
pub mod solve;
pub mod stress;
pub mod validate;
pub mod watch;
