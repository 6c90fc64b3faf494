//! Everything that can be wrong with an input, and the words for it.

use crate::maze::size::Size;
use crate::text::{counted, printable_characters};

/// This many title lines may stand before the first maze.
pub(super) const MOST_TITLES: usize = 10;

/// A row that is too long is counted only this far past its end, because its line may never end.
pub(super) const MOST_EXTRA: usize = 1_000_000;

pub(super) enum Problem {
    Binary,
    MergeConflict,
    LfsPointer,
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
    /// The problem that the first character of `word` is no cell.
    pub fn unknown_cell(word: &[u8]) -> Self {
        Self::UnknownCell(printable_characters(word).into_iter().next().unwrap_or_default())
    }

    /// Whether it belongs to the maze before the one that was expected.
    pub fn follows_a_maze(&self) -> bool {
        matches!(self, Self::ExtraRow(_) | Self::TextAfterMaze)
    }

    pub fn message(&self) -> String {
        match *self {
            Self::Binary => "this is a binary file, not text".into(),
            Self::MergeConflict => "this line marks a merge conflict".into(),
            Self::LfsPointer => "this is a Git LFS pointer, and not the file itself".into(),
            Self::EarlyCtrlZ => "text goes on after a Ctrl-Z".into(),
            Self::NoMaze => "there is text here, but no maze after it".into(),
            Self::LongTitle => {
                "this line is no size, and at over 1 KiB too long for a title".into()
            }
            Self::ManyTitles => {
                format!("more than {MOST_TITLES} title lines stand before the first maze")
            }
            Self::MissingSize => "this row has no size line before it".into(),
            Self::NotANumber => "this size is not a number".into(),
            Self::NegativeSide => "this size is negative".into(),
            Self::ZeroSide => "this size is zero".into(),
            Self::TooLarge => {
                "this size is too large: the limit is 100,000,000 cells in one maze".into()
            }
            Self::EndsInSize => "the file ends inside a size, after one number".into(),
            Self::WrongCount { declared, found } => {
                let declared = counted(declared, "maze");
                let found = found.map_or("more".to_owned(), |found| found.to_string());
                format!("this line gives a count of {declared}, but the file holds {found}")
            }
            Self::UnknownCell(ref cell) => format!("unknown cell `{cell}`"),
            Self::RowLength { size, row, found, .. } => {
                let fault = if found < size.columns { "short" } else { "long" };
                let at_least = if found >= size.columns + MOST_EXTRA { "at least " } else { "" };
                let cells = counted(found, "cell");
                format!("row {row} is too {fault}: it has {at_least}{cells}, not {}", size.columns)
            }
            Self::EndsInMaze { size, rows_read } => {
                let rows = counted(size.rows, "row");
                format!("the file ends inside a maze, after {rows_read} of its {rows}")
            }
            Self::ExtraRow(size) => {
                format!("the maze has more rows than the {} declared", size.rows)
            }
            Self::TextAfterMaze => {
                "text stands after the maze, where only a size or the end may follow".into()
            }
        }
    }

    pub fn hint(&self) -> String {
        match *self {
            Self::Binary => {
                "save the mazes as plain text: UTF-8, or UTF-16 with a byte order mark".into()
            }
            Self::MergeConflict => "keep the lines that you want, and delete the markers".into(),
            Self::LfsPointer => "fetch the file with `git lfs pull`".into(),
            Self::EarlyCtrlZ => "Ctrl-Z may only end a file; delete it".into(),
            Self::NoMaze
            | Self::LongTitle
            | Self::MissingSize
            | Self::NotANumber
            | Self::EndsInSize => "a maze begins with its rows and columns, as in `5 6`".into(),
            Self::ManyTitles => "delete them, or begin each with # to make it a comment".into(),
            Self::NegativeSide => "a maze has at least 1 row and 1 column".into(),
            Self::ZeroSide => {
                "a maze has at least 1 row and 1 column; `0 0` may only be the last line".into()
            }
            Self::TooLarge => {
                "check the size line; if this is a row, its size line is missing".into()
            }
            Self::WrongCount { .. } => "correct the count, or delete it: it is not needed".into(),
            Self::UnknownCell(ref cell) => hint_for_cell(cell).into(),
            Self::RowLength { size, row: 1, found, .. } if found == size.rows => {
                let columns = size.columns;
                format!("are rows and columns swapped? Rows come first: try `{columns} {found}`")
            }
            Self::RowLength { size, like_size: true, .. } => {
                let rows = size.rows;
                format!("if this is the next maze's size, this one has fewer than its {rows} rows")
            }
            Self::RowLength { size, .. } => {
                let cells = counted(size.columns, "cell");
                format!("the size is {size}, so every row has {cells}, on one line")
            }
            Self::EndsInMaze { size, .. } => {
                format!("was it copied whole? If so, correct the size, {size}")
            }
            Self::ExtraRow(size) => {
                format!("correct the size, {size}, or give the next maze its own size line")
            }
            Self::TextAfterMaze => {
                "delete it, or put it on a line that begins with # to make it a comment".into()
            }
        }
    }
}

fn hint_for_cell(cell: &str) -> &'static str {
    match cell {
        "#" | "*" | "█" | "×" => "a trap is X",
        "…" => "an editor may have turned `...` into one character; type the dots again",
        "\"" | "'" => "save the cells without quotes",
        _ => "floor is `.`, a trap is X, and a monster is 1 to 9",
    }
}
