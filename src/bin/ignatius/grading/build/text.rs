//! The little that we read of a source's syntax.

/// If `source` begins with a comment or a quoted text, gives what follows it.
pub fn skip_comment_or_text(source: &str) -> Option<&str> {
    for (opening, closing) in [("//", "\n"), ("/*", "*/")] {
        if let Some(inside) = source.strip_prefix(opening) {
            return Some(inside.split_once(closing).map_or("", |(_, after)| after));
        }
    }
    let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| source.starts_with(quote))?;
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
