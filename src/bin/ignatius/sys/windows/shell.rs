//! What PowerShell does with a command line, and what its user types.

use ignatius::printable;
use std::ffi::{OsStr, OsString};

/// The keys that end the input of a console.
pub const END_OF_INPUT_KEYS: &str = "Ctrl-Z and Enter";

/// The program's arguments, with patterns such as `*.cpp` expanded, as no shell here does that.
pub fn arguments() -> Vec<OsString> {
    wild::args_os().collect()
}

/// A text as one word for PowerShell.
pub fn quote(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    let is_plain = |character: char| character.is_alphanumeric() || r"\/:._-".contains(character);
    if text.chars().all(is_plain) {
        return text.into_owned();
    }
    let mut quoted = String::from("'");
    for character in text.chars() {
        let alone = character.to_string();
        if printable(alone.as_bytes()) != alone {
            return with_escapes(&text);
        }
        // PowerShell takes each of these for a quote. Inside quotes it is written twice.
        if "'‘’‚‛".contains(character) {
            quoted.push(character);
        }
        quoted.push(character);
    }
    quoted + "'"
}

/// Spells every unusual character by its number, so that no control character reaches the console.
fn with_escapes(text: &str) -> String {
    let mut quoted = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || br"\/:._- ".contains(&byte) => {
                quoted.push(char::from(byte));
            }
            _ => quoted += &format!("$([char]{unit:#x})"),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_as_powershell_reads_them() {
        assert_eq!(quote(r"C:\迷宫\x.in".as_ref()), r"C:\迷宫\x.in");
        assert_eq!(quote("it's $x,1’.in".as_ref()), "'it''s $x,1’’.in'");
        assert_eq!(quote("a\u{202e}$.in".as_ref()), r#""a$([char]0x202e)$([char]0x24).in""#);
    }
}
