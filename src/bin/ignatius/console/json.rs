//! Every record of `--format json`, which prints one object a line.
//!
//! The names of the fields are a contract: add one, but never rename one. A field that is `None` or
//! an empty list is left out. `docs/commands.md` says what each field means.

use super::diagnostic::Diagnostic;
use super::typed::as_typed;
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// The result for one file of a corpus, or for a test that `grade` cannot read.
#[derive(Serialize)]
#[serde(tag = "type", rename = "file")]
pub struct File<'a> {
    pub path: LossyPath<'a>,
    pub status: &'a str,
    pub mazes: Option<usize>,
    pub agrees_with: Vec<LossyPath<'a>>,
    pub renamed_from: Option<LossyPath<'a>>,
    pub message: Option<&'a str>,
    pub cause: Option<&'a str>,
    #[serde(flatten)]
    pub details: Option<Details<'a>>,
}

/// The result of one solution on one test.
#[derive(Serialize)]
#[serde(tag = "type", rename = "test")]
pub struct Test<'a> {
    pub path: LossyPath<'a>,
    pub status: &'a str,
    pub case: LossyPath<'a>,
    /// This is never `Some(false)`, as a public test has no such field.
    pub private: Option<bool>,
    pub mazes: Option<usize>,
    #[serde(flatten)]
    pub cost: Option<Cost>,
    pub message: Option<&'a str>,
    #[serde(flatten)]
    pub details: Option<Details<'a>>,
}

/// The result of one solution as a whole.
#[derive(Serialize)]
#[serde(tag = "type", rename = "solution")]
pub struct Solution<'a> {
    pub path: LossyPath<'a>,
    pub status: &'a str,
    pub case: Option<LossyPath<'a>>,
    #[serde(flatten)]
    pub cost: Option<Cost>,
    pub submission: LossyPath<'a>,
    pub best: bool,
    pub passed: Option<usize>,
    pub saved: Option<LossyPath<'a>>,
    pub total: Option<usize>,
    pub private_passed: Option<usize>,
    pub private_total: Option<usize>,
    pub message: Option<&'a str>,
    #[serde(flatten)]
    pub details: Option<Details<'a>>,
}

/// The mazes of one file that `grade` gives to no solution.
#[derive(Serialize)]
#[serde(tag = "type", rename = "left_out")]
pub struct LeftOut<'a> {
    pub path: LossyPath<'a>,
    pub mazes: usize,
    pub reason: &'a str,
    pub same_as: Option<LossyPath<'a>>,
}

/// One row of `coverage`.
#[derive(Serialize)]
#[serde(tag = "type", rename = "edge_case")]
pub struct EdgeCase<'a> {
    pub name: &'a str,
    pub status: &'a str,
    pub path: Option<LossyPath<'a>>,
    pub maze: Option<usize>,
    pub message: Option<&'a str>,
}

/// An input that holds the same mazes as another.
#[derive(Serialize)]
#[serde(tag = "type", rename = "duplicate")]
pub struct Duplicate<'a> {
    pub path: LossyPath<'a>,
    pub same_as: LossyPath<'a>,
}

/// An input that `coverage --fill` has written.
#[derive(Serialize)]
#[serde(tag = "type", rename = "added")]
pub struct Added<'a> {
    pub path: LossyPath<'a>,
}

/// A file that `prune` has deleted, or an input that has gone under `watch`.
#[derive(Serialize)]
#[serde(tag = "type", rename = "removed")]
pub struct Removed<'a> {
    pub path: LossyPath<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "warning")]
pub struct Warning<'a> {
    pub path: LossyPath<'a>,
    pub message: &'a str,
}

/// The last record of a report, with a count for each status.
#[derive(Serialize)]
#[serde(tag = "type", rename = "summary")]
pub struct Summary {
    #[serde(flatten)]
    pub counts: BTreeMap<&'static str, usize>,
}

/// The end of the first pass of a command that goes on watching.
#[derive(Serialize)]
#[serde(tag = "type", rename = "ready")]
pub struct Ready {}

/// The fields of a record that say what a solution has used.
#[derive(Serialize)]
pub struct Cost {
    pub seconds: f64,
    pub memory_kib: u64,
}

/// The fields of a record that go with its `message`.
#[derive(Serialize)]
pub struct Details<'a> {
    line: Option<usize>,
    column: Option<usize>,
    maze: Option<usize>,
    detail: &'a [String],
    hint: Option<&'a str>,
}

impl<'a> Details<'a> {
    pub fn of(diagnostic: &'a Diagnostic) -> Self {
        let Diagnostic { line, column, maze, ref detail, ref hint, .. } = *diagnostic;
        Self { line, column, maze, detail, hint: hint.as_deref() }
    }
}

/// A path as JSON holds it, with U+FFFD for each byte that is not UTF-8.
pub struct LossyPath<'a>(pub &'a Path);

impl Serialize for LossyPath<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&as_typed(self.0).to_string_lossy())
    }
}

/// One record as a line that is safe in a terminal.
pub(super) fn line(record: impl Serialize) -> String {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(record) else { return String::new() };
    fields.retain(|_, value| !value.is_null() && !value.as_array().is_some_and(Vec::is_empty));
    let mut text = String::new();
    for character in Value::Object(fields).to_string().chars() {
        match character {
            // JSON allows these control characters bare, but a terminal would obey them.
            '\x7f'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(character)),
            _ => text.push(character),
        }
    }
    text + "\n"
}
