//! The text of a source: its encoding, and the little that we read of its syntax.

use crate::console::{shown, unwritable};
use crate::disk::{self, folder_of};
use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::fs;
use std::path::Path;

const LARGEST_SOURCE: usize = 16 << 20;

/// The text of a source in any encoding. Left as it is, the last byte of a comment in GBK can be a
/// backslash, and the compiler then drops the next line.
pub fn read(path: &Path) -> Result<String> {
    let bytes = disk::read_start(path, LARGEST_SOURCE + 1)?
        .with_context(|| format!("{} does not exist", shown(path)))?;
    ensure!(
        bytes.len() <= LARGEST_SOURCE,
        "{} is too large for a source: the limit is 16 MiB",
        shown(path)
    );
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    Ok(detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(&bytes).0.into_owned())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let written = fs::create_dir_all(folder_of(path)).and_then(|()| fs::write(path, text));
    written.with_context(|| unwritable(path))
}

/// If `source` begins with a comment or a quoted text, gives what follows it.
fn skip_comment_or_text(source: &str) -> Option<&str> {
    for (opening, closing) in [("//", "\n"), ("/*", "*/")] {
        if let Some(inside) = source.strip_prefix(opening) {
            return Some(inside.split_once(closing).map_or("", |(_, after)| after));
        }
    }
    skip_text(source, &["\"\"\"", "\"", "'"])
}

/// If `source` begins with a text in one of these `quotes`, gives what follows it.
pub fn skip_text<'a>(source: &'a str, quotes: &[&str]) -> Option<&'a str> {
    let quote = *quotes.iter().find(|quote| source.starts_with(**quote))?;
    let mut characters = source[quote.len()..].chars();
    loop {
        if let Some(after) = characters.as_str().strip_prefix(quote) {
            return Some(after);
        }
        match characters.next() {
            Some('\\') => drop(characters.next()),
            // A lone quote, as in the number `1'000`, must not swallow the lines after it.
            Some('\n') if quote.len() == 1 => return Some(characters.as_str()),
            Some(_) => {}
            None => return Some(""),
        }
    }
}

/// The words and the signs of C or its like, less comments and quoted texts.
pub fn tokens(source: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_$".contains(character);
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let after = skip_comment_or_text(rest).unwrap_or_else(|| {
            let word_len = rest.len() - rest.trim_start_matches(is_in_word).len();
            let (token, after) = rest.split_at(word_len.max(first.len_utf8()));
            tokens.push(token);
            after
        });
        rest = after.trim_start();
    }
    tokens
}

/// Turns Microsoft's `%I64d` into `%lld`. To glibc it means a number that is 64 columns wide.
pub fn with_standard_formats(source: &str) -> String {
    let mut result = String::new();
    let mut rest = source;
    while let Some(character) = rest.chars().next() {
        let after = skip_comment_or_text(rest).unwrap_or(&rest[character.len_utf8()..]);
        for piece in rest[..rest.len() - after.len()].split_inclusive("I64") {
            let before = piece.strip_suffix("I64").unwrap_or_default();
            let is_width = |sign: char| sign.is_ascii_digit() || "-+*.".contains(sign);
            if character == '"' && before.trim_end_matches(is_width).ends_with('%') {
                result += before;
                result += "ll";
            } else {
                result += piece;
            }
        }
        rest = after;
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_format_loses_its_i64() {
        let text = "I64 x = _I64_MAX + '\"' + 1'000; // \"\nprintf(\"%I64d %-3I64u\", x%I64(10));";
        let expected = text.replace("%I64d %-3I64u", "%lld %-3llu");
        assert_eq!(with_standard_formats(text), expected);
    }
}
