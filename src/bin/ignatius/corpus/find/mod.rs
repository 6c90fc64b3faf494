//! Finding the cases under the PATHs, and everything else that a report must mention.

mod orphans;
mod pruner;
mod strays;
mod survey;
mod walk;

pub use orphans::StaleFile;
pub use pruner::Pruner;
pub use strays::{Stray, lone_answer_error};
pub use survey::{Entry, Survey};
pub use walk::{Found, walk, walk_corpus};
