//! The scratch folder in which solutions are built and run, so that nothing is written beside them.

use super::launcher;
use crate::sys::signals::{self, Interrupt};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;

pub struct Workspace(TempDir);

impl Workspace {
    /// From now on, Ctrl-C kills the solutions, removes the folder and calls `exit`. Ctrl-Z
    /// suspends them with us.
    pub fn new(exit: fn(Interrupt)) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("ignatius-").tempdir();
        let folder = folder.context("cannot make a scratch folder")?;
        let path = folder.path().to_owned();
        let on_interrupt = move |interrupt| {
            launcher::stop_all_for_good();
            remove_when_free(&path);
            exit(interrupt);
        };
        signals::on_interrupt(on_interrupt).context("cannot listen for signals")?;
        signals::on_suspend(launcher::pause_all_during).context("cannot listen for signals")?;
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A new empty folder, which is removed when it is dropped.
    pub fn new_folder(&self) -> Result<TempDir> {
        let folder = tempfile::Builder::new().prefix("build-").tempdir_in(self.path());
        folder.context("cannot make a scratch folder")
    }
}

/// A solution that is being killed may still use the folder for a moment.
fn remove_when_free(folder: &Path) {
    for _ in 0..50 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}
