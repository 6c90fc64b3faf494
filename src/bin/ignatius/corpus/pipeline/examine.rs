//! The part of the pipeline that only reads: it solves a case, and gathers the facts about it.

use super::decide::{Expected, Facts, Out, Snapshot};
use super::snapshot::{self, LARGEST_ANSWER, Stored, holds_answer_of_snapshot};
use crate::answering::answer_all;
use crate::corpus::content::{self, first_input, resembles_an_answer};
use crate::corpus::layout::Case;
use crate::diagnostic::Diagnostic;
use crate::disk::{self, ownership, unreadable};
use crate::outcome::{Outcome, Status};
use crate::quote::{pasteable, shown};
use anyhow::{Context, Result, bail};
use ignatius::{Checker, Fault, FaultKind};
use std::io::{self, BufReader, Write};
use std::path::Path;

/// An input with its answer.
pub struct Solved {
    /// It is `Skipped` for a note, whose answer is empty.
    pub outcome: Outcome,
    pub answer: String,
}

pub fn solve(case: &Case, jobs: usize) -> Result<Solved> {
    let mut answer = Bounded(Vec::new());
    let Ok(reading) = answer_all(content::open_input(case)?, &mut answer, jobs) else {
        let message = format!("the answer to {} passes the limit of 256 MiB", shown(&case.input));
        let hint = format!("stream it instead: ignatius solve {}", pasteable(&case.input));
        bail!(Diagnostic::new(message).with_hint(hint));
    };
    let outcome = content::outcome_of_reading(case, reading)?;
    if outcome.status != Status::Skipped {
        if let Some(other) = first_input(&case.shares_out) {
            bail!(collision(case, other, &case.out()));
        }
        if let Some(other) = first_input(&case.shares_snapshot) {
            bail!(collision(case, other, &case.snapshot));
        }
    }
    Ok(Solved { outcome, answer: String::from_utf8(answer.0)? })
}

fn collision(case: &Case, other: &Path, shared: &Path) -> Diagnostic {
    let this = shown(&case.input);
    Diagnostic::new(format!("{this} and {} would share {}", shown(other), shown(shared)))
        .with_hint("rename one of them")
}

/// A buffer that refuses to grow past the limit on an answer.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = LARGEST_ANSWER - self.0.len();
        self.0.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One fact, with what is wrong if it is a bad one.
pub struct Observed<T> {
    pub fact: T,
    pub problem: Option<Diagnostic>,
}

impl<T> Observed<T> {
    fn plain(fact: T) -> Self {
        Self { fact, problem: None }
    }

    fn with_problem(fact: T, problem: impl Into<Diagnostic>) -> Self {
        Self { fact, problem: Some(problem.into()) }
    }
}

/// How the other files of a case compare with its answer.
pub struct Examination {
    pub stored: Stored,
    pub snapshot: Observed<Snapshot>,
    pub pending: Observed<Snapshot>,
    pub out: Observed<Out>,
    pub expected: Observed<Expected>,
}

impl Examination {
    pub fn of(case: &Case, answer: &str) -> Self {
        let unusable = |error| Observed::with_problem(Snapshot::Unusable, error);
        let mut stored = Stored::Absent;
        let mut stored_pending = Stored::Absent;
        let snapshot =
            compare_snapshot(case, answer, &mut stored).map_or_else(unusable, Observed::plain);
        let pending = compare_pending(case, answer, &mut stored_pending)
            .map_or_else(unusable, Observed::plain);
        let out = examine_out(case, answer, [&stored, &stored_pending])
            .unwrap_or_else(|error| Observed::with_problem(Out::Unreadable, error));
        let expected = examine_expected(case, answer)
            .unwrap_or_else(|error| Observed::with_problem(Expected::Unreadable, error));
        Self { stored, snapshot, pending, out, expected }
    }

    pub fn facts(&self) -> Facts {
        Facts {
            snapshot: self.snapshot.fact,
            pending: self.pending.fact,
            out: self.out.fact,
            expected: self.expected.fact,
        }
    }
}

