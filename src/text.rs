//! Other people's bytes as text: decoding them on the way in, and making them safe to show.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::Read;

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();

pub(crate) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Turns UTF-16 with a BOM into UTF-8, and drops a leading BOM. All else passes as it is, so that a
/// title may be in any encoding.
#[doc(hidden)]
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Bytes as one line that is safe in a terminal or in XML. Control characters, invisible
/// characters and bytes that are not UTF-8 become escapes.
///
/// ```
/// assert_eq!(ignatius::printable(b"caf\xc3\xa9 \x1b[2J\xff\n"), r"café \x1b[2J\xff\n");
/// ```
#[doc(hidden)]
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\0'..='\x1f' | '\x7f' => {
                    text.extend((character as u8).escape_ascii().map(char::from))
                }
                _ if is_invisible(character) => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Controls, zero-width marks, line separators, changes of writing direction and non-characters.
fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{80}'..='\u{9f}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// A number with its noun, as in "1 maze" and "2 mazes".
#[doc(hidden)]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Each character, or byte that is not UTF-8, as [`printable`] shows it.
pub(crate) fn printable_characters(bytes: &[u8]) -> Vec<String> {
    let mut shown = Vec::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            shown.push(printable(character.to_string().as_bytes()));
        }
        for &byte in chunk.invalid() {
            shown.push(printable(&[byte]));
        }
    }
    shown
}
