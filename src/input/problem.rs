//! Everything that can be wrong with an input, and the words for it.

use super::error::characters;
use super::rows::MOST_EXTRA;
use super::sizes::MOST_TITLES;
use crate::maze::Size;
use crate::text::counted;

const SIZE_FORM: &str = "a maze begins with its rows and columns, as in `5 6`";

pub(super) enum Problem {
    Binary,
    EarlyCtrlZ,
    NoMaze,
    LongTitle,
    ManyTitles,
    MissingSize,
    NotANumber,
    NegativeSide,
    ZeroSide,
    TooLarge,
    EndsInSize,
    /// `found` is `None` when there are more mazes than declared.
    WrongCount {
        declared: usize,
        found: Option<usize>,
    },
    UnknownCell(String),
    /// `like_size` says that the row reads as two numbers.
    RowLength {
        size: Size,
        row: usize,
        found: usize,
        like_size: bool,
    },
    EndsInMaze {
        size: Size,
        rows_read: usize,
    },
    ExtraRow(Size),
    TextAfterMaze,
}

impl Problem {
    /// For the first character of `word`.
    pub fn unknown_cell(word: &[u8]) -> Self {
        Self::UnknownCell(characters(word).into_iter().next().unwrap_or_default())
    }

    /// Whether it belongs to the maze before the one that was expected.
    pub fn follows_a_maze(&self) -> bool {
        matches!(self, Self::ExtraRow(_) | Self::TextAfterMaze)
    }

    /// The message and the hint.
    pub fn explain(&self) -> (String, String) {
        let (message, hint): (&str, &str) = match *self {
            Self::Binary => (
                "this is a binary file, not text",
                "save the mazes as plain text: UTF-8, or UTF-16 with a byte order mark",
            ),
            Self::EarlyCtrlZ => {
                ("text goes on after a Ctrl-Z", "Ctrl-Z may only end a file; delete it")
            }
            Self::NoMaze => ("there is text here, but no maze after it", SIZE_FORM),
            Self::LongTitle => {
                ("this line is no size, and at over 1 KiB too long for a title", SIZE_FORM)
            }
            Self::ManyTitles => (
                &format!("more than {MOST_TITLES} title lines stand before the first maze"),
                "delete them, or begin each with # to make it a comment",
            ),
            Self::MissingSize => ("this row has no size line before it", SIZE_FORM),
            Self::NotANumber => ("this size is not a number", SIZE_FORM),
            Self::NegativeSide => {
                ("this size is negative", "a maze has at least 1 row and 1 column")
            }
            Self::ZeroSide => (
                "this size is zero",
                "a maze has at least 1 row and 1 column; `0 0` may only be the last line",
            ),
            Self::TooLarge => (
                "this size is too large: the limit is 100,000,000 cells in one maze",
                "check the size line; if this is a row, its size line is missing",
            ),
            Self::EndsInSize => ("the file ends inside a size, after one number", SIZE_FORM),
            Self::WrongCount { declared, found } => (
                &format!(
                    "this line gives a count of {}, but the file holds {}",
                    counted(declared, "maze"),
                    found.map_or("more".to_owned(), |found| found.to_string())
                ),
                "correct the count, or delete it: it is not needed",
            ),
            Self::UnknownCell(ref cell) => (
                &format!("unknown cell `{cell}`"),
                match cell.as_str() {
                    "#" | "*" | "█" | "×" => "a trap is X",
                    "…" => {
                        "an editor may have turned `...` into one character; type the dots again"
                    }
                    "\"" | "'" => "save the cells without quotes",
                    _ => "floor is `.`, a trap is X, and a monster is 1 to 9",
                },
            ),
            Self::RowLength { size, row, found, like_size } => {
                let fault = if found < size.columns { "short" } else { "long" };
                let at_least = if found >= size.columns + MOST_EXTRA { "at least " } else { "" };
                let cells = counted(found, "cell");
                (
                    &format!(
                        "row {row} is too {fault}: it has {at_least}{cells}, not {}",
                        size.columns
                    ),
                    &if row == 1 && found == size.rows {
                        format!(
                            "are rows and columns swapped? Rows come first: try `{} {found}`",
                            size.columns
                        )
                    } else if like_size {
                        format!(
                            "if this is the next maze's size, this one has fewer than its {} rows",
                            size.rows
                        )
                    } else {
                        format!(
                            "the size is {size}, so every row has {}, on one line",
                            counted(size.columns, "cell")
                        )
                    },
                )
            }
            Self::EndsInMaze { size, rows_read } => (
                &format!(
                    "the file ends inside a maze, after {rows_read} of its {}",
                    counted(size.rows, "row")
                ),
                &format!("was it copied whole? If so, correct the size, {size}"),
            ),
            Self::ExtraRow(size) => (
                &format!("the maze has more rows than the {} declared", size.rows),
                &format!("correct the size, {size}, or give the next maze its own size line"),
            ),
            Self::TextAfterMaze => (
                "text stands after the maze, where only a size or the end may follow",
                "delete it, or put it on a line that begins with # to make it a comment",
            ),
        };
        (message.to_owned(), hint.to_owned())
    }
}
