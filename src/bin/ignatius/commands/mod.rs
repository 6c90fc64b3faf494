//! One file for each command, with its flags and its `main`.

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
