//! How to print, and never what: the terminal, JSON lines, JUnit, diagnostics and quoting.

pub mod diagnostic;
mod flags;
pub mod isolate;
pub mod keys;
pub mod queue;
pub mod quote;
pub mod screen;
mod streams;

pub use flags::{Format, ReportFlags};
pub use streams::*;
