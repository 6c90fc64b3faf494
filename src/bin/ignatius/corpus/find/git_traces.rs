//! The text that git leaves in a file in place of its content.

use crate::answers::LFS_OPENING;
use crate::console::{Diagnostic, shown};
use crate::disk;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// Text that git has left in a file in place of its content.
#[derive(Clone, Copy)]
pub enum GitTrace {
    /// The first marker of a merge conflict is on this line.
    Conflict {
        line: usize,
    },
    LfsPointer,
}

impl GitTrace {
    /// Finds the first trace. This reads the whole file, so ask only about one that is already
    /// known to be wrong.
    pub fn find(path: &Path) -> Option<Self> {
        const ENOUGH_OF_A_LINE: u64 = 64;
        let mut source = BufReader::new(disk::open_if_present(path).ok()??);
        let mut line = 0;
        loop {
            line += 1;
            let mut start = Vec::new();
            if source.by_ref().take(ENOUGH_OF_A_LINE).read_until(b'\n', &mut start).ok()? == 0 {
                return None;
            }
            let text = String::from_utf8_lossy(&start);
            if is_conflict_marker(&text) {
                return Some(Self::Conflict { line });
            }
            if line == 1 && text.starts_with(LFS_OPENING) {
                return Some(Self::LfsPointer);
            }
            if !text.ends_with('\n') {
                source.skip_until(b'\n').ok()?;
            }
        }
    }

    pub fn diagnostic(self, path: &Path) -> Diagnostic {
        let name = shown(path);
        match self {
            Self::Conflict { line } => {
                Diagnostic::new(format!("line {line} of {name} marks a merge conflict"))
                    .with_hint("keep the lines that you want, and delete the markers")
            }
            Self::LfsPointer => {
                Diagnostic::new(format!("{name} is a Git LFS pointer, and not the file itself"))
                    .with_hint("fetch the file with `git lfs pull`")
            }
        }
    }
}

/// Whether git has left this line in a file that it could not merge.
pub fn is_conflict_marker(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    // Git makes them longer when it merges a file that both branches have renamed.
    first_word.len() >= 7
        && ['<', '=', '>'].iter().any(|&sign| first_word.chars().all(|it| it == sign))
}
