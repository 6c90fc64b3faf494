//! How to print, and never what: the terminal, JSON lines, JUnit, diagnostics and quoting.

pub mod diagnostic;
mod flags;
pub mod isolate;
mod json;
mod junit;
pub mod keys;
mod label;
mod printer;
mod queue;
pub mod quote;
mod screen;
mod streams;

pub use flags::{Format, ReportFlags};
pub use json::Json;
pub use junit::Junit;
pub use label::{Exit, Label, Severity, Tally};
pub use printer::Printer;
pub use screen::{Count, Progress, Text};
pub use streams::*;
