//! The text of a `.error` file. It is the same however the input was named on the command line, or
//! two daemons would rewrite it in turn for ever.

use crate::console::{Diagnostic, shown};
use crate::corpus::layout::Case;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// The error as a report shows it, but each file is called by its name alone.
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
    // A command is right only for the folder in which we were started.
    error.hint.take_if(|hint| hint.contains("ignatius "));
    error.plain()
}

fn name_of(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}
