//! What there is to say about a file: the cause, the place and the remedy. Errors carry one too.

use crate::wording::shown;
use anstyle::{AnsiColor, Style};
use ignatius::{Fault, InputError};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// All its texts are safe to print.
#[derive(Clone, Debug, Default, Hash, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Finding {
    pub message: String,
    /// The file that the line and the column are in.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maze: Option<usize>,
    /// Lines to show with the message: an excerpt, a diff, the end of a crash.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub detail: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// It is an I/O failure, which may pass by itself.
    #[serde(skip)]
    pub transient: bool,
}

impl Finding {
    /// What a diagnostic opens with.
    pub const LABEL: &str = "error";

    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn no_mazes(file: &Path) -> Self {
        Self::new(format!("{} holds no maze", shown(file)))
            .with_hint("an empty input is usually a failed copy: copy it again, or delete it")
    }

    pub fn of_input(error: InputError, file: &Path) -> Self {
        let InputError::Refused(refusal) = error else {
            return Self { transient: true, ..Self::new(format!("{}: {error}", unreadable(file))) };
        };
        let number = refusal.line.to_string();
        Self {
            file: Some(file.to_owned()),
            line: Some(refusal.line),
            column: Some(refusal.column),
            maze: Some(refusal.maze),
            detail: vec![
                format!("{number} | {}", refusal.excerpt).trim_end().to_owned(),
                format!("{} | {}^", " ".repeat(number.len()), " ".repeat(refusal.caret)),
            ],
            ..Self::new(refusal.message).with_hint(refusal.hint)
        }
    }

    /// For a fault in the transcript that is called `name`.
    pub fn of_fault(fault: &Fault, name: &str) -> Self {
        let Fault { maze, line, message, .. } = fault;
        let message = format!("maze {maze}, line {line} of {name}: {message}");
        Self { line: Some(*line), maze: Some(*maze), ..Self::new(message) }
    }

    /// The finding as a compiler would show an error, with ANSI colours.
    pub fn diagnostic(&self) -> impl fmt::Display {
        Diagnostic(self)
    }
}

pub fn unreadable(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

impl From<anyhow::Error> for Finding {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self {
            transient: error.is::<io::Error>(),
            ..Self::new(format!("{error:#}"))
        })
    }
}

struct Diagnostic<'a>(&'a Finding);

impl fmt::Display for Diagnostic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { message, file, line, column, maze, detail, hint, .. } = self.0;
        let (red, bold) = (AnsiColor::Red.on_default().bold(), Style::new().bold());
        writeln!(f, "{red}{}{red:#}: {bold}{message}{bold:#}", Finding::LABEL)?;
        if let (Some(file), Some(line), Some(column), Some(maze)) = (file, line, column, maze) {
            writeln!(f, "  --> {}:{line}:{column} (maze {maze})", shown(file))?;
        }
        detail.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        hint.iter().try_for_each(|hint| writeln!(f, "  {bold}hint{bold:#}: {hint}"))
    }
}
