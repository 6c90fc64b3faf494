//! Files, with no knowledge of mazes: careful reads, safe writes, stamps and the mark.

mod lock;
pub mod mark;
mod read;
mod stamp;
mod temporary;
mod write;

pub use lock::lock_folder;
pub use mark::content_hash;
pub use read::{
    folder_of, has_same_bytes, holds_exactly, is_absence, is_absent, is_unreadable,
    open_if_present, or_here, read_start,
};
pub use stamp::{ContentStamp, Stamp, is_same_file};
pub use temporary::{clear_if_abandoned, is_temporary, leave_nothing_on_interrupt};
pub use write::{Staged, back_up, follow_links, remove, remove_emptied, sync_all};