/// Opens the snapshot into `stored`, and compares it.
fn compare_snapshot(case: &Case, answer: &str, stored: &mut Stored) -> Result<Snapshot> {
    *stored = Stored::open(&case.snapshot)?;
    match stored {
        Stored::Absent => Ok(Snapshot::Absent),
        Stored::Answer(body) if body.equals(answer)? => Ok(Snapshot::Same),
        Stored::Answer(_) => {
            // An input beside `cases` whose `.out` equals the snapshot was accepted there first.
            for original in &case.originals {
                if holds_answer_of_snapshot(&original.with_extension("out"), &case.snapshot) {
                    bail!(collision(case, original, &case.snapshot));
                }
            }
            Ok(Snapshot::Different)
        }
        Stored::Damaged | Stored::DamagedOfOurs => {
            bail!(snapshot::damaged(&case.snapshot, &case.command("accept")))
        }
        Stored::Foreign => bail!(not_our_snapshot(case, &case.snapshot)),
    }
}

/// Opens the pending snapshot into `stored`, and compares it.
fn compare_pending(case: &Case, answer: &str, stored: &mut Stored) -> Result<Snapshot> {
    *stored = Stored::open(&case.pending())?;
    match stored {
        Stored::Absent => Ok(Snapshot::Absent),
        Stored::Answer(body) if body.equals(answer).unwrap_or(false) => Ok(Snapshot::Same),
        Stored::Answer(_) | Stored::DamagedOfOurs => Ok(Snapshot::Different),
        Stored::Damaged | Stored::Foreign => bail!(not_our_snapshot(case, &case.pending())),
    }
}

fn not_our_snapshot(case: &Case, path: &Path) -> Diagnostic {
    let input = shown(&case.input);
    Diagnostic::new(format!("{input} needs {}, but that file is not ours", shown(path)))
        .with_hint("it may be another test's snapshot; rename the input, or use --snapshots DIR")
}

fn examine_out(case: &Case, answer: &str, earlier: [&Stored; 2]) -> Result<Observed<Out>> {
    let path = case.out();
    if disk::is_absent(&path) {
        return Ok(Observed::plain(Out::Absent));
    }
    if disk::holds_exactly(&path, answer.as_bytes())? {
        return Ok(Observed::plain(Out::Right));
    }
    let is_earlier_answer = || {
        for body in earlier.iter().filter_map(|stored| stored.body()) {
            let Some(file) = disk::open_if_present(&path)? else { break };
            if body.equals_source(BufReader::new(file)).unwrap_or(false) {
                return Ok(true);
            }
        }
        Ok(false)
    };
    if ownership::is_our_out(&path, is_earlier_answer)? {
        return Ok(Observed::plain(Out::Stale));
    }
    if !resembles_an_answer(&path) {
        return Ok(Observed::plain(Out::NoAnswer));
    }
    Ok(match first_fault(case, &path)? {
        None => Observed::plain(Out::Right),
        Some(fault) => {
            Observed::with_problem(Out::Wrong, Diagnostic::of_fault(&fault, &shown(path)))
        }
    })
}

fn examine_expected(case: &Case, answer: &str) -> Result<Observed<Expected>> {
    for path in content::expected_answers(case) {
        if disk::holds_exactly(path, answer.as_bytes())? {
            continue;
        }
        // An empty file counts as no expected answer at all.
        if let Some(fault) = first_fault(case, path)?.filter(|it| it.kind != FaultKind::Empty) {
            let problem = Diagnostic::of_fault(&fault, &shown(path));
            return Ok(Observed::with_problem(Expected::Wrong, problem));
        }
    }
    Ok(Observed::plain(Expected::Right))
}

/// The first fault in somebody's answer to a case. Gives `None` if it is right or absent.
fn first_fault(case: &Case, path: &Path) -> Result<Option<Fault>> {
    let Some(file) = disk::open_if_present(path)? else { return Ok(None) };
    let mut checker = Checker::new(file);
    content::read_case(case, |maze, _| {
        checker.check(maze);
        Ok(())
    })?;
    checker.finish().with_context(|| unreadable(path))
}
