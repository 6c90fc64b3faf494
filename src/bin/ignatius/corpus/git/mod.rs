//! What git does to a corpus: the text that it leaves in files, and the files that it leaves out.

mod index;
mod traces;

pub use index::Index;
pub use traces::{Trace, is_conflict_marker};
