//! The scratch folder in which solutions are built and run, so that nothing is written beside them.

use super::confinement;
use super::launcher::{self, Launched, OutputCheck, Program, Surroundings};
use super::limits::Limits;
use crate::sys::signals::{self, Interrupt};
use crate::{console, sys};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

/// The hidden first argument that makes `ignatius` wait for its parent's end, and then remove the
/// scratch folder. After `kill -9`, nobody else could.
pub const CLEANER_COMMAND: &str = "__cleaner";

const PREFIX: &str = "ignatius-";

/// The temporary folder that holds every build, test input and run of one command.
pub struct Workspace {
    pub path: PathBuf,
    pub is_confined: bool,
    /// Whether the calls of a solution are filtered too, as they are wherever that is possible.
    pub is_filtered: bool,
    cleaner: Child,
}

impl Workspace {
    /// From now on, Ctrl-C kills the solutions, removes the folder and calls `exit`. Ctrl-Z
    /// suspends them with us.
    pub fn new(is_confined: bool, exit: fn(Interrupt)) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir();
        let folder = folder.context("cannot make a scratch folder")?;
        let path = folder.path().to_owned();
        // It will hold private tests, and the temporary folder is open to all.
        sys::rights::make_private(&path, &path);
        let on_interrupt = move |interrupt| {
            sys::begin_to_end();
            launcher::stop_all_for_good();
            remove_when_free(&path);
            exit(interrupt);
        };
        signals::on_interrupt(on_interrupt).context("cannot listen for signals")?;
        signals::on_suspend(launcher::pause_all_during).context("cannot listen for signals")?;
        signals::restore_for_children().context("cannot listen for signals")?;
        let cleaner = start_cleaner(folder.path()).context("cannot start the cleaner")?;
        let is_filtered = is_confined && sys::confinement::is_possible(true);
        if is_confined && !is_filtered {
            console::warning(confinement::WITHOUT_FILTER);
        }
        Ok(Self { path: folder.keep(), is_confined, is_filtered, cleaner })
    }

    /// A new empty folder. No program can read it unless it is told that it may.
    pub fn new_folder(&self) -> Result<Folder> {
        let folder = tempfile::Builder::new().prefix("in-").tempdir_in(&self.path);
        Ok(Folder { path: folder.context("cannot make a scratch folder")?.keep() })
    }

    /// Runs a program to its end or to a limit. The inner error says that it could not be started.
    pub fn launch(
        &self,
        program: &Program,
        limits: Limits,
        check: Option<OutputCheck>,
    ) -> Result<Launched> {
        launcher::launch(program, limits, check, &self.cleaner)
    }

    /// A compiler that runs in `folder`, and needs to read these paths. It is the user's own tool,
    /// and must make its output executable, so its calls are not filtered.
    pub fn compiler(&self, command: Vec<OsString>, folder: &Path, needs: &[PathBuf]) -> Program {
        let access = self.is_confined.then(|| confinement::access(folder, needs, false));
        Program { command, surroundings: Surroundings::Scratch(folder.into()), access }
    }

    /// Like [`Workspace::compiler`], for a solution.
    pub fn solution(&self, command: Vec<OsString>, folder: &Path, needs: &[PathBuf]) -> Program {
        let access = self.is_confined.then(|| confinement::access(folder, needs, self.is_filtered));
        Program { command, surroundings: Surroundings::Scratch(folder.into()), access }
    }

    /// A tool that runs in `folder`, and is asked where it is installed. We do not know yet what it
    /// needs, so it may read anything. It can change nothing but `scratch`.
    pub fn query(&self, command: Vec<OsString>, folder: &Path, scratch: &Path) -> Program {
        let surroundings = Surroundings::Query { folder: folder.into(), scratch: scratch.into() };
        Program { surroundings, ..self.solution(command, scratch, &["/".into()]) }
    }
}

/// A scratch folder, which is removed when it is dropped.
pub struct Folder {
    pub path: PathBuf,
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove_when_free(&self.path);
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        remove_when_free(&self.path);
        // Waiting closes its standard input, and it then finds nothing to do.
        let _ = self.cleaner.wait();
    }
}

fn start_cleaner(folder: &Path) -> io::Result<Child> {
    let mut command = launcher::helper(CLEANER_COMMAND, None)?;
    command.arg(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

/// The cleaner's own `main`.
pub fn clean_up_after_parent(folder: &Path) -> Result<()> {
    let is_ours = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
    let is_temporary = folder.parent() == Some(&std::path::absolute(std::env::temp_dir())?);
    ensure!(is_ours && is_temporary, "this command is only for ignatius itself");
    io::copy(&mut io::stdin(), &mut io::sink())?;
    remove_when_free(folder);
    Ok(())
}

/// A solution that is being killed may still use the folder for a moment.
fn remove_when_free(folder: &Path) {
    for _ in 0..50 {
        if sys::files::remove_tree(folder).is_ok() || !folder.exists() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}
