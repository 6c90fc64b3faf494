//! Which paths belong together. This goes by names alone, and opens no file.

mod case;
mod listings;
mod names;
mod pairing;
mod root;

pub use case::{Case, accept_command, inputs_of_snapshot, inputs_related_to};
pub use listings::Listings;
pub use names::{Role, is_archive, is_leftover, is_passed_over, natural_key};
pub use pairing::may_hold_answers;
pub use root::{CASES, Root, SNAPSHOTS};
