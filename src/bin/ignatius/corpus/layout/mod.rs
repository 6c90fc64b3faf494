//! Which paths belong together. This goes by the names on the disk and the headers of snapshots,
//! and reads no input.

mod case;
pub mod header;
mod ignores;
mod listings;
mod mirrors;
mod names;
mod owners;
mod pairing;
mod root;
mod scope;

pub use case::{Case, show_command};
pub use ignores::{IGNORE_FILE, Ignores};
pub use listings::{Listings, paths_below};
pub use names::{
    CASES, Role, has_extension, is_archive, is_cases, is_passed_over, is_snapshots, natural_key,
    parent, push_part, snapshot_name, without_links,
};
pub use owners::{inputs_related_to, owners_of, sign_of_input};
pub use pairing::may_hold_answers;
pub use root::{Location, Root, default_cases, is_within};
pub use scope::Scope;
