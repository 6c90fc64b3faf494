//! Deleting what is left of the inputs that are gone. `sweep` deletes, and `pruner` says what must
//! stay, for which it also asks git's `index`.

mod index;
mod pruner;
mod sweep;

pub use sweep::{prune_all, prune_orphans};
