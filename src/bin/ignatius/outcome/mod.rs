//! The one result type that every command on files gives, and that every report format shows.

mod status;

pub use status::{Exit, Status, Task};

use crate::console::diagnostic::{Cause, Diagnostic};
use crate::console::quote::shown;
use crate::sys::Usage;
use std::path::{Path, PathBuf};

/// The result for one input, or for one solution.
#[derive(Clone)]
pub struct Outcome {
    pub path: PathBuf,
    pub status: Status,
    pub mazes: Option<usize>,
    pub diagnostic: Option<Diagnostic>,
    /// For an input, these are about its form.
    pub warnings: Vec<String>,
    /// Warnings that even a quiet report gives, such as that a user's file was moved.
    pub alerts: Vec<String>,
    /// What was solved, if the input has an answer.
    pub digest: Option<Digest>,
    /// The expected answers that were checked and are right.
    pub agrees_with: Vec<PathBuf>,
    /// For a new input: the one orphan that holds this very answer.
    pub renamed_from: Option<PathBuf>,
    /// For `judge` and `grade`: what the solution used.
    pub usage: Option<Usage>,
    /// For `judge`: how many mazes the solution was not given.
    pub left_out: Option<usize>,
    /// For `grade`: the first input that the solution failed on.
    pub case: Option<PathBuf>,
    /// For `grade`: whether that input is built in, so that no such file is on the disk.
    pub is_builtin_case: bool,
    /// For `grade`: the entry of the graded folder that the solution is or lies in.
    pub submission: Option<PathBuf>,
    /// For `grade --all-tests`: the outcome on each test. It is `Skipped` for one that was not run.
    pub tests: Vec<Outcome>,
    /// For `grade`: pictures and the like for a person who asks why, with ANSI colours.
    pub explanation: String,
    /// For `grade`: the input that the explanation is about, if that is too large to be in it.
    pub large_input: Option<String>,
}

impl Outcome {
    pub fn new(path: &Path, status: Status) -> Self {
        Self {
            path: path.to_owned(),
            status,
            mazes: None,
            diagnostic: None,
            warnings: Vec::new(),
            alerts: Vec::new(),
            digest: None,
            agrees_with: Vec::new(),
            renamed_from: None,
            usage: None,
            left_out: None,
            case: None,
            is_builtin_case: false,
            submission: None,
            tests: Vec::new(),
            explanation: String::new(),
            large_input: None,
        }
    }

    pub fn error(path: &Path, diagnostic: impl Into<Diagnostic>) -> Self {
        Self { diagnostic: Some(diagnostic.into()), ..Self::new(path, Status::Error) }
    }

    /// For `grade`: whether this is the first input that the solution failed on.
    pub fn is_on(&self, case: &Path, is_builtin: bool) -> bool {
        self.case.as_deref() == Some(case) && self.is_builtin_case == is_builtin
    }

    pub fn marks(&self) -> Option<Marks> {
        let passed = self.tests.iter().filter(|test| test.status == Status::Accepted).count();
        (!self.tests.is_empty()).then_some(Marks { passed, total: self.tests.len() })
    }

    /// The message of its diagnostic and the hint, in one line.
    pub fn reason_and_remedy(&self) -> String {
        match &self.diagnostic {
            Some(Diagnostic { message, hint: Some(hint), .. }) => format!("{message}; {hint}"),
            Some(diagnostic) => diagnostic.message.clone(),
            None => String::new(),
        }
    }

    pub fn cause(&self) -> Option<Cause> {
        self.diagnostic.as_ref()?.cause
    }

    pub fn is_regression(&self) -> bool {
        self.cause() == Some(Cause::AnswerChanged)
    }

    /// `agrees_with` in words.
    pub fn agreement(&self) -> Option<String> {
        let beside = |path: &PathBuf| match path.file_name() {
            Some(name) if path.parent() == self.path.parent() => shown(name),
            _ => shown(path),
        };
        let names: Vec<_> = self.agrees_with.iter().map(beside).collect();
        (!names.is_empty()).then(|| format!("agrees with {}", names.join(" and ")))
    }

    /// `renamed_from` in words.
    pub fn question_of_rename(&self) -> Option<String> {
        let orphan = shown(self.renamed_from.as_ref()?);
        Some(format!("the same answer as the orphan {orphan}; renamed?"))
    }

    /// Makes it an error. The first error is the cause, so a later one is only a warning.
    pub fn fail(&mut self, error: impl Into<Diagnostic>) {
        let diagnostic = error.into();
        if self.status == Status::Error {
            self.warnings.push(diagnostic.message);
        } else {
            self.status = Status::Error;
            self.diagnostic = Some(diagnostic);
        }
    }
}

/// How many tests a solution has passed.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Marks {
    pub passed: usize,
    pub total: usize,
}

/// Tells one solved input from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest {
    /// The XXH3 hash of the mazes in clean form. Snapshots store it, so it must never change.
    pub fingerprint: u64,
    /// The hash of the answer, as the mark holds it.
    pub answer_hash: u64,
}
