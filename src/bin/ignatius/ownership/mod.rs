//! Whose file is it? We replace or delete only what we can show that we wrote.
//!
//! The rule for each kind of file that we write is here, and in no other part.

mod export;

pub use crate::disk::mark::{is_marked, is_rewritten, is_surely_theirs};
pub use export::{CSV_HEADER, Export, ExportKind, FEEDBACK_OPENING, is_feedback, is_from_grade};

use crate::answers::resembles_an_answer;
use crate::console::shown;
use crate::disk::{open_if_present, read_start};
use crate::sys;
use anyhow::Result;
use std::path::Path;

/// The test that every snapshot of ours names in its header.
pub const SNAPSHOT_SOURCE: &str = "tests/corpus.rs";

/// No header or diagnostic of ours is longer than this.
const LONGEST_OPENING: usize = 16 << 10;

/// Whether the `.out` at `path` is ours. If it has no mark, `is_known_answer` is asked whether it
/// equals an answer that we gave before.
pub fn is_our_out(path: &Path, is_known_answer: impl FnOnce() -> bool) -> bool {
    // We never make links, so a link is the user's, whatever it leads to.
    let Some(size) = size_of_plain_file(path) else { return false };
    size == 0 || is_marked(path) || is_known_answer()
}

/// Whether the `.out` of an input that is gone may be deleted. Only the mark counts here, because a
/// judge's answer often has the very bytes of ours, and nothing would write it again.
pub fn may_delete_out(path: &Path) -> bool {
    size_of_plain_file(path).is_some() && is_marked(path)
}

/// Whether somebody has the `.out` at `path` open, as a shell has for `./sol > x.out`. It is theirs
/// then, even while it is still empty.
pub fn is_being_written(path: &Path) -> bool {
    !is_marked(path) && sys::files::has_writer(path)
}

/// Whether the `.error` file at `path` is ours.
pub fn is_our_error_file(path: &Path) -> bool {
    if size_of_plain_file(path).is_none() {
        return false;
    }
    if is_marked(path) {
        return true;
    }
    let input = path.with_extension("");
    opening(path).is_ok_and(|text| is_diagnostic_of(&text, &input))
}

/// Whether the snapshot or pending snapshot at `path` is ours, and not some other test's.
pub fn is_our_snapshot(path: &Path) -> Result<bool> {
    Ok(is_our_header(&opening(path)?))
}

/// Whether nothing is lost if the pending snapshot at `path` is replaced.
pub fn may_replace_pending(path: &Path) -> Result<bool> {
    let text = opening(path)?;
    Ok(text.is_empty() || is_our_header(&text))
}

/// Whether nothing is lost if a checker's report replaces the file. A judge names any file for it.
pub fn may_replace_with_report(path: &Path) -> bool {
    let Ok(Some(file)) = open_if_present(path) else { return true };
    !ignatius::resembles_mazes(file).unwrap_or(false) && !resembles_an_answer(path)
}

/// Whether a snapshot that begins with this text is ours. Its header must name our test, and have
/// no field that neither we nor insta write for that test. It may be damaged in any other way.
pub fn is_our_header(opening: &str) -> bool {
    let mut names_our_test = false;
    for field in header_fields(opening) {
        match field.name {
            "source" if field.value == SNAPSHOT_SOURCE => names_our_test = true,
            "description" | "assertion_line" => {}
            // Some versions of `cargo insta` write this.
            "snapshot_kind" if field.value == "text" => {}
            _ => return false,
        }
    }
    names_our_test
}

/// A line `name: value` in the header of a snapshot, less any quotes.
pub struct Field<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

/// The fields of a snapshot that begins with this text.
pub fn header_fields(opening: &str) -> Vec<Field<'_>> {
    let is_rule = |line: &str| line.trim_end() == "---";
    let lines = opening.trim_start_matches('\u{feff}').lines();
    // If two branches have added the file, git may mark the whole of it as a conflict.
    let mut lines = lines.skip_while(|line| line.starts_with("<<<<<<<"));
    let mut fields = Vec::new();
    if !lines.next().is_some_and(is_rule) {
        return fields;
    }
    for line in lines.take_while(|line| !is_rule(line)) {
        let Some((name, value)) = line.split_once(':') else { continue };
        let name = name.trim().trim_matches(['"', '\'']);
        if name.starts_with(char::is_alphabetic) {
            fields.push(Field { name, value: value.trim().trim_matches(['"', '\'']) });
        }
    }
    fields
}

/// Whether `text` has the form of our diagnostics, and is about `input`.
fn is_diagnostic_of(text: &str, input: &Path) -> bool {
    let mut lines = text.lines();
    let Some(message) = lines.next().and_then(|line| line.strip_prefix("error: ")) else {
        return false;
    };
    let rest: Vec<_> = lines.collect();
    if !rest.iter().all(|line| line.starts_with("  ")) {
        return false;
    }
    let name = shown(input.file_name().unwrap_or_default());
    let has_hint = rest.last().is_some_and(|line| line.starts_with("  hint: "));
    if let Some(place) = rest.first().filter(|line| line.starts_with("  --> ")) {
        return has_hint && place.contains(" (maze ") && mentions(place, &name);
    }
    if has_hint {
        return mentions(text, &name);
    }
    // A failed read or write has no hint, and may name a file that belongs to the input.
    let is_failed_access =
        ["cannot read ", "cannot write "].iter().any(|it| message.starts_with(it));
    let has_system_cause = message.contains(" (os error ") || message.ends_with("a regular file");
    let companion =
        |extension| shown(input.with_extension(extension).file_name().unwrap_or_default());
    let companions = ["out", "ans", "snap", "snap.new"].map(companion);
    let names_the_case =
        mentions(message, &name) || companions.iter().any(|it| mentions(message, it));
    rest.is_empty() && is_failed_access && has_system_cause && names_the_case
}

/// Whether `text` holds `name` as a whole file name, and not as a part of a longer one.
fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(start, _)| {
        let before = &text[..start];
        let after = &text[start + name.len()..];
        before.ends_with([' ', '/', '\\', '\''])
            && (after.is_empty() || after.starts_with([' ', ':', '\'', '\n']))
    })
}

fn size_of_plain_file(path: &Path) -> Option<u64> {
    let metadata = path.symlink_metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

/// The start of a file with LF line ends. It is empty if the file is absent.
fn opening(path: &Path) -> Result<String> {
    let bytes = read_start(path, LONGEST_OPENING)?.unwrap_or_default();
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_file_with_no_mark_must_be_our_diagnostic_of_that_input() {
        let is_ours = |text| is_diagnostic_of(text, Path::new("moved/x.in"));
        assert!(is_ours("error: odd\n  --> cases/x.in:2:2 (maze 1)\n  2 | .#\n  hint: X\n"));
        assert!(is_ours("error: cases/x.in holds no maze\n  hint: copy it again\n"));
        assert!(is_ours("error: cannot write cases/x.out: No space (os error 28)\n"));

        assert!(!is_ours("error: linker failed\n"));
        assert!(!is_ours("error: x.in failed to build\n"));
        assert!(!is_ours("error: cannot read x.in\n"));
        assert!(!is_ours("error: odd\n  --> x.in:2:2\n  hint: from another compiler\n"));
        assert!(!is_ours("error: odd\n  --> cases/max.in:2:2 (maze 1)\n  hint: X\n"));
        assert!(!is_ours("error: cases/x.in holds no maze\n  hint: copy it\nMy own note\n"));
    }
}
