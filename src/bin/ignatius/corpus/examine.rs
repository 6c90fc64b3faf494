//! The half of the pipeline that only reads: solve a case, and compare the answer.

use super::case::Case;
use super::changes;
use super::read::{open_if_present, read, rival};
use super::snapshot::{self, Stored};
use crate::finding::{Finding, unreadable};
use crate::outcome::{Outcome, Status};
use crate::wording::{pasteable, shown};
use anyhow::{Context, Result, bail};
use ignatius::{AnswerWriter, Checker, Fault, FaultKind, Solver};
use std::io::{self, Write};
use std::path::Path;

const LARGEST_ANSWER: usize = 256 << 20;

pub(super) struct Exam {
    pub outcome: Outcome,
    /// `None` if the input gave none.
    pub answer: Option<String>,
    pub snapshot: Stored,
}

pub(super) fn examine(case: &Case) -> Exam {
    // First, as insta holds several copies for a moment, and better not beside the answer.
    let loaded = Stored::load(&case.snapshot);
    let (outcome, answer) = match solve(case) {
        Ok(solved) => solved,
        Err(error) => (Outcome::error(&case.input, error), None),
    };
    let mut exam = Exam { outcome, answer, snapshot: Stored::Absent };
    if let Some(answer) = &exam.answer {
        let compared = loaded.and_then(|stored| {
            exam.snapshot = stored;
            compare(case, answer, &exam.snapshot)
        });
        (exam.outcome.status, exam.outcome.finding) =
            compared.unwrap_or_else(|error| (Status::Error, Some(error.into())));
    }
    exam
}

fn solve(case: &Case) -> Result<(Outcome, Option<String>)> {
    let too_large = |_| {
        let hint = format!("stream it instead: ignatius solve {}", pasteable(&case.input));
        Finding::new(format!("the answer to {} passes the limit of 256 MiB", shown(&case.input)))
            .with_hint(hint)
    };
    let mut answer = Bounded(Vec::new());
    let (mut solver, mut writer) = (Solver::new(), AnswerWriter::new(&mut answer));
    let outcome = read(case, |maze| Ok(writer.write(solver.solve(maze)).map_err(too_large)?))?;
    writer.flush().map_err(too_large)?;
    if outcome.status == Status::Skipped {
        return Ok((outcome, None));
    }
    let twin = case.twin.clone().map(|twin| (twin, case.snapshot.clone()));
    if let Some((other, shared)) = rival(&case.input).map(|other| (other, case.out())).or(twin) {
        let [this, other, shared] = [&case.input, &other, &shared].map(shown);
        let message = format!("{this} and {other} would share {shared}");
        bail!(Finding::new(message).with_hint("rename one of them"));
    }
    Ok((outcome, Some(String::from_utf8(answer.0)?)))
}

fn compare(case: &Case, answer: &str, stored: &Stored) -> Result<(Status, Option<Finding>)> {
    if let Stored::Damaged = stored {
        bail!(snapshot::damaged(&case.snapshot, &case.command("accept")));
    }
    let ans = case.ans();
    if let Some(fault) = check(case, &ans)?.filter(|fault| fault.kind != FaultKind::Empty) {
        let hint =
            format!("correct or delete it; to see our route: {}", case.show_command(fault.maze));
        return Ok((
            Status::Disputed,
            Some(Finding::of_fault(&fault, &shown(ans)).with_hint(hint)),
        ));
    }
    Ok(match stored.answer() {
        None => (Status::New, None),
        Some(old) if old == answer => (Status::Ok, None),
        Some(old) => {
            let hint = format!("to accept it: {}", case.command("accept"));
            (Status::Changed, Some(changes::describe(old, answer).with_hint(hint)))
        }
    })
}

/// The first fault in somebody's answer to a case; `None` if it is right or absent.
pub(super) fn check(case: &Case, transcript: &Path) -> Result<Option<Fault>> {
    let Some(file) = open_if_present(transcript)? else { return Ok(None) };
    let mut checker = Checker::new(file);
    read(case, |maze| {
        checker.check(maze);
        Ok(())
    })?;
    checker.finish().with_context(|| unreadable(transcript))
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(LARGEST_ANSWER - self.0.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
