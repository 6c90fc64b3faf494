//! The part of the pipeline that only reads: it gathers the facts about a case that is solved.

use super::answer::Answer;
use super::changes;
use super::decide::{ErrorFile, Expected, Facts, Out, Snapshot};
use super::snapshot::{self, Body, Stored, holds_answer_of_snapshot};
use crate::answers::resembles_an_answer;
use crate::console::{Diagnostic, shown, unreadable};
use crate::corpus::content::{self, first_input};
use crate::corpus::git::Trace;
use crate::corpus::layout::{Case, Role, show_command};
use crate::corpus::{Cause, Digest, Task};
use crate::{disk, ownership};
use anyhow::{Context, Result, bail};
use ignatius::{Checker, Fault, FaultKind};
use std::path::{Path, PathBuf};

/// How the other files of a case compare with its answer. Fails if they are not its own.
pub fn examine(
    case: &Case,
    answer: &Answer,
    task: Task,
    approved: Option<Digest>,
) -> Result<Facts> {
    if let Some(other) = first_input(&case.shares_out) {
        bail!(collision(case, other, &case.out()));
    }
    if let Some(other) = first_input(&case.shares_snapshot) {
        bail!(collision(case, other, &case.snapshot));
    }
    let unusable = |error: anyhow::Error| Snapshot::Unusable(error.into());
    let unread = |error: anyhow::Error| Expected::Unreadable(error.into());
    let mut agrees_with = Vec::new();
    let mut out = examine_out(case, answer, &mut agrees_with)
        .unwrap_or_else(|error| Out::Unreadable(error.into()));
    let would_be_moved = !matches!(out, Out::Absent | Out::Right | Out::Unreadable(_));
    if would_be_moved && task.writes() && ownership::is_being_written(&case.out()) {
        out = Out::BeingWritten;
    }
    let mut backups = Expected::Right;
    if !agrees_with.contains(&case.out()) {
        backups = examine_backups(case).unwrap_or_else(unread);
    }
    Ok(Facts {
        snapshot: examine_snapshot(case, answer).unwrap_or_else(unusable),
        pending: match task {
            Task::Verify | Task::Review => Snapshot::Absent,
            _ => examine_pending(case, answer, approved).unwrap_or_else(unusable),
        },
        out,
        expected: examine_expected(case, &answer.text, &mut agrees_with).unwrap_or_else(unread),
        backups,
        agrees_with,
    })
}

fn collision(case: &Case, other: &Path, shared: &Path) -> Diagnostic {
    let this = shown(&case.input);
    Diagnostic::new(format!("{this} and {} would share {}", shown(other), shown(shared)))
        .with_hint("rename one of them")
}

fn examine_snapshot(case: &Case, answer: &Answer) -> Result<Snapshot> {
    if case.unlisted.snapshot {
        return Ok(Snapshot::Absent);
    }
    let stored = Stored::open(&case.snapshot)?;
    if let Stored::Answer(body) = &stored
        && body.matches(&answer.text)?
    {
        return Ok(matching(body, answer));
    }
    match Trace::find(&case.snapshot) {
        Some(trace @ Trace::Conflict { .. }) if ownership::is_our_snapshot(&case.snapshot)? => {
            let review = case.command("review");
            let hint = format!("`{review}` replaces it, and so does: {}", case.command("accept"));
            return Ok(Snapshot::Conflicted(trace.diagnostic(&case.snapshot).with_hint(hint)));
        }
        Some(trace @ Trace::LfsPointer) => bail!(trace.diagnostic(&case.snapshot)),
        _ => {}
    }
    match stored {
        Stored::Absent => Ok(Snapshot::Absent),
        Stored::Answer(body) => {
            // An input beside `cases` whose `.out` equals the snapshot was accepted there first.
            for original in &case.originals {
                if holds_answer_of_snapshot(&original.with_extension("out"), &case.snapshot) {
                    bail!(collision(case, original, &case.snapshot));
                }
            }
            let change = changes::describe(case, &body, answer)?;
            let cause = body.cause_of_change(answer);
            let hint = if cause == Some(Cause::AnswerChanged) {
                format!("to look at it: {}", case.command("review"))
            } else {
                format!("to accept it: {}", case.command("accept"))
            };
            Ok(Snapshot::Different(change.with_hint(hint), cause))
        }
        Stored::Damaged(how) => {
            bail!(snapshot::damaged(&case.snapshot, how, &case.command("accept")))
        }
        Stored::Foreign => bail!(not_our_snapshot(case, &case.snapshot)),
    }
}

/// It is `Different` if the answer is not the one that was last shown.
fn examine_pending(case: &Case, answer: &Answer, approved: Option<Digest>) -> Result<Snapshot> {
    let path = case.pending();
    let stored = if case.unlisted.pending { Stored::Absent } else { Stored::open(&path)? };
    let pending = match stored {
        Stored::Absent => Some(Snapshot::Absent),
        Stored::Answer(body) if body.matches(&answer.text).unwrap_or(false) => {
            Some(matching(&body, answer))
        }
        _ if ownership::may_replace_pending(&path)? => None,
        _ => bail!(not_our_snapshot(case, &path)),
    };
    let not_seen_yet = || {
        let message = "not accepted: the input changed after its pending snapshot was made";
        let hint = format!("look at it again, then accept: {}", case.command("run"));
        Snapshot::Different(Diagnostic::new(message).with_hint(hint), None)
    };
    Ok(match approved {
        None => pending.unwrap_or_else(not_seen_yet),
        Some(approved) if approved == answer.digest => pending.unwrap_or(Snapshot::Outdated),
        Some(_) => not_seen_yet(),
    })
}

