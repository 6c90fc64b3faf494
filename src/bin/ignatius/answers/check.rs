//! Judging an output that somebody already has.

use super::{name_of, open, read_mazes};
use crate::console::{self, Diagnostic, Exit, shown, unreadable};
use crate::disk;
use anstyle::AnsiColor;
use anyhow::{Context, Result, ensure};
use ignatius::{Checker, Fault, FaultKind, counted};
use std::io::{self, Read};
use std::path::Path;

/// The output that is judged.
pub struct Output<'a> {
    source: Box<dyn Read>,
    path: &'a Path,
}

impl<'a> Output<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        Ok(Self { source: open(path)?, path })
    }

    /// A solution that wrote no file has given no output. That is its failure, not the judge's.
    pub fn open_or_empty(path: &'a Path) -> Result<Self> {
        if path != "-" && disk::is_absent(path) {
            return Ok(Self { source: Box::new(io::empty()), path });
        }
        Self::open(path)
    }
}

/// The verdict of `check` on an output.
pub struct Judgement {
    pub mazes: usize,
    /// This is `None` if the output is right.
    pub fault: Option<Fault>,
    /// What is wrong with the reference answer.
    pub bad_answer: Option<Diagnostic>,
}

impl Judgement {
    pub fn in_words(&self) -> String {
        match &self.fault {
            None => format!("accepted: {}", counted(self.mazes, "maze")),
            Some(fault) => format!("wrong answer: {fault}"),
        }
    }

    /// Prints it, and gives the exit code.
    pub fn print(&self) -> Result<u8> {
        let is_right = self.fault.is_none();
        let colour = if is_right { AnsiColor::Green } else { AnsiColor::Red }.on_default();
        console::print(&format!("{colour}{}{colour:#}\n", self.in_words()))?;
        Ok(if is_right { Exit::Success } else { Exit::Failure } as u8)
    }
}

pub fn check_output(input: &Path, output: Output<'_>, answer: Option<&Path>) -> Result<Judgement> {
    let from_stdin = [input, output.path].into_iter().chain(answer).filter(|path| *path == "-");
    ensure!(from_stdin.count() < 2, "only one of the files can be standard input");
    let mut checker = Checker::new(output.source);
    let mut reference = answer.map(open).transpose()?.map(Checker::new);
    let reading = read_mazes(open(input)?, |maze, _| {
        checker.check(maze);
        if let Some(reference) = &mut reference {
            reference.check(maze);
        }
        anyhow::Ok(())
    })?;
    let mazes = reading.whole(name_of(input))?.mazes;
    ensure!(mazes > 0, Diagnostic::no_mazes(name_of(input)));

    let mut bad_answer = None;
    if let (Some(reference), Some(path)) = (reference, answer) {
        let fault = reference.finish().with_context(|| unreadable(path))?;
        let name = format!("the reference answer {}", shown(name_of(path)));
        let fault = fault.filter(|fault| fault.kind != FaultKind::Empty);
        bad_answer = fault.map(|fault| Diagnostic::of_fault(&fault, &name));
    }
    let fault = checker.finish().with_context(|| unreadable(name_of(output.path)))?;
    Ok(Judgement { mazes, fault, bad_answer })
}
