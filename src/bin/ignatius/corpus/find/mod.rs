//! Finding the cases under the PATHs, and everything else that a report must mention.

pub mod content;
mod entry;
pub mod git_traces;
mod kind;
mod named;
mod orphans;
mod strays;
mod survey;
mod walk;

pub use entry::Entry;
pub use kind::{Kind, Namesakes};
pub use orphans::StaleFile;
pub use strays::{Stray, lone_answer_error};
pub use survey::Survey;
pub use walk::{Found, walk, walk_corpus, walk_except};
