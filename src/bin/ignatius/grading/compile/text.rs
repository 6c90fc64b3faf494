//! The text of a source: its encoding, and the little that we read of its syntax.

use crate::console::{shown, unreadable, unwritable};
use crate::disk::{self, folder_of};
use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::fs;
use std::path::Path;

const LARGEST_SOURCE: usize = 16 << 20;

/// We read no more tokens than this of the parameters of a `main`.
const LONGEST_PARAMETERS: usize = 32;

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

/// Copies a file of data byte for byte.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let copied = fs::create_dir_all(folder_of(to)).and_then(|()| fs::copy(from, to));
    copied.map(drop).with_context(|| unreadable(from))
}

/// A comment such as `# coding: gbk` in Python's first two lines is false of our copy.
pub fn without_coding_line(text: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "\n";
        }
    }
    lines.concat()
}

/// What follows `#include` in a line of C, such as `<queue>` or `"mine.h"`.
pub fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    let rest = directive.trim_start().strip_prefix("include")?.trim_start();
    let end = rest.get(1..)?.find(['>', '"']).map_or(rest.len(), |place| place + 2);
    Some(&rest[..end])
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

/// Whether a source of C or C++ may define `main`. In doubt, the answer is yes.
pub fn may_have_main(source: &str) -> bool {
    let tokens = tokens(source);
    (0..tokens.len()).any(|place| defines_main(&tokens, place))
}

/// Whether it defines `main` outside every brace and every `#if`, and so can be no part of another.
pub fn surely_has_main(source: &str) -> bool {
    let tokens = tokens(source);
    let mut depth = 0_usize;
    for place in 0..tokens.len() {
        match tokens[place..] {
            ["{", ..] | ["#", "if" | "ifdef" | "ifndef", ..] => depth += 1,
            ["}", ..] | ["#", "endif", ..] => depth = depth.saturating_sub(1),
            _ if depth == 0 && defines_main(&tokens, place) => return true,
            _ => {}
        }
    }
    false
}

fn defines_main(tokens: &[&str], place: usize) -> bool {
    let ["main" | "_tmain", "(", rest @ ..] = &tokens[place..] else { return false };
    let is_member = tokens[..place].last() == Some(&":");
    let mut after = rest.iter().take(LONGEST_PARAMETERS).skip_while(|token| **token != ")");
    !is_member && after.nth(1) != Some(&";")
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
    fn only_a_definition_of_main_counts() {
        for text in ["main(){}", "signed\nmain (void) try {", "int main(c, v) int c; {"] {
            assert!(may_have_main(text) && surely_has_main(text), "{text}");
        }
        for text in ["#define F for (;;) {\nint main() {}", "#ifdef A\nint main() {}\n#endif"] {
            assert!(may_have_main(text) && !surely_has_main(text), "{text}");
        }
        for text in ["int main();", "// int main() {", "int A::main() {}"] {
            assert!(!may_have_main(text), "{text}");
        }
    }

    #[test]
    fn only_a_format_loses_its_i64() {
        let text = "I64 x = _I64_MAX + '\"' + 1'000; // \"\nprintf(\"%I64d %-3I64u\", x%I64(10));";
        let expected = text.replace("%I64d %-3I64u", "%lld %-3llu");
        assert_eq!(with_standard_formats(text), expected);
    }
}
