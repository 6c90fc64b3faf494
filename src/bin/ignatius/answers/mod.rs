//! Reading inputs, strictly or not, and turning many mazes into their answers.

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
