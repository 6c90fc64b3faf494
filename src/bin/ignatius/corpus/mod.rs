//! A folder of inputs with their answers and snapshots: finding them, and the pipeline for one.

mod batch;
mod case;
mod changes;
mod examine;
mod find;
mod names;
mod orphans;
mod pipeline;
mod read;
mod root;
mod snapshot;
mod staging;
mod stamp;
mod update;

pub use batch::{pool, process_all};
pub use case::{Case, accept_command};
pub use find::{Entry, Survey, walk};
pub use names::{Role, create_export, is_passed_over, spellings};
pub use pipeline::attempt;
pub use read::{is_misnamed_input, read};
pub use root::{CASES, Root, or_here};
pub use staging::Staged;
pub use stamp::{Stamp, Stamps};
pub use update::{forget, remove};
