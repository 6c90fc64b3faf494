//! Reading inputs, strictly or not, and turning many mazes into their answers.

pub mod check;
mod dispatch;
pub mod drawing;
mod likeness;
mod reading;
mod strict;
mod team;
pub mod testlib;

pub use dispatch::answer_all;
pub use likeness::{LFS_OPENING, holds_mazes, resembles_an_answer};
pub use reading::{Reading, read_mazes};
pub use reading::{name_of, open, print_warnings};
pub use strict::{Departure, count_mazes};
