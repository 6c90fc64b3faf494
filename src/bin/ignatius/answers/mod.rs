//! Work on one file of mazes: reading it, answering it, drawing it, and checking somebody's answer.

pub mod check;
mod dispatch;
pub mod drawing;
mod reading;
mod sniff;
mod strict;
mod team;
pub mod testlib;

pub use dispatch::answer_all;
pub use reading::{Reading, name_of, open, print_warnings, read_mazes};
pub use sniff::{LFS_OPENING, holds_mazes, resembles_an_answer};
pub use strict::{Departure, count_mazes};
