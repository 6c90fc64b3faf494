//! Snapshots, which are the accepted answers of a corpus. `stored` reads and writes one.
//! `changes` tells how an answer differs from it, with `align` and `diff`. `renames` finds the
//! snapshot that a renamed input has left behind.

mod align;
pub mod changes;
pub mod diff;
pub mod renames;
pub mod stored;
