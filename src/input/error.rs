//! Why an input is refused: the place, the cause and a hint at the remedy.

use std::io;

/// Why a [`Reader`](crate::Reader) gave no maze.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not in an accepted form.
    #[error(transparent)]
    Refused(Box<Refusal>),
}

/// A fault in an input. Its texts are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}, maze {maze}: {message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The line of the fault, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// The maze that it is in or follows, from 1.
    pub maze: usize,
    /// What is wrong.
    pub message: String,
    /// The likely cause, or what to do.
    pub hint: String,
    /// The line, clipped to the part around the fault.
    pub excerpt: String,
    /// The width in a terminal of the part of `excerpt` before the fault.
    pub caret: usize,
}

/// Why a text is not one [`Maze`](crate::Maze).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMazeError {
    /// The text is not in an accepted form.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The text holds no maze.
    #[error("the text holds no maze")]
    NoMaze,
    /// The text holds more than one maze. A [`Reader`](crate::Reader) gives them all.
    #[error("the text holds more than one maze")]
    SeveralMazes,
}
