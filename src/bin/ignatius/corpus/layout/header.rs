//! The header of a snapshot, which says whether the snapshot is ours or some other test's.

use crate::disk::read_opening;
use anyhow::Result;
use std::path::Path;

/// The test that every snapshot of ours names in its header.
pub const SNAPSHOT_SOURCE: &str = "tests/corpus.rs";

/// Whether the snapshot or pending snapshot at `path` is ours, and not some other test's.
pub fn is_our_snapshot(path: &Path) -> Result<bool> {
    Ok(is_our_header(&read_opening(path)?))
}

/// Whether nothing is lost if the pending snapshot at `path` is replaced.
pub fn may_replace_pending(path: &Path) -> Result<bool> {
    let text = read_opening(path)?;
    Ok(text.is_empty() || is_our_header(&text))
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
