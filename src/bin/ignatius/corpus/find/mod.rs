//! Finding the cases under the PATHs, and everything else that a report must mention.

mod orphans;
mod prune;
mod strays;
mod survey;
mod walk;

pub use orphans::StaleFile;
pub use prune::Pruner;
pub use strays::Stray;
pub use survey::{Entry, Survey};
pub use walk::{Found, walk};
