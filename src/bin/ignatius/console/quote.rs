//! Quoting users' paths and lines inside our messages.

use super::typed::as_typed;
use crate::sys;
use ignatius::printable;
use std::ffi::OsStr;
use std::path::Path;

/// A path or an argument, safe in a terminal.
pub fn shown(text: impl AsRef<OsStr>) -> String {
    printable(as_typed(Path::new(&text)).as_os_str().as_encoded_bytes())
}

/// The start of a line, safe in a terminal.
pub fn clipped(line: &str) -> String {
    const LONGEST: usize = 160;
    let end = line.floor_char_boundary(LONGEST);
    let ellipsis = if end < line.len() { "…" } else { "" };
    printable(&line.as_bytes()[..end]) + ellipsis
}

/// A path as one word of a command that the user may paste into a shell.
pub fn pasteable(path: impl AsRef<Path>) -> String {
    let path = as_typed(path.as_ref());
    let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_a_flag {
        return sys::shell::quote(Path::new(".").join(path).as_os_str());
    }
    sys::shell::quote(path.as_os_str())
}

/// The start of every message about a failed read.
pub fn unreadable(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

/// The start of every message about a failed write.
pub fn unwritable(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// Replaces `old` where it begins a path, and not where it is a part of another.
pub fn replace_path(text: &str, old: &str, new: &str) -> String {
    let mut pieces = text.split(old);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        result +=
            if result.ends_with(|it: char| it.is_alphanumeric() || it == '_') { old } else { new };
        result += piece;
    }
    result
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_is_not_found_inside_another_path() {
        let text = super::replace_path("/src/a.py, ann/src/a.py, '/src'", "/src", "src");
        assert_eq!(text, "src/a.py, ann/src/a.py, 'src'");
    }
}
