//! One input, and the paths of all the files that go with it.

use super::listings::{Listings, file_key};
use super::names::{CASES, parent, stem};
use super::owners::inputs_of_snapshot;
use super::pairing::{expected_answers, inputs_answered_by};
use super::root::{Location, Root};
use crate::console::pasteable;
use crate::corpus::Task;
use crate::disk::{self, Place, folder_of, is_absent, is_same_file};
use crate::sys;
use std::path::{Path, PathBuf};

/// An input, with the paths of its snapshot and of the other files that concern it. The lists are
/// boxed to save memory, as a daemon may hold a flood of cases.
#[derive(Clone)]
pub struct Case {
    pub input: PathBuf,
    pub snapshot: PathBuf,
    pub location: Location,
    /// Whether it is the only PATH. Then it is never skipped.
    pub is_named: bool,
    /// The files that are named as somebody else's answers to it.
    pub expected: Box<[PathBuf]>,
    /// The inputs that this file is the expected answer to, unless it holds mazes.
    pub answers_to: Box<[PathBuf]>,
    /// Other inputs that would have the same `.out`.
    pub shares_out: Box<[PathBuf]>,
    /// Other inputs that would have the same snapshot.
    pub shares_snapshot: Box<[PathBuf]>,
    /// Another input whose path differs only in letter case, if the caller has met one.
    pub namesake: Option<Box<Path>>,
}

impl Case {
    /// The case of an input under `root`.
    pub fn locate(input: &Path, root: &Root, listings: &mut Listings) -> Self {
        let mut expected = expected_answers(input, listings);
        let mut answers_to = inputs_answered_by(input, listings);
        // A file that was once accepted as an input stays one, whatever becomes of its content.
        expected.retain(|answer| !has_own_snapshot(answer, root, listings));
        if !answers_to.is_empty() && has_own_snapshot(input, root, listings) {
            answers_to.clear();
        }
        expected.retain(|answer| !listings.ignores.names(answer, false));
        let snapshot = root.snapshot_of(input, listings);
        let mut case = Self {
            input: input.to_owned(),
            snapshot: snapshot.path,
            location: snapshot.location,
            is_named: false,
            expected: expected.into(),
            answers_to: answers_to.into(),
            shares_out: Box::default(),
            shares_snapshot: Box::default(),
            namesake: None,
        };
        case.find_collisions(root, listings);
        case
    }

    fn find_collisions(&mut self, root: &Root, listings: &mut Listings) {
        let input = &self.input;
        let mut shares_out = Vec::new();
        let mut shares_snapshot = Vec::new();
        for other in inputs_of_snapshot(&self.snapshot, root, listings) {
            let is_beside = parent(&other) == parent(input);
            if other == *input || listings.ignores.names(&other, false) {
                continue;
            }
            if is_beside && sys::is_same_name(stem(&other), stem(input)) {
                if !is_another_spelling(&other, input) {
                    shares_out.push(other);
                }
            } else if is_same_file(&other, input) {
                // A link to this input has the same answer, so they can share a snapshot.
            } else if is_beside || self.gives_way_to(&other, root, listings) {
                shares_snapshot.push(other);
            }
        }
        self.shares_out = shares_out.into();
        self.shares_snapshot = shares_snapshot.into();
    }

    /// Whether an input in another folder has a claim to its snapshot.
    fn gives_way_to(&self, other: &Path, root: &Root, listings: &mut Listings) -> bool {
        match self.location {
            // An input in `cases` has the first claim, and so has one whose snapshots were given.
            Location::BesideCases | Location::Given => false,
            Location::Nearest | Location::Plain => {
                !root.holds(other) || root.snapshot_of(other, listings).path == self.snapshot
            }
        }
    }

    pub fn out(&self) -> PathBuf {
        self.input.with_extension("out")
    }

    pub fn error_file(&self) -> PathBuf {
        self.input.with_added_extension("error")
    }

    pub fn pending(&self) -> PathBuf {
        self.snapshot.with_added_extension("new")
    }

    /// Where the ledger of its folder should lie. `accept` makes a corpus of a plain folder.
    pub fn ledger_place(&self, task: Task) -> Place {
        let is_plain = self.location == Location::Plain && task != Task::Accept;
        if is_plain { Place::Cache } else { Place::Hidden }
    }

    /// Whether no input is at its path. An input that only cannot be read is not gone.
    pub fn is_gone(&self) -> bool {
        match self.input.metadata() {
            Ok(metadata) => !metadata.is_file(),
            Err(_) => is_absent(&self.input),
        }
    }

    /// Whether we may write its answer and its snapshot.
    pub fn is_writable(&self) -> bool {
        disk::can_create(&self.input) && disk::can_create(&self.snapshot)
    }

    /// The hint for an input whose answer cannot be kept beside it.
    pub fn hint_to_solve(&self) -> String {
        format!("to print the answer instead: ignatius solve {}", pasteable(&self.input))
    }

    /// A command line such as `ignatius accept cases/x.in`, for a hint about this case.
    pub fn command(&self, name: &str) -> String {
        let snapshots = (self.location == Location::Given).then(|| folder_of(&self.snapshot));
        format!("ignatius {name}{}", arguments(std::slice::from_ref(&self.input), snapshots))
    }
}

fn has_own_snapshot(file: &Path, root: &Root, listings: &mut Listings) -> bool {
    let is_only_input = listings.inputs(parent(file), &file_key(file)) == [file];
    is_only_input && !is_absent(&root.snapshot_of(file, listings).path)
}

/// Where letter case does not count, the user may type `x.in` for the file `X.IN`.
fn is_another_spelling(first: &Path, second: &Path) -> bool {
    first.as_os_str().eq_ignore_ascii_case(second) && is_same_file(first, second)
}

/// The words that give a command these PATHs, each with a space before it.
pub fn arguments(paths: &[PathBuf], snapshots: Option<&Path>) -> String {
    let mut words = String::new();
    if paths != [Path::new(CASES)] {
        for path in paths {
            words += &format!(" {}", pasteable(path));
        }
    }
    if let Some(folder) = snapshots {
        words += &format!(" --snapshots {}", pasteable(folder));
    }
    words
}

/// The command that draws one maze of `input`.
pub fn show_command(input: &Path, maze: usize) -> String {
    format!("ignatius show {} --maze {maze}", pasteable(input))
}
