//! Java: `build` lets `javac` find the classes, and `start` finds the one with the `main` in what it
//! has made. `outline` reads the little that we must know of a source before that.

mod build;
mod outline;
mod start;

pub(super) use build::attempt;
pub(super) use outline::public_class;
pub use outline::{has_main, root_of};
pub use start::{LARGE_STACK, PLAIN_STACK};
pub(super) use start::{command, main_class};