/// The fact about a snapshot that holds the answer.
fn matching(body: &Body, answer: &Answer) -> Snapshot {
    let is_of_another_input = body.cause_of_change(answer) == Some(Cause::InputEdited);
    if is_of_another_input { Snapshot::Outdated } else { Snapshot::Same }
}

fn not_our_snapshot(case: &Case, path: &Path) -> Diagnostic {
    let input = shown(&case.input);
    Diagnostic::new(format!("{input} needs {}, but that file is not ours", shown(path)))
        .with_hint("it may be another test's snapshot; rename the input, or use --snapshots DIR")
}

/// If it is somebody else's right answer, it is added to `agrees_with`.
fn examine_out(case: &Case, answer: &Answer, agrees_with: &mut Vec<PathBuf>) -> Result<Out> {
    let path = case.out();
    if case.unlisted.out || disk::is_absent(&path) {
        return Ok(Out::Absent);
    }
    if disk::holds_exactly(&path, answer.text.as_bytes())? {
        let is_rewritten = !case.backups.is_empty() && ownership::is_rewritten(&path);
        if is_rewritten || ownership::is_surely_theirs(&path, answer.digest.answer_hash) {
            agrees_with.push(path);
        }
        return Ok(Out::Right);
    }
    let is_earlier_answer = || {
        holds_answer_of_snapshot(&path, &case.snapshot)
            || holds_answer_of_snapshot(&path, &case.pending())
    };
    if ownership::is_our_out(&path, is_earlier_answer) {
        return Ok(Out::Stale);
    }
    if !resembles_an_answer(&path) {
        let message = format!("it holds no answer to {}", shown(&case.input));
        return Ok(Out::NoAnswer(Diagnostic::new(message)));
    }
    let Some(fault) = first_fault(case, &path)? else {
        agrees_with.push(path);
        return Ok(Out::Right);
    };
    Ok(Out::Wrong(dispute(case, &path, &fault)))
}

/// The right ones are added to `agrees_with`.
fn examine_expected(case: &Case, answer: &str, agrees_with: &mut Vec<PathBuf>) -> Result<Expected> {
    for path in content::expected_answers(case) {
        let is_ours_too = disk::holds_exactly(path, answer.as_bytes())?;
        let fault = if is_ours_too { None } else { first_fault(case, path)? };
        match fault {
            // An empty file counts as no expected answer at all.
            Some(fault) if fault.kind == FaultKind::Empty => {}
            Some(fault) => return Ok(Expected::Wrong(dispute(case, path, &fault))),
            None if path.exists() => agrees_with.push(path.clone()),
            None if path.is_symlink() => bail!("{}: the link leads nowhere", unreadable(path)),
            None => {}
        }
    }
    Ok(Expected::Right)
}

fn examine_backups(case: &Case) -> Result<Expected> {
    for path in &case.backups {
        // This fails if the file cannot be read, which must not pass for "no answer".
        if disk::open_if_present(path)?.is_some()
            && resembles_an_answer(path)
            && let Some(fault) = first_fault(case, path)?
        {
            return Ok(Expected::Wrong(dispute(case, path, &fault)));
        }
    }
    Ok(Expected::Right)
}

fn dispute(case: &Case, answer: &Path, fault: &Fault) -> Diagnostic {
    let diagnostic = match Trace::find(answer) {
        Some(trace) => trace.diagnostic(answer),
        None => Diagnostic::of_fault(fault, &shown(answer))
            .with_hint(dispute_hint(case, answer, fault.maze)),
    };
    Diagnostic { file: Some(answer.to_owned()), ..diagnostic }
}

/// What to do about a wrong answer to a maze, in the file `answer`.
pub fn dispute_hint(case: &Case, answer: &Path, maze: usize) -> String {
    let remedy = if Role::of(answer) == Role::Backup {
        format!("this stays disputed until you correct or delete {}", shown(answer))
    } else if answer == case.out() {
        format!(
            "correct or delete it, or if it is merely stale, `{}` mends it",
            case.command("run")
        )
    } else {
        "correct or delete it".to_owned()
    };
    format!("{remedy}; to see our route: {}", show_command(&case.input, maze))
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

/// `text` is what the `.error` file should say now.
pub fn examine_error_file(case: &Case, text: &str) -> ErrorFile {
    let path = case.error_file();
    if case.unlisted.error_file || disk::is_absent(&path) {
        return ErrorFile::Absent;
    }
    if !ownership::is_our_error_file(&path) {
        return ErrorFile::Foreign;
    }
    match disk::holds_exactly(&path, text.as_bytes()) {
        Ok(true) => ErrorFile::Current,
        _ => ErrorFile::Stale,
    }
}
