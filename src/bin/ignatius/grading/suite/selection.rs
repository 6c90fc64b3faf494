//! Choosing the tests of `grade`: the built-in ones, those of a corpus, and the private ones.

use super::Suite;
use super::input::TestInput;
use crate::answers::read_mazes;
use crate::console::{Diagnostic, FileError, Printer, shown};
use crate::corpus::find::content::read_case;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{CASES, Case, Root, default_cases};
use crate::corpus::start::builtin_inputs;
use crate::disk::real_path;
use crate::grading::results::{Origin, TestName};
use crate::sandbox::workspace::Workspace;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Selection {
    /// If this is given, the built-in tests are not used.
    pub cases: Option<PathBuf>,
    pub private: Option<PathBuf>,
    /// If this is false, only judge-legal mazes are kept.
    pub all_mazes: bool,
}

impl Selection {
    /// The place on the disk that public tests are read from.
    pub fn public(&self) -> Option<PathBuf> {
        self.cases.clone().or_else(|| Some(default_cases()).filter(|cases| cases.is_dir()))
    }
}

/// Turns the files of a selection into inputs.
pub struct Loader<'a> {
    pub tests: &'a Selection,
    pub workspace: &'a Workspace,
    pub printer: &'a mut Printer,
    /// The files that could not be used.
    pub errors: Vec<FileError>,
}

impl Loader<'_> {
    /// Loads the tests. It is an error if there is none, because every solution would then pass.
    pub fn suite(&mut self) -> Result<Suite> {
        let tests = self.tests;
        let mut inputs = if tests.cases.is_none() { self.builtin()? } else { Vec::new() };
        let mut private = Vec::new();
        if let Some(path) = &tests.private {
            private = self.under(path, true)?;
        }
        if let Some(path) = tests.public() {
            // The corpus may reach a private test too, by any name.
            let real = |input: &TestInput| real_path(&input.name.path);
            let secret: HashSet<_> = private.iter().map(real).collect();
            let public = self.under(&path, tests.cases.is_some())?;
            inputs.extend(public.into_iter().filter(|input| !secret.contains(&real(input))));
        }
        for mut input in private {
            input.name.origin = Origin::Private;
            inputs.push(input);
        }
        let suite = Suite::of(inputs);
        let has_private = suite.inputs.iter().any(|input| input.name.origin == Origin::Private);
        if let Some(path) = tests.private.as_ref().filter(|_| !has_private) {
            let message = format!("each test in {} repeats a public or built-in one", shown(path));
            bail!(Diagnostic::new(message).with_hint("a private test needs mazes of its own"));
        }
        Ok(suite)
    }

    /// The inputs under `path`. If it `is_required`, it must have a maze to give.
    fn under(&mut self, path: &Path, is_required: bool) -> Result<Vec<TestInput>> {
        let survey = Survey::of_inputs(&[Root::new(path, None)]);
        survey.warn_of_strays(|stray, message| self.printer.warning(stray, message));
        let mut inputs = Vec::new();
        let mut errors = Vec::new();
        for entry in survey.entries {
            match entry {
                Entry::Case(case) => match self.case(&case) {
                    Ok(input) => inputs.extend(input),
                    Err(error) => errors.push(FileError::new(&case.input, error)),
                },
                Entry::Error(error) => errors.push(*error),
                Entry::Orphan(_) => {}
            }
        }
        if is_required && inputs.iter().all(|input| input.maze_count() == 0) {
            let message = format!("there is no judge-legal maze in {}", shown(path));
            let hint =
                "add --all-mazes to use the mazes that HDU would never give, or name other tests";
            let no_maze = Diagnostic::new(message).with_hint(hint);
            bail!(errors.into_iter().next().map_or(no_maze, |error| error.diagnostic));
        }
        self.errors.extend(errors);
        Ok(inputs)
    }

    /// The input that a case gives, unless it is a note. It holds no maze if all were left out.
    fn case(&self, case: &Case) -> Result<Option<TestInput>> {
        let name = TestName::in_corpus(&case.input);
        let mut writer = TestInput::writer(name, self.tests.all_mazes, self.workspace)?;
        let reading = read_case(case, |maze, number| writer.add(maze, number))?;
        reading.map(|_| writer.finish()).transpose()
    }

    fn builtin(&self) -> Result<Vec<TestInput>> {
        let mut inputs = Vec::new();
        for file in builtin_inputs() {
            let name =
                TestName { path: Path::new(CASES).join(file.path()), origin: Origin::Builtin };
            let mut writer = TestInput::writer(name, self.tests.all_mazes, self.workspace)?;
            let reading = read_mazes(file.bytes, |maze, number| writer.add(maze, number))?;
            // A checkout may hold a broken input when it is built. That is no test of a solution.
            if reading.error.is_none() {
                inputs.push(writer.finish()?);
            }
        }
        Ok(inputs)
    }
}
