//! What a file is, where its name alone cannot tell: an input, a note, or somebody's answer.

use crate::answers::{Reading, holds_mazes, read_mazes, resembles_an_answer};
use crate::console::{Diagnostic, unreadable};
use crate::corpus::layout::{Case, Role, has_extension, may_hold_answers, parent};
use crate::sys::memory::ensure_room;
use anyhow::{Context, Result, ensure};
use ignatius::{InputError, Maze, resembles_mazes};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Gives each maze of a case to `visit` with its number, and returns [`whole_reading`].
pub fn read_case(
    case: &Case,
    visit: impl FnMut(&Maze, usize) -> Result<()>,
) -> Result<Option<Reading>> {
    whole_reading(case, read_mazes(open_input(case)?, visit)?)
}

/// This covers all the work on a maze: its search, its route and its text.
pub const MOST_BYTES_FOR_A_CELL: usize = 8;

/// Fails unless there is memory for the work on `maze`.
pub fn ensure_room_for(maze: &Maze) -> io::Result<()> {
    ensure_room(MOST_BYTES_FOR_A_CELL * maze.size().cells())
}

pub fn open_input(case: &Case) -> Result<File> {
    File::open(&case.input).with_context(|| unreadable(&case.input))
}

/// Gives `None` for a note such as `README.txt`, and fails for an input that is faulty or holds no
/// maze.
pub fn whole_reading(case: &Case, reading: Reading) -> Result<Option<Reading>> {
    let is_unreadable = matches!(reading.error, Some(InputError::Io(_)));
    if reading.mazes == 0 && !is_unreadable && is_note(case) {
        return Ok(None);
    }
    let reading = reading.whole(&case.input)?;
    ensure!(reading.mazes > 0, Diagnostic::no_mazes(&case.input));
    Ok(Some(reading))
}

/// Whether a file has nothing like a maze in it, and was never meant as an input.
pub fn is_note(case: &Case) -> bool {
    if case.is_named || !is_prose(&case.input) {
        return false;
    }
    // A snapshot or an answer shows that it was meant as one, unless they are another input's.
    let has_answer = case.expected.iter().any(|answer| resembles_an_answer(answer));
    let was_an_input = case.snapshot.exists() || has_answer;
    !was_an_input || first_input(&case.shares_out).is_some()
}

/// The first of `candidates` that is a file and is not a note.
pub fn first_input(candidates: &[PathBuf]) -> Option<&PathBuf> {
    candidates.iter().find(|candidate| candidate.is_file() && !is_prose(candidate))
}

/// A `.in` is always meant as an input. A `.txt` or a name with no extension may be anything.
fn is_prose(path: &Path) -> bool {
    if has_extension(path, "in") {
        return false;
    }
    File::open(path).and_then(resembles_mazes).is_ok_and(|resembles| !resembles)
}

/// Whether the file of `case` is no input, but the expected answer to another.
pub fn is_expected_answer(case: &Case) -> bool {
    !case.answers_to.is_empty() && !holds_mazes(&case.input)
}

/// Whether a file that was skipped as a note is an answer such as `output1.txt`, with no input.
pub fn is_lone_answer(note: &Path) -> bool {
    (may_hold_answers(note) || may_hold_answers(parent(note))) && resembles_an_answer(note)
}

/// The expected answers of `case`, less the files that only have the name of one.
pub fn expected_answers(case: &Case) -> impl Iterator<Item = &PathBuf> {
    case.expected.iter().filter(|path| match Role::of(path) {
        // Beside `A.in`, the file `a.out` is more likely to be a compiled program.
        Role::Out if **path == case.input.with_file_name("a.out") => resembles_an_answer(path),
        Role::Expected | Role::Out => true,
        _ => !holds_mazes(path),
    })
}
