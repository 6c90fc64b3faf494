//! Choosing the tests of `grade`: the built-in ones, those of a corpus, and the private ones.

use super::input::TestInput;
use super::loader::{Loader, Suite};
use crate::console::{Diagnostic, FileError, shown};
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Root, default_cases};
use crate::disk::real_path;
use crate::grading::results::Origin;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Takes what there is to say about the files of the tests, as they are loaded.
pub trait Listener {
    fn warning(&mut self, path: &Path, message: &str);
    fn error(&mut self, error: FileError);
}

pub struct Selection {
    /// If this is given, the built-in tests are not used.
    pub cases: Option<PathBuf>,
    pub private: Option<PathBuf>,
}

impl Selection {
    /// The place on the disk that public tests are read from.
    pub fn public(&self) -> Option<PathBuf> {
        self.cases.clone().or_else(|| Some(default_cases()).filter(|cases| cases.is_dir()))
    }

    /// Loads the tests. It is an error if there is none, because every solution would then pass.
    pub fn suite(&self, loader: &Loader<'_>, listener: &mut dyn Listener) -> Result<Suite> {
        let mut inputs = if self.cases.is_none() { loader.builtin()? } else { Vec::new() };
        let mut private = Vec::new();
        if let Some(path) = &self.private {
            private = load(loader, path, true, listener)?;
        }
        if let Some(path) = self.public() {
            // The corpus may reach a private test too, by any name.
            let real = |input: &TestInput| real_path(&input.name.path);
            let secret: HashSet<_> = private.iter().map(real).collect();
            let public = load(loader, &path, self.cases.is_some(), listener)?;
            inputs.extend(public.into_iter().filter(|input| !secret.contains(&real(input))));
        }
        for mut input in private {
            input.name.origin = Origin::Private;
            inputs.push(input);
        }
        let suite = Suite::of(inputs);
        let has_private = suite.inputs.iter().any(|input| input.name.origin == Origin::Private);
        if let Some(path) = self.private.as_ref().filter(|_| !has_private) {
            let message = format!("each test in {} repeats a public or built-in one", shown(path));
            bail!(Diagnostic::new(message).with_hint("a private test needs mazes of its own"));
        }
        Ok(suite)
    }
}

/// The inputs under `path`. If it `is_required`, it must have a maze to give.
fn load(
    loader: &Loader<'_>,
    path: &Path,
    is_required: bool,
    listener: &mut dyn Listener,
) -> Result<Vec<TestInput>> {
    let survey = Survey::of_inputs(&[Root::new(path, None)]);
    survey.warn_of_strays(|stray, message| listener.warning(stray, message));
    let mut inputs = Vec::new();
    let mut errors = Vec::new();
    for entry in survey.entries {
        match entry {
            Entry::Case(case) => match loader.case(&case) {
                Ok(input) => inputs.extend(input),
                Err(error) => errors.push(FileError::new(&case.input, error)),
            },
            Entry::Error(error) => errors.push(*error),
            Entry::Orphan(_) => {}
        }
    }
    if is_required && inputs.iter().all(|input| input.maze_count() == 0) {
        let no_maze = Diagnostic::new(format!("there is no judge-legal maze in {}", shown(path)))
            .with_hint(
                "add --all-mazes to use the mazes that HDU would never give, or name other tests",
            );
        bail!(errors.into_iter().next().map_or(no_maze, |error| error.diagnostic));
    }
    errors.into_iter().for_each(|error| listener.error(error));
    Ok(inputs)
}
