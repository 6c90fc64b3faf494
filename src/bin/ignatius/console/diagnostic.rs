//! What there is to say about a file: the cause, the place and the remedy. Errors carry one too.

use crate::console::quote::{shown, unreadable};
use anstyle::{AnsiColor, Style};
use ignatius::{Fault, InputError};
use serde::Serialize;
use std::io;
use std::path::{Path, PathBuf};

/// All its texts are safe to print.
#[derive(Clone, Debug, Default, Hash, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub message: String,
    /// Why an answer differs from its snapshot, if the snapshot has a fingerprint to tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The file that the line and the column are in.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maze: Option<usize>,
    /// Lines to show with the message, such as an excerpt, a diff or a solution's stderr.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub detail: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Whether it is an I/O failure, which may pass by itself.
    #[serde(skip)]
    pub is_transient: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    InputEdited,
    /// The input is the same, so this is a regression.
    AnswerChanged,
}

impl Cause {
    pub fn words(self) -> &'static str {
        match self {
            Self::InputEdited => "the input was edited",
            Self::AnswerChanged => "same input, another answer",
        }
    }
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Only the message and the cause.
    pub fn in_short(self) -> Self {
        Self { cause: self.cause, ..Self::new(self.message) }
    }

    pub fn no_mazes(file: &Path) -> Self {
        Self::new(format!("{} holds no maze", shown(file)))
            .with_hint("an empty input is usually a failed copy: copy it again, or delete it")
    }

    pub fn lone_answer(file: &Path) -> Self {
        Self::new(format!(
            "the expected answer {} has no input, so it cannot be checked",
            shown(file)
        ))
        .with_hint("name it after its input, or delete it")
    }

    /// For an error that the reader met in `file`.
    pub fn of_input(error: InputError, file: &Path) -> Self {
        let InputError::Refused(refusal) = error else {
            let message = format!("{}: {error}", unreadable(file));
            return Self { is_transient: true, ..Self::new(message) };
        };
        let mut diagnostic = Self::new(refusal.message).with_hint(refusal.hint);
        diagnostic.point_at(refusal.line, &refusal.excerpt, refusal.caret);
        Self {
            file: Some(file.to_owned()),
            line: Some(refusal.line),
            column: Some(refusal.column),
            maze: Some(refusal.maze),
            ..diagnostic
        }
    }

    /// Quotes the line that has this number, with a caret after so many of its columns.
    pub fn point_at(&mut self, number: usize, line: &str, caret: usize) {
        let number = number.to_string();
        self.detail.push(format!("{number} | {line}").trim_end().to_owned());
        self.detail.push(format!("{} | {}^", " ".repeat(number.len()), " ".repeat(caret)));
    }

    /// For a fault in the answer that is called `name`.
    pub fn of_fault(fault: &Fault, name: &str) -> Self {
        Self::in_answer(name, fault.maze, fault.line, &fault.message)
    }

    /// For something that is wrong at this place in the answer that is called `name`.
    pub fn in_answer(name: &str, maze: usize, line: usize, message: &str) -> Self {
        let message = format!("maze {maze}, line {line} of {name}: {message}");
        Self { line: Some(line), maze: Some(maze), ..Self::new(message) }
    }

    /// The diagnostic as a compiler would show an error, with ANSI colours.
    pub fn coloured(&self) -> String {
        let red = AnsiColor::Red.on_default().bold();
        let bold = Style::new().bold();
        let mut text = format!("{red}error{red:#}: {bold}{}{bold:#}\n", self.message);
        if let Some(place) = self.place() {
            text += &format!("  --> {place}\n");
        }
        for line in &self.detail {
            text += &format!("  {line}\n");
        }
        if let Some(hint) = &self.hint {
            text += &format!("  {bold}hint{bold:#}: {hint}\n");
        }
        text
    }

    /// The same text as [`Diagnostic::coloured`], for a file.
    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.coloured()).to_string()
    }

    fn place(&self) -> Option<String> {
        let file = shown(self.file.as_ref()?);
        Some(format!("{file}:{}:{} (maze {})", self.line?, self.column?, self.maze?))
    }
}

impl From<anyhow::Error> for Diagnostic {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self {
            is_transient: error.is::<io::Error>(),
            ..Self::new(format!("{error:#}"))
        })
    }
}
