//! The part of the disk that one command works on.

use super::case::arguments;
use super::names::Role;
use super::root::{Root, default_cases};
use crate::console::{Diagnostic, shown};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// All the PATHs of one command.
pub struct Scope {
    /// The PATHs, of which there is at least one.
    pub paths: Vec<PathBuf>,
    pub roots: Vec<Root>,
    /// These PATHs and `--snapshots` as the user would type them, for the commands in our hints.
    pub arguments: String,
}

impl Scope {
    /// `given` are the PATHs that the user typed, and `snapshots` is the value of `--snapshots`.
    pub fn new(given: &[PathBuf], snapshots: Option<&Path>) -> Result<Self> {
        let message = "--snapshots takes one PATH, as the snapshots of several could collide";
        ensure!(
            snapshots.is_none() || given.len() <= 1,
            Diagnostic::new(message).with_hint("run the command once for each PATH")
        );
        let paths = if given.is_empty() { vec![default_cases()] } else { given.to_vec() };
        let roots = paths.iter().map(|path| Root::new(path, snapshots)).collect();
        Ok(Self { paths, roots, arguments: arguments(given, snapshots) })
    }

    /// The PATH that a message about all of them is filed under.
    pub fn first(&self) -> &Path {
        &self.paths[0]
    }

    /// Whether we may write answers and snapshots, so that a hint may name a command that does.
    pub fn is_writable(&self) -> bool {
        self.roots.iter().all(Root::is_writable)
    }

    /// Whether a snapshot is named as a PATH. It may be an orphan, and so stand for no input.
    pub fn names_a_snapshot(&self) -> bool {
        self.paths.iter().any(|path| Role::of(path) == Role::Snapshot)
    }

    pub fn no_inputs(&self) -> Diagnostic {
        let names: Vec<_> = self.paths.iter().map(shown).collect();
        Diagnostic::new(format!("there are no inputs in {}", names.join(", "))).with_hint(
            "inputs are *.in and *.txt files that hold mazes; `ignatius init` writes some",
        )
    }
}
