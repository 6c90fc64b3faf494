//! Users' paths and lines inside our messages.

use ignatius::printable;
use std::ffi::OsStr;

/// A path or an argument, safe in a terminal.
pub fn shown(text: impl AsRef<OsStr>) -> String {
    printable(text.as_ref().as_encoded_bytes())
}

/// The start of a line, safe in a terminal.
pub fn clipped(line: &str) -> String {
    const LONGEST: usize = 160;
    let end = line.floor_char_boundary(LONGEST);
    shown(&line[..end]) + if end < line.len() { "…" } else { "" }
}

/// A path as one word of a command that the user may paste into a shell.
pub fn pasteable(path: impl AsRef<OsStr>) -> String {
    let bytes = path.as_ref().as_encoded_bytes();
    let text = printable(bytes);
    let word = if text.as_bytes() != bytes {
        format!("$'{}'", bytes.escape_ascii())
    } else if text.chars().all(|it| it.is_alphanumeric() || "/._-+,".contains(it)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    };
    if bytes.starts_with(b"-") { format!("./{word}") } else { word }
}
