//! The hash that tells whether two inputs hold the same mazes, however they are written.

use ignatius::Maze;
use std::fmt::Write;
use std::hash::Hasher;
use twox_hash::XxHash3_64;

/// The XXH3 hash of mazes in clean form. Snapshots store it, so it must never change.
#[derive(Default)]
pub struct Fingerprint {
    hasher: XxHash3_64,
    clean_form: String,
}

impl Fingerprint {
    pub fn add(&mut self, maze: &Maze) {
        self.clean_form.clear();
        // Writing to a string cannot fail.
        let _ = write!(self.clean_form, "{maze}");
        self.hasher.write(self.clean_form.as_bytes());
    }

    pub fn value(&self) -> u64 {
        self.hasher.finish()
    }
}
