//! The judge's text for an answer: writing ours, and checking anybody's.

mod check;
mod fault;
mod lines;
mod wording;
mod write;

pub use check::Checker;
pub(crate) use check::first_fault;
pub use fault::{Fault, FaultKind};
pub use lines::{Claim, answers};
pub(crate) use lines::{Visit, seconds_told, visits};
pub use write::AnswerWriter;
