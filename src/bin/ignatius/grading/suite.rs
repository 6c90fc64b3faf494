//! The tests that a solution is given: the mazes of a corpus, as clean inputs.

use super::input::Input;
use super::workspace::Workspace;
use crate::answers::reading::read_mazes;
use crate::corpus::builtin;
use crate::corpus::content::read_case;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{CASES, Case, Role, Root};
use crate::outcome::{Outcome, Status, Task};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Which mazes a solution is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    JudgeLegal,
    All,
}

pub enum Test {
    Ready(Input),
    /// A file that cannot be read, or has no maze to give.
    Unusable(Box<Outcome>),
}

/// A warning about a file that is no input.
pub struct Warning {
    pub path: PathBuf,
    pub message: String,
}

pub struct Suite {
    /// In natural order.
    pub tests: Vec<Test>,
    pub strays: Vec<Warning>,
}

impl Suite {
    pub fn load(roots: &[Root], selection: Selection, workspace: &Workspace) -> Self {
        let survey = Survey::of(roots, Task::Judge);
        let mut strays = Vec::new();
        survey.warn_of_strays(|path, message| {
            strays.push(Warning { path: path.to_owned(), message: message.to_owned() });
        });
        let mut tests = Vec::new();
        for entry in survey.entries {
            tests.push(match entry {
                Entry::Known(error) => Test::Unusable(error),
                Entry::Case(case) => match load_case(&case, selection, workspace) {
                    Ok(test) => test,
                    Err(error) => Test::Unusable(Box::new(Outcome::error(&case.input, error))),
                },
            });
        }
        Self { tests, strays }
    }
}

fn load_case(case: &Case, selection: Selection, workspace: &Workspace) -> Result<Test> {
    let mut writer = Input::writer(&case.input, workspace)?;
    let reading = read_case(case, |maze, number| {
        if selection == Selection::All || maze.is_judge_legal() {
            return writer.add(maze, number);
        }
        writer.leave_out();
        Ok(())
    })?;
    let input = writer.finish()?;
    if input.maze_count() > 0 {
        return Ok(Test::Ready(input));
    }
    let mut outcome = Outcome::new(&case.input, Status::Skipped);
    if reading.status != Status::Skipped {
        outcome.mazes = Some(0);
        outcome.left_out = Some(input.left_out);
    }
    Ok(Test::Unusable(Box::new(outcome)))
}

pub fn builtin_inputs(workspace: &Workspace) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for file in builtin::FILES.iter().filter(|file| Role::of(&file.path()) == Role::Input) {
        let mut writer = Input::writer(&Path::new(CASES).join(file.path()), workspace)?;
        let reading = read_mazes(file.bytes, |maze, number| {
            if maze.is_judge_legal() { writer.add(maze, number) } else { Ok(()) }
        })?;
        let mut input = writer.finish()?;
        input.is_builtin = true;
        // A checkout may hold a broken input when it is built. That is no test of a solution.
        if reading.error.is_none() && input.maze_count() > 0 {
            inputs.push(input);
        }
    }
    Ok(inputs)
}

/// Puts the built-in inputs first, and in each group the small ones, because their failures are the
/// easiest to understand. `init` copies the built-in inputs, so repeats are left out.
pub fn in_grading_order(mut inputs: Vec<Input>) -> Vec<Input> {
    inputs.sort_by_key(|input| (!input.is_builtin, input.size()));
    let mut kept: Vec<Input> = Vec::new();
    for input in inputs {
        match kept.iter_mut().find(|earlier| earlier.hash() == input.hash()) {
            Some(earlier) if earlier.name == input.name => earlier.is_builtin = false,
            Some(_) => {}
            None => kept.push(input),
        }
    }
    kept
}
