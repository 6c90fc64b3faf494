//! What there is to say about a file: the cause, the place and the remedy. Errors carry one too.

use super::quote::{shown, unreadable};
use anstyle::{AnsiColor, Style};
use ignatius::{Fault, InputError};
use std::io;
use std::path::{Path, PathBuf};

/// An error or a failure in words, with its place and its remedy. Its texts are safe to print.
#[derive(Clone, Debug, Default, Hash, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub message: String,
    /// The file that the line and the column are in.
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub maze: Option<usize>,
    /// Lines to show with the message, such as an excerpt, a diff or a solution's stderr.
    pub detail: Vec<String>,
    pub hint: Option<String>,
    /// Whether the hint holds a command, which is right only in the folder that we were started in.
    pub hints_at_a_command: bool,
    /// Whether it is an I/O failure, which may pass by itself.
    pub is_transient: bool,
}

/// A file or a folder that could not be used.
#[derive(Clone)]
pub struct FileError {
    pub path: PathBuf,
    pub diagnostic: Diagnostic,
}

impl FileError {
    pub fn new(path: &Path, diagnostic: impl Into<Diagnostic>) -> Self {
        Self { path: path.to_owned(), diagnostic: diagnostic.into() }
    }
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), hints_at_a_command: false, ..self }
    }

    pub fn with_command(self, hint: String) -> Self {
        Self { hint: Some(hint), hints_at_a_command: true, ..self }
    }

    pub fn no_mazes(file: &Path) -> Self {
        Self::new(format!("{} holds no maze", shown(file)))
            .with_hint("an empty input is usually a failed copy: copy it again, or delete it")
    }

    /// The diagnostic for an error that the reader met in `file`.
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

    /// The diagnostic for a fault in the answer that is called `name`.
    pub fn of_fault(fault: &Fault, name: &str) -> Self {
        Self::in_answer(name, fault.maze, fault.line, &fault.message)
    }

    /// The diagnostic for a mistake at this place in the answer that is called `name`.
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

    /// The diagnostic as it stands under a result line.
    pub fn indented(&self) -> String {
        let mut text = format!("    {}\n", self.message);
        text.extend(self.detail.iter().map(|line| detail_line(line)));
        if let Some(hint) = &self.hint {
            text += &format!("    {hint}\n");
        }
        text
    }

    /// The message and the hint, in one line.
    pub fn in_one_line(&self) -> String {
        match &self.hint {
            Some(hint) => format!("{}; {hint}", self.message),
            None => self.message.clone(),
        }
    }

    pub fn line_in_words(&self) -> Option<String> {
        Some(format!("line {}", self.line?))
    }

    fn place(&self) -> Option<String> {
        let file = shown(self.file.as_ref()?);
        Some(format!("{file}:{}:{} (maze {})", self.line?, self.column?, self.maze?))
    }
}

/// One line of a diff or of an excerpt.
pub fn detail_line(line: &str) -> String {
    let style = match line.as_bytes().first() {
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'+') => AnsiColor::Green.on_default(),
        _ => Style::new().dimmed(),
    };
    format!("    {style}{line}{style:#}\n")
}

impl From<anyhow::Error> for Diagnostic {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self {
            is_transient: error.is::<io::Error>(),
            ..Self::new(format!("{error:#}"))
        })
    }
}
