//! Which paths belong together. This goes by the names on the disk, and not by any content.

mod case;
mod listings;
mod names;
mod pairing;
mod root;
mod scope;

pub use case::{Case, arguments, inputs_related_to, show_command};
pub use listings::{Listings, file_key, parent, paths_below};
pub use names::{
    Role, has_extension, is_archive, is_leftover, is_passed_over, natural_key, snapshot_name,
};
pub use pairing::may_hold_answers;
pub use root::{CASES, Root, default_cases, is_within};
pub use scope::Scope;
