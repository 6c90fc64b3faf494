//! Mazes in the judge's clean form, in a scratch file that a solution gets as its standard input.
//!
//! It is a file and not a pipe, so a program that never reads it blocks nobody.

use crate::disk::file_hash;
use crate::grading::results::TestName;
use crate::sandbox::launcher::OutputLimit;
use crate::sandbox::workspace::Workspace;
use anyhow::{Context, Result};
use ignatius::{Maze, Reader, Solver};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use tempfile::TempPath;

const WRITE_FAILED: &str = "cannot write a scratch file";

/// One test, which is the file of mazes that a solution reads on stdin.
pub struct TestInput {
    pub name: TestName,
    /// How many mazes of the original file were left out as not judge-legal.
    pub left_out: usize,
    pub path: TempPath,
    /// The number that each maze has in the file that it came from.
    numbers: Vec<usize>,
    /// The lines of a right answer.
    answer_lines: u64,
    pub bytes: usize,
    /// How many cells its largest maze has.
    pub largest_maze: usize,
    /// Inputs with the same mazes have the same hash.
    pub hash: u64,
}

/// A [`TestInput`] that is still being given its mazes.
pub struct InputWriter {
    input: TestInput,
    file: BufWriter<File>,
    solver: Solver,
    /// If this is false, only judge-legal mazes are kept.
    all_mazes: bool,
}

impl InputWriter {
    /// Adds a maze, which messages will call by `number`.
    pub fn add(&mut self, maze: &Maze, number: usize) -> Result<()> {
        if !self.all_mazes && !maze.is_judge_legal() {
            self.input.left_out += 1;
            return Ok(());
        }
        let text = maze.to_string();
        self.file.write_all(text.as_bytes()).context(WRITE_FAILED)?;
        self.input.bytes += text.len();
        self.input.largest_maze = self.input.largest_maze.max(maze.size().cells());
        self.input.numbers.push(number);
        self.input.answer_lines += 2 + u64::from(self.solver.best_time(maze).unwrap_or(0));
        Ok(())
    }

    pub fn finish(mut self) -> Result<TestInput> {
        self.file.flush().context(WRITE_FAILED)?;
        self.input.hash = file_hash(&self.input.path)?;
        Ok(self.input)
    }
}

impl TestInput {
    pub fn writer(name: TestName, all_mazes: bool, workspace: &Workspace) -> Result<InputWriter> {
        let temporary = tempfile::NamedTempFile::new_in(&workspace.path).context(WRITE_FAILED)?;
        let (file, path) = temporary.into_parts();
        let input = Self {
            name,
            left_out: 0,
            path,
            numbers: Vec::new(),
            answer_lines: 0,
            bytes: 0,
            largest_maze: 0,
            hash: 0,
        };
        Ok(InputWriter { input, file: BufWriter::new(file), solver: Solver::new(), all_mazes })
    }

    pub fn of(mazes: &[Maze], workspace: &Workspace) -> Result<Self> {
        let mut writer =
            Self::writer(TestName::in_corpus(Path::new("(not saved)")), true, workspace)?;
        for (index, maze) in mazes.iter().enumerate() {
            writer.add(maze, index + 1)?;
        }
        writer.finish()
    }

    pub fn maze_count(&self) -> usize {
        self.numbers.len()
    }

    /// The number in its own file of the maze that is at `place` here. Both count from 1.
    pub fn original_number(&self, place: usize) -> usize {
        self.numbers.get(place.wrapping_sub(1)).copied().unwrap_or(place)
    }

    pub fn read_mazes(&self) -> Result<Vec<Maze>> {
        let file = File::open(&self.path).context("cannot read a scratch file")?;
        Ok(Reader::new(file).mazes().collect::<Result<_, _>>()?)
    }

    /// There is room for lines of twice their length, as UTF-16 has them, and for a good deal of
    /// wrong output, which is better reported as a wrong answer.
    pub fn output_limit(&self) -> OutputLimit {
        const ALLOWANCE: u64 = 4 << 20;
        let lines = self.answer_lines + 2 * self.numbers.len() as u64;
        OutputLimit { bytes: ALLOWANCE + 80 * lines, lines: ALLOWANCE + 4 * lines }
    }
}
