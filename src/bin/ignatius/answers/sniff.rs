//! Telling from its start whether a file holds mazes or answers.

use crate::disk;
use ignatius::{Reader, decoded};
use std::io::Read;
use std::path::Path;

/// A file that Git LFS has not fetched begins with this.
pub const LFS_OPENING: &str = "version https://git-lfs.github.com/spec/";

/// Whether a file opens with a maze.
pub fn holds_mazes(path: &Path) -> bool {
    const ENOUGH: u64 = 1 << 20;
    let Ok(Some(file)) = disk::open_if_present(path) else { return false };
    let mut start = file.take(ENOUGH);
    let first = Reader::new(&mut start).next_maze().map(|maze| maze.is_some());
    // If the reader got this far with no error, the first maze is just very large.
    first.unwrap_or(start.limit() == 0)
}

/// Whether a file was meant as an answer, however wrong it is.
pub fn resembles_an_answer(path: &Path) -> bool {
    const PHRASES: [&str; 6] = ["it takes", "god please", "finish", "s:(", "s:fight", LFS_OPENING];
    let Ok(Some(file)) = disk::open_if_present(path) else { return false };
    let mut start = Vec::new();
    // What was read before a failure is enough to go by.
    let _ = decoded(file.take(64 << 10)).read_to_end(&mut start);
    // A compiled solution holds the same phrases, among zero bytes.
    if start.contains(&0) {
        return false;
    }
    let text = String::from_utf8_lossy(&start).to_lowercase();
    text.lines().any(|line| {
        let words = line.trim_start_matches(|character: char| !character.is_alphabetic());
        PHRASES.iter().any(|phrase| words.starts_with(phrase))
    })
}
