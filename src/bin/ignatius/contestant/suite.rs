//! The tests that a solution is given: the mazes of a corpus, as clean inputs.

use super::input::Input;
use super::workspace::Workspace;
use crate::corpus::builtin;
use crate::corpus::content::read_case;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{CASES, Case, Role, Root};
use crate::outcome::{Outcome, Status, Task};
use crate::reading::read_mazes;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Which mazes a solution is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    JudgeLegal,
    All,
}

/// The chosen mazes of one case.
pub struct Selected {
    pub input: Input,
    pub left_out: usize,
}

/// Gives `None` for a note.
pub fn select(
    case: &Case,
    selection: Selection,
    workspace: &Workspace,
) -> Result<Option<Selected>> {
    let mut writer = Input::writer(workspace)?;
    let mut left_out = 0;
    let outcome = read_case(case, |maze, number| {
        if selection == Selection::All || maze.is_judge_legal() {
            return writer.add(maze, number);
        }
        left_out += 1;
        Ok(())
    })?;
    if outcome.status == Status::Skipped {
        return Ok(None);
    }
    Ok(Some(Selected { input: writer.finish()?, left_out }))
}

pub struct Test {
    pub name: PathBuf,
    pub input: Input,
}

/// The tests of `grade`.
#[derive(Default)]
pub struct Suite {
    /// Small ones come first, because their failures are the easiest to understand.
    pub tests: Vec<Test>,
    /// The inputs that could not be read.
    pub errors: Vec<Outcome>,
}

impl Suite {
    /// The tests in `cases`. If that is `None`, the built-in ones and then those of `./cases`.
    pub fn load(cases: Option<&Path>, workspace: &Workspace) -> Result<Self> {
        let mut suite = Self::default();
        if cases.is_none() {
            suite.add(builtin_tests(workspace)?);
        }
        if let Some(path) = Self::folder(cases) {
            let tests = suite.tests_in(path, workspace);
            suite.add(tests);
        }
        Ok(suite)
    }

    /// The place on disk that [`Suite::load`] reads.
    pub fn folder(cases: Option<&Path>) -> Option<&Path> {
        cases.or(Some(Path::new(CASES)).filter(|default| default.is_dir()))
    }

    /// Leaves out a test that has no maze, or the same mazes as an earlier one. `init` copies the
    /// built-in tests, and they need not run twice.
    fn add(&mut self, mut tests: Vec<Test>) {
        let mut seen: HashSet<_> = self.tests.iter().map(|test| test.input.hash()).collect();
        tests.retain(|test| test.input.maze_count() > 0 && seen.insert(test.input.hash()));
        tests.sort_by_key(|test| test.input.size());
        self.tests.extend(tests);
    }

    fn tests_in(&mut self, path: &Path, workspace: &Workspace) -> Vec<Test> {
        let mut tests = Vec::new();
        for entry in Survey::of(&[Root::new(path, None)], Task::Grade).entries {
            let case = match entry {
                Entry::Case(case) => case,
                Entry::Known(error) => {
                    self.errors.push(error);
                    continue;
                }
            };
            match select(&case, Selection::JudgeLegal, workspace) {
                Ok(Some(selected)) => tests.push(Test { name: case.input, input: selected.input }),
                Ok(None) => {}
                Err(error) => self.errors.push(Outcome::error(&case.input, error)),
            }
        }
        tests
    }
}

fn builtin_tests(workspace: &Workspace) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for file in builtin::FILES.iter().filter(|file| Role::of(&file.path()) == Role::Input) {
        let name = Path::new(CASES).join(file.path());
        let mut writer = Input::writer(workspace)?;
        let reading = read_mazes(file.bytes, |maze, number| {
            if maze.is_judge_legal() { writer.add(maze, number) } else { Ok(()) }
        })?;
        // A checkout may hold a broken input when it is built. That is no test of a solution.
        if reading.error.is_none() {
            tests.push(Test { name, input: writer.finish()? });
        }
    }
    Ok(tests)
}
