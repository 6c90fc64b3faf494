//! What a Unix shell does with a command line, and what its user types.

use ignatius::printable;
use std::ffi::{OsStr, OsString};

/// The keys that end the input of a terminal.
pub const END_OF_INPUT_KEYS: &str = "Ctrl-D";

/// The program's arguments. The shell has already expanded patterns such as `*.cpp`.
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// A text as one word for bash or zsh.
pub fn quote(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let text = printable(bytes);
    let is_plain = |character: char| character.is_alphanumeric() || "/._-+,".contains(character);
    if text.as_bytes() != bytes {
        format!("$'{}'", bytes.escape_ascii())
    } else if text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
