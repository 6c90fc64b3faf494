//! The flags that several commands share.

use crate::corpus::layout::Scope;
use crate::sys::parallel::{cores, threads_that_fit};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Paths {
    /// Folders or input files [default: cases, here or in a folder above]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Paths {
    pub fn scope(&self, snapshots: Option<&Path>) -> anyhow::Result<Scope> {
        Scope::new(&self.paths, snapshots)
    }
}

#[derive(Args)]
pub struct CorpusFlags {
    /// Keep the snapshots of the one PATH in this folder
    #[arg(long, value_name = "DIR")]
    pub snapshots: Option<PathBuf>,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Jobs {
    /// Work on this many things at a time [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        // More threads than this only cost memory.
        const MOST: usize = 256;
        self.jobs.map_or_else(cores, usize::from).min(MOST).min(threads_that_fit())
    }
}
