//! Reports for programs: one object a line. Its fields are a contract; add, but never rename.

use super::diagnostic::Diagnostic;
use serde_json::{Map, Value};
use std::path::Path;

/// One object, whose fields keep their order.
pub struct Json(Map<String, Value>);

impl Json {
    pub fn of_type(name: &str) -> Self {
        Self(Map::new()).with("type", name)
    }

    /// Adds a field, unless its value is `None` or an empty list.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if !value.is_null() && !value.as_array().is_some_and(Vec::is_empty) {
            self.0.insert(name.to_owned(), value);
        }
        self
    }

    pub fn with_path<'a>(self, name: &str, path: impl Into<Option<&'a Path>>) -> Self {
        self.with(name, path.into().map(Path::to_string_lossy))
    }

    pub fn with_diagnostic(self, diagnostic: Option<&Diagnostic>) -> Self {
        let Some(diagnostic) = diagnostic else { return self };
        self.with("message", diagnostic.message.as_str())
            .with("line", diagnostic.line)
            .with("column", diagnostic.column)
            .with("maze", diagnostic.maze)
            .with("detail", diagnostic.detail.as_slice())
            .with("hint", diagnostic.hint.as_deref())
    }

    pub(super) fn into_line(self) -> String {
        let mut text = String::new();
        for character in Value::Object(self.0).to_string().chars() {
            match character {
                // JSON allows these control characters bare, but a terminal would obey them.
                '\x7f'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(character)),
                _ => text.push(character),
            }
        }
        text + "\n"
    }
}
