//! What became of a solution: on one test, and as a whole.

use crate::console::{Diagnostic, FileError, Label, Severity, shown};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The status of a solution, on one test or as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Crash,
    CompileError,
    /// It was not run.
    #[default]
    Skipped,
    /// It could not be judged, which says nothing of whether it is right.
    Error,
}

impl Verdict {
    /// In the order of a summary.
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::Crash,
        Self::CompileError,
        Self::Skipped,
        Self::Error,
    ];

    pub fn label(self) -> Label {
        let failure = |name| Label { name, severity: Severity::Failure };
        match self {
            Self::Accepted => Label { name: "accepted", severity: Severity::Fine },
            Self::WrongAnswer => failure("wrong_answer"),
            Self::TimeLimit => failure("time_limit"),
            Self::MemoryLimit => failure("memory_limit"),
            Self::OutputLimit => failure("output_limit"),
            Self::Crash => failure("crash"),
            Self::CompileError => failure("compile_error"),
            Self::Skipped => Label { name: "skipped", severity: Severity::Skipped },
            Self::Error => Label { name: "error", severity: Severity::Error },
        }
    }

    /// Whether the solution is at fault.
    pub fn is_failure(self) -> bool {
        self.label().severity == Severity::Failure
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct TestName {
    /// The file that its mazes came from.
    pub path: PathBuf,
    pub origin: Origin,
}

/// Tests are run in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// No such file is on the disk.
    Builtin,
    Corpus,
    /// A student learns nothing of it but the verdict.
    Private,
}

impl TestName {
    pub fn in_corpus(path: &Path) -> Self {
        Self { path: path.to_owned(), origin: Origin::Corpus }
    }
}

/// What a run has taken of the things that are limited.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub time: Duration,
    /// If this is false, it is wall time.
    pub is_cpu_time: bool,
    pub peak_bytes: u64,
}

impl Cost {
    /// The greater of each figure.
    pub fn max(self, later: Self) -> Self {
        let time = self.time.max(later.time);
        Self { time, peak_bytes: self.peak_bytes.max(later.peak_bytes), ..later }
    }
}

#[derive(Clone)]
pub struct TestResult {
    pub test: TestName,
    pub verdict: Verdict,
    pub diagnostic: Option<Diagnostic>,
    pub mazes: Option<usize>,
    pub cost: Option<Cost>,
}

impl TestResult {
    pub fn skipped(test: TestName) -> Self {
        Self { test, verdict: Verdict::Skipped, diagnostic: None, mazes: None, cost: None }
    }
}

/// The result of one solution. Its verdict is that of the first test that it fails.
#[derive(Clone, Default)]
pub struct Grade {
    pub path: PathBuf,
    /// The entry of the graded folder that the solution is or lies in.
    pub submission: PathBuf,
    pub verdict: Verdict,
    pub diagnostic: Option<Diagnostic>,
    /// Whether it does not build because it has no entry point.
    pub lacks_main: bool,
    pub failed_test: Option<TestName>,
    /// How many tests it passed, of those that were run.
    pub passed: usize,
    pub standing: Standing,
    /// The most that any test took.
    pub cost: Option<Cost>,
    /// With `--all-tests`, the result on each.
    pub tests: Vec<TestResult>,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
    /// The compiler's warnings, as the lines that stand under the verdict.
    pub compiler_warnings: String,
    /// Pictures and the like for a person who asks why, with ANSI colours.
    pub explanation: String,
    /// What went wrong on the input of the explanation, if that is smaller than the failed test.
    pub on_smaller_input: Option<Diagnostic>,
    /// The input that the explanation is about, if it is too large to stand in it.
    pub large_input: Option<String>,
    /// The small input that `--save` should store.
    pub input_to_save: Option<String>,
    /// Where `--save` has stored its failing input.
    pub saved: Option<PathBuf>,
    /// Why `--save` has not.
    pub unsaved: Option<&'static str>,
}

/// How a row stands among those of its student.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Only,
    Best,
    /// The mark comes from this other program, which is a path from the graded folder.
    Behind(PathBuf),
}

impl Grade {
    pub fn new(path: &Path, verdict: Verdict, diagnostic: Option<Diagnostic>) -> Self {
        Self { path: path.to_owned(), verdict, diagnostic, ..Self::default() }
    }

    pub fn of_file_error(error: FileError) -> Self {
        Self::new(&error.path, Verdict::Error, Some(error.diagnostic))
    }

    /// Whether its student's mark comes from this row.
    pub fn is_best(&self) -> bool {
        !matches!(self.standing, Standing::Behind(_)) && !self.submission.as_os_str().is_empty()
    }

    /// Of a student's rows, the best is the first one with the lowest key.
    pub fn rank(&self) -> impl Ord + use<> {
        let by_verdict = match self.verdict {
            Verdict::Accepted => 0,
            // A program that could not be judged may be right, so no wrong one comes before it.
            Verdict::Error => 1,
            Verdict::Skipped => 3,
            _ => 2,
        };
        (by_verdict, Reverse(self.passed), self.cost.is_none())
    }

    /// Whether its verdict, its diagnostic and its explanation come from a private test.
    pub fn has_failed_in_private(&self) -> bool {
        self.failed_test.as_ref().is_some_and(|test| test.origin == Origin::Private)
    }

    pub fn score(&self) -> Option<Score> {
        Score::of(self.tests.iter())
    }

    pub fn private_score(&self) -> Option<Score> {
        Score::of(self.tests.iter().filter(|result| result.test.origin == Origin::Private))
    }

    /// Its result as a text that is the same from run to run. A ledger stores the hash of it.
    pub fn result(&self) -> String {
        let mut text = format!("{}\n", self.verdict.label().name);
        // A compiler's message names the solution, which may be typed in many ways.
        let path = shown(&self.path);
        text.extend(self.diagnostic.iter().map(|diagnostic| diagnostic.message.replace(&path, "")));
        text.extend(self.tests.iter().map(|result| result.verdict.label().name));
        if let Standing::Behind(best) = &self.standing {
            text += &shown(best);
        }
        text
    }
}

/// How many tests a solution has passed.
#[derive(Clone, Copy)]
pub struct Score {
    pub passed: usize,
    pub total: usize,
}

impl Score {
    fn of<'a>(tests: impl Iterator<Item = &'a TestResult> + Clone) -> Option<Self> {
        let passed = tests.clone().filter(|test| test.verdict == Verdict::Accepted).count();
        let total = tests.count();
        (total > 0).then_some(Self { passed, total })
    }
}
