//! One file for each command, with its flags and its `main`.

pub mod accept;
pub mod check;
mod files;
mod flags;
pub mod generate;
pub mod grade;
pub mod init;
pub mod judge;
pub mod manual;
mod paths;
pub mod prune;
mod rerun;
pub mod review;
pub mod run;
pub mod show;
pub mod solve;
pub mod stress;
pub mod testlib;
pub mod validate;
pub mod watch;
