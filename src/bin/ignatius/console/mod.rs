//! Printing, for every command: the terminal, JSON lines, JUnit, diagnostics and quoting.

mod diagnostic;
pub mod excerpt;
mod isolate;
pub mod json;
mod junit;
mod label;
mod printer;
mod queue;
mod quote;
mod screen;
mod streams;
mod typed;
pub mod values;

pub use diagnostic::{Diagnostic, FileError, detail_line};
pub use isolate::isolate;
pub use junit::Junit;
pub use label::{Exit, Label, Severity, Tally};
pub use printer::{Format, Printer, ReportFlags};
pub use quote::{clipped, pasteable, replace_path, shown, unreadable, unwritable};
pub use screen::{Screen, Text};
pub use streams::*;
pub use typed::{Spelling, as_typed, show_as_typed};
