//! Files that are no inputs, though whoever put them there probably meant them to be checked.

use crate::answers::{holds_mazes, resembles_an_answer};
use crate::console::{Diagnostic, shown};
use crate::corpus::layout::is_archive;
use crate::disk;
use std::path::Path;

/// A file or a link that is no input, and that gets a warning because it looks like test data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    Archive,
    /// It holds mazes, under a name that is not an input's.
    Misnamed,
    LinkedFolder,
    /// Nobody can tell whether it holds mazes.
    Unreadable,
    /// An expected answer with no input.
    LoneAnswer,
}

impl Stray {
    /// Whether a file with an unknown extension is a stray, and of which kind.
    pub fn of(path: &Path) -> Option<Self> {
        if disk::is_unreadable(path) {
            Some(Self::Unreadable)
        } else if is_archive(path) {
            path.is_file().then_some(Self::Archive)
        } else {
            holds_mazes(path).then_some(Self::Misnamed)
        }
    }

    /// Like [`Stray::of`], for a file that is named as an expected answer and has no input.
    pub fn of_unused_answer(path: &Path) -> Option<Self> {
        if resembles_an_answer(path) || disk::is_unreadable(path) {
            return Some(Self::LoneAnswer);
        }
        Self::of(path)
    }

    pub fn warning(self) -> &'static str {
        match self {
            Self::Archive => "this is an archive, and the inputs in it are not read: unpack it",
            Self::Misnamed => "this holds mazes, but only *.in and *.txt are inputs: rename it",
            Self::LinkedFolder => {
                "this is a link to a folder, and is not followed: give it as a PATH"
            }
            Self::Unreadable => "this cannot be read, so it may hold mazes that are not checked",
            Self::LoneAnswer => {
                "this expected answer has no input, so it is not checked: name it after its input, or delete it"
            }
        }
    }
}

/// What `verify` says of a [`Stray::LoneAnswer`].
pub fn lone_answer_error(file: &Path) -> Diagnostic {
    Diagnostic::new(format!(
        "the expected answer {} has no input, so it cannot be checked",
        shown(file)
    ))
    .with_hint("name it after its input, or delete it")
}
