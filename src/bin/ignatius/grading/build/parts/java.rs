//! Java ties file names to class names. People's files keep to neither, so we find both ourselves.

use super::text::skip_comment_or_text;
use crate::disk;
use std::path::Path;
use walkdir::WalkDir;

/// A JVM has this much stack on 64-bit Windows and Linux, unless it is told otherwise.
pub const PLAIN_STACK: &str = "-Xss1m";
pub const LARGE_STACK: &str = "-Xss64m";

/// The serial collector uses no extra threads, whose CPU time would count. A small young generation
/// leaves most of the heap to large arrays. A language can change how numbers are printed.
pub const RUNTIME_FLAGS: [&str; 8] = [
    "-XX:+UseSerialGC",
    "-XX:NewRatio=7",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Duser.language=en",
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-Duser.home=.",
];

/// The name of the public class, which `javac` wants the file to have.
pub fn public_class(source: &str) -> Option<String> {
    let code = top_level_code(source);
    let is_part_of_name = |character: char| character.is_alphanumeric() || "_$".contains(character);
    let words = code.split(|character| !is_part_of_name(character)).filter(|word| !word.is_empty());
    let after_public = words.skip_while(|word| *word != "public");
    let mut from_keyword =
        after_public.skip_while(|word| !["class", "interface", "enum", "record"].contains(word));
    from_keyword.nth(1).map(str::to_owned)
}

/// The source less its comments, its quoted texts, and all that is inside braces.
fn top_level_code(source: &str) -> String {
    let mut code = String::new();
    let mut depth = 0_usize;
    let mut rest = source;
    while let Some(character) = rest.chars().next() {
        if let Some(after) = skip_comment_or_text(rest) {
            code.push(' ');
            rest = after;
            continue;
        }
        if depth == 0 {
            code.push(character);
        }
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        rest = &rest[character.len_utf8()..];
    }
    code
}

/// The full name of the class in `folder` that has a `main`. If several do, `preferred` wins.
pub fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let mut candidates = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        if entry.path().extension() == Some("class".as_ref()) && names_main(entry.path()) {
            let path = entry.relative_path().with_extension("");
            let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
            candidates.push(parts.join("."));
        }
    }
    let is_preferred = |name: &&String| name.rsplit('.').next() == Some(preferred);
    candidates.iter().find(is_preferred).or(candidates.first()).cloned()
}

/// A class file lists each name that it uses as a byte 1, the length in two bytes, and the name.
fn names_main(class_file: &Path) -> bool {
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let Ok(Some(bytes)) = disk::read_start(class_file, 1 << 20) else { return false };
    bytes.windows(MAIN.len()).any(|window| window == MAIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_top_level_public_class_counts() {
        let source = r#"// public class A
            /* public class B { */ class C { public class D {} char c = '{'; String s = "\"{"; }
            @SuppressWarnings("public class E") public final class Hdu_1026 {}"#;
        assert_eq!(public_class(source).as_deref(), Some("Hdu_1026"));
        assert_eq!(public_class("class Main { public static class Node {} }"), None);
    }
}
