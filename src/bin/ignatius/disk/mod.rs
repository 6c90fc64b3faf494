//! Files: careful reads, safe writes, stamps, the lock, the ledger, and the files of reports.

pub mod export;
pub mod ledger;
mod lock;
mod places;
mod read;
mod real_names;
mod stamp;
mod write;

pub use lock::{Lock, LockWait, is_locked};
pub use places::Place;
pub use read::{
    content_hash, file_hash, folder_of, has_same_bytes, holds_exactly, is_absence, is_absent,
    is_unreadable, open_if_present, or_here, read_opening, read_start, real_path, unfollowed,
};
pub use real_names::RealNames;
pub use stamp::{ContentStamp, FolderId, Stamp, is_same_file};
pub use write::{
    Staged, back_up, can_create, create, finish_writes_on_interrupt, follow_links, is_temporary,
    remove, remove_emptied, sync_all,
};
