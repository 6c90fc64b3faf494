//! The judge's text for an answer: writing ours, and checking anybody's.

mod check;
mod fault;
mod lines;
mod write;

pub use check::Checker;
pub use fault::{Fault, FaultKind};
pub use lines::{Claim, answers};
pub use write::AnswerWriter;

const TOTAL_BEFORE: &str = "It takes ";
const TOTAL_AFTER: &str = " seconds to reach the target position, let me show you the way.";
const UNREACHABLE: &str = "God please help our poor hero.";
const FIGHT: &str = "FIGHT AT ";
const FINISH: &str = "FINISH";
