//! The PATHs of the commands that work on a corpus.

use crate::console::diagnostic::Diagnostic;
use crate::console::quote::shown;
use crate::corpus::layout::{Root, arguments, default_cases};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Paths {
    /// Folders or input files [default: cases, here or in a folder above]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Paths {
    /// There is at least one.
    pub fn all(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() {
            return vec![default_cases()];
        }
        self.paths.clone()
    }

    /// The one that a message about all of them is filed under.
    pub fn first(&self) -> PathBuf {
        self.all().swap_remove(0)
    }

    pub fn roots(&self, snapshots: Option<&Path>) -> Result<Vec<Root>> {
        Root::all(&self.all(), snapshots)
    }

    /// What to write after the name of another command, to give it the same corpus.
    pub fn arguments(&self, snapshots: Option<&Path>) -> String {
        arguments(&self.paths, snapshots)
    }

    pub fn no_inputs(&self) -> Diagnostic {
        let names: Vec<_> = self.all().iter().map(shown).collect();
        Diagnostic::new(format!("there are no inputs in {}", names.join(", "))).with_hint(
            "inputs are *.in and *.txt files that hold mazes; `ignatius init` writes some",
        )
    }
}
