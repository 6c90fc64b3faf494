//! Reading inputs, strictly or not, and turning many mazes into their answers.

mod dispatch;
pub mod likeness;
pub mod reading;
pub mod source;
pub mod strict;
mod team;

pub use dispatch::answer_all;
