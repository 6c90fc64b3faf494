//! Reading the files of a case, and telling an input from a file that only has the name of one.

use super::case::Case;
use super::names::{is_txt, spellings};
use super::stamp::Stamp;
use crate::finding::{Finding, unreadable};
use crate::outcome::{Outcome, Status};
use crate::wording::shown;
use anyhow::{Context, Result, bail, ensure};
use ignatius::{InputError, Maze, Reader, resembles_mazes};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Gives each maze of a case to `visit`. The outcome is `Skipped`, or else `Ok` with the count of
/// mazes and the reader's warnings.
pub fn read(case: &Case, mut visit: impl FnMut(&Maze) -> Result<()>) -> Result<Outcome> {
    let path = &case.input;
    let mut reader = Reader::new(File::open(path).with_context(|| unreadable(path))?);
    let failure = loop {
        match reader.next_maze() {
            Ok(Some(maze)) => visit(maze)?,
            Ok(None) => break None,
            Err(error) => break Some(error),
        }
    };
    let mazes = reader.mazes_read();
    if mazes == 0 && !matches!(failure, Some(InputError::Io(_))) && is_note(case) {
        return Ok(Outcome::new(path, Status::Skipped));
    }
    if let Some(error) = failure {
        bail!(Finding::of_input(error, path));
    }
    ensure!(mazes > 0, Finding::no_mazes(path));
    let warnings = reader.warnings().iter().map(ToString::to_string).collect();
    Ok(Outcome { mazes: Some(mazes), warnings, ..Outcome::new(path, Status::Ok) })
}

/// Another input that has the same `.out`.
pub(super) fn rival(input: &Path) -> Option<PathBuf> {
    let identity = Stamp::of(input).map(|stamp| stamp.identity);
    spellings(input).filter(|other| other != input).find(|other| {
        // Where letter case does not count, the other spellings are this very file.
        let is_itself =
            |stamp: Stamp| Some(stamp.identity) == identity && is_txt(other) == is_txt(input);
        Stamp::of(other).is_some_and(|it| it.is_file && !is_itself(it)) && !is_prose(other)
    })
}

fn is_note(case: &Case) -> bool {
    let has_snapshot = || case.snapshot.exists() && rival(&case.input).is_none();
    !case.named && is_prose(&case.input) && !has_snapshot()
}

fn is_prose(path: &Path) -> bool {
    is_txt(path) && File::open(path).and_then(resembles_mazes).is_ok_and(|resembles| !resembles)
}

/// Whether a file that is no input by its name opens with a maze. Copies that editors and
/// downloads make of an input, such as `x.in~` and `x.in.part`, do not count.
pub fn is_misnamed_input(path: &Path) -> bool {
    let name = shown(path.file_name().unwrap_or_default()).to_lowercase();
    let leftovers =
        ["~", "#", ".bak", ".orig", ".tmp", ".swp", ".part", ".crdownload", ".download"];
    let is_copy = leftovers.iter().any(|end| name.ends_with(end))
        || [".in.", ".txt.", ".out."].iter().any(|middle| name.contains(middle));
    let opens_with_maze =
        |file: File| matches!(Reader::new(file.take(1 << 20)).next_maze(), Ok(Some(_)));
    !is_copy && open_if_present(path).is_ok_and(|file| file.is_some_and(opens_with_maze))
}

/// Opens a companion file. It looks first, as opening a pipe would wait for ever.
pub(super) fn open_if_present(path: &Path) -> Result<Option<File>> {
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => File::open(path).map(Some),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(error) if is_absence(&error) => Ok(None),
        Err(error) => Err(error),
    }
    .with_context(|| unreadable(path))
}

/// Up to `most` bytes of a companion file.
pub(super) fn read_start(path: &Path, most: usize) -> Result<Option<Vec<u8>>> {
    let Some(file) = open_if_present(path)? else { return Ok(None) };
    let mut bytes = Vec::with_capacity(most);
    file.take(most as u64).read_to_end(&mut bytes).with_context(|| unreadable(path))?;
    Ok(Some(bytes))
}

/// Whether the system confirms that nothing has this name.
pub(super) fn is_absent(path: &Path) -> bool {
    path.symlink_metadata().is_err_and(|error| is_absence(&error))
}

pub(super) fn is_absence(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename)
}
