//! A `.error` file. Its last line holds a hash of the rest, so it is known as ours wherever it is
//! moved, and is a person's once they have edited it.

use super::layout::Case;
use crate::console::{Diagnostic, shown};
use crate::disk::{self, ledger};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// No error of ours is this long.
const LONGEST: usize = 1 << 20;

/// The error as a report shows it, but each file is called by its name alone. So the text is the
/// same however the input was named, or two daemons would rewrite it in turn for ever.
pub fn text(case: &Case, error: &Diagnostic) -> String {
    let mut paths = vec![case.input.clone(), case.out(), case.snapshot.clone()];
    for others in [&case.expected, &case.shares_out, &case.shares_snapshot] {
        paths.extend_from_slice(others);
    }
    // One path may be the end of another.
    paths.sort_by_key(|path| Reverse(path.as_os_str().len()));
    let mut error = error.clone();
    for path in paths {
        error.message = error.message.replace(&shown(&path), &shown(name_of(&path)));
    }
    error.file = error.file.as_deref().map(name_of);
    if error.hints_at_a_command {
        error.hint = None;
    }
    let body = error.plain();
    format!("{body}{}\n", last_line(&body))
}

fn last_line(body: &str) -> String {
    let hash = disk::content_hash(body.as_bytes());
    format!("(ignatius removes this file once the input is mended: {hash:016x})")
}

/// Whether we wrote the file at `path`, and nobody has edited it since.
pub fn is_ours(path: &Path) -> bool {
    // We never make a link.
    if path.is_symlink() {
        return false;
    }
    let Ok(Some(bytes)) = disk::read_start(path, LONGEST) else { return false };
    // Git may have changed the line ends.
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let body = body_of(&text);
    // Versions 0.2 and 0.3 wrote no hash, and entered the file in the ledger.
    text == format!("{body}{}\n", last_line(body)) || ledger::has_as_it_is(path)
}

/// The text less its last line.
pub fn body_of(text: &str) -> &str {
    let end = text.trim_end().rfind('\n').map_or(0, |place| place + 1);
    &text[..end]
}

fn name_of(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}
