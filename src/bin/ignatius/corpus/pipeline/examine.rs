//! The part of the pipeline that only reads: it gathers the facts about a case that is solved.

use super::decide::{ErrorFile, Expected, Facts, OwnFile, SnapshotState};
use crate::console::{Diagnostic, shown, unreadable};
use crate::corpus::answer::Answer;
use crate::corpus::find::content::{self, first_input};
use crate::corpus::find::git_traces::GitTrace;
use crate::corpus::layout::{Case, Location, header, parent, show_command};
use crate::corpus::snapshot::changes;
use crate::corpus::snapshot::stored::{self, Body, Stored, holds_answer_of_snapshot};
use crate::corpus::{Cause, Hashes, READ_ONLY, Task, error_file};
use crate::disk::{self, ledger};
use anyhow::{Context, Result, bail};
use ignatius::{Checker, Fault, FaultKind};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

/// How the other files of a case compare with its answer. Fails if they are not its own.
pub fn examine(
    case: &Case,
    answer: &Answer,
    task: Task,
    approved: Option<Hashes>,
) -> Result<Facts> {
    if let Some(other) = first_input(&case.shares_out) {
        bail!(collision(case, other, &case.out()));
    }
    if let Some(other) = first_input(&case.shares_snapshot) {
        bail!(collision(case, other, &case.snapshot));
    }
    let unusable = |error: anyhow::Error| SnapshotState::Unusable(error.into());
    let mut snapshot = examine_snapshot(case, answer).unwrap_or_else(unusable);
    let mut out = OwnFile::Foreign;
    let mut agrees_with = Vec::new();
    let mut examine_answers = || {
        out = examine_out(case, answer, task, &snapshot)?;
        examine_expected(case, out, &answer.text, &mut agrees_with)
    };
    let expected = examine_answers().unwrap_or_else(|error| Expected::Unreadable(error.into()));
    if let Some(diagnostic) = snapshot.diagnostic()
        && !case.is_writable()
    {
        *diagnostic = diagnostic.clone().with_hint(READ_ONLY);
    }
    Ok(Facts {
        is_plain: case.location == Location::Plain && matches!(snapshot, SnapshotState::Absent),
        snapshot,
        pending: match task {
            Task::Verify | Task::Review => SnapshotState::Absent,
            _ => examine_pending(case, answer, approved).unwrap_or_else(unusable),
        },
        out,
        expected,
        agrees_with,
    })
}

fn collision(case: &Case, other: &Path, shared: &Path) -> Diagnostic {
    let this = shown(&case.input);
    Diagnostic::new(format!("{this} and {} would share {}", shown(other), shown(shared))).with_hint(
        if parent(other) == parent(&case.input) {
            "rename one of them"
        } else {
            "rename the input that is outside `cases`; the one inside has the first claim"
        },
    )
}

fn examine_snapshot(case: &Case, answer: &Answer) -> Result<SnapshotState> {
    let Some(stored) = Stored::open(&case.snapshot)? else { return Ok(SnapshotState::Absent) };
    if let Stored::Answer(body) = &stored
        && body.matches(&answer.text)?
    {
        return Ok(matching(body, answer));
    }
    match GitTrace::find(&case.snapshot) {
        Some(trace @ GitTrace::Conflict { .. }) if header::is_our_snapshot(&case.snapshot)? => {
            let review = case.command("review");
            let hint = format!(
                "resolve any conflict in the input; then replace the snapshot with `{review}`, or: {}",
                case.command("accept")
            );
            return Ok(SnapshotState::Conflicted(
                trace.diagnostic(&case.snapshot).with_command(hint),
            ));
        }
        Some(trace @ GitTrace::LfsPointer) => bail!(trace.diagnostic(&case.snapshot)),
        _ => {}
    }
    match stored {
        Stored::Answer(body) => {
            let change = changes::describe(case, &body, answer)?;
            let cause = body.cause_of_change(answer);
            let hint = if cause == Some(Cause::AnswerChanged) {
                format!("to look at it: {}", case.command("review"))
            } else {
                format!("to accept it: {}", case.command("accept"))
            };
            Ok(SnapshotState::Different(change.with_command(hint), cause))
        }
        Stored::Damaged(how) => {
            bail!(stored::damaged(&case.snapshot, how, &case.command("accept")))
        }
        Stored::Foreign => bail!(not_our_snapshot(case, &case.snapshot)),
    }
}

/// The state of the pending snapshot. It is `Different` if a person was last shown another answer.
fn examine_pending(
    case: &Case,
    answer: &Answer,
    approved: Option<Hashes>,
) -> Result<SnapshotState> {
    let path = case.pending();
    // We never make a link. One in a cloned repository could lead anywhere.
    if path.is_symlink() {
        let message = format!("will not write through the link {}", shown(&path));
        bail!(Diagnostic::new(message).with_hint("delete the link"));
    }
    let pending = match Stored::open(&path)? {
        None => Some(SnapshotState::Absent),
        Some(Stored::Answer(body)) if body.matches(&answer.text).unwrap_or(false) => {
            Some(matching(&body, answer))
        }
        _ if header::may_replace_pending(&path)? => None,
        _ => bail!(not_our_snapshot(case, &path)),
    };
    let not_seen_yet = || {
        let message = "not accepted: the input changed after its pending snapshot was made";
        let hint = format!("look at it again, then accept: {}", case.command("run"));
        SnapshotState::Different(Diagnostic::new(message).with_command(hint), None)
    };
    Ok(match approved {
        None => pending.unwrap_or_else(not_seen_yet),
        Some(approved) if approved == answer.hashes => pending.unwrap_or(SnapshotState::Outdated),
        Some(_) => not_seen_yet(),
    })
}

/// The state of a snapshot that holds the answer.
fn matching(body: &Body, answer: &Answer) -> SnapshotState {
    let is_of_another_input = body.cause_of_change(answer) == Some(Cause::InputEdited);
    if is_of_another_input { SnapshotState::Outdated } else { SnapshotState::Same }
}

fn not_our_snapshot(case: &Case, path: &Path) -> Diagnostic {
    let input = shown(&case.input);
    Diagnostic::new(format!("{input} needs {}, but that file is not ours", shown(path)))
        .with_hint("it may be another test's snapshot; rename the input, or use --snapshots DIR")
}

/// A `.out` is ours if the ledger has it, or if the accepted snapshot holds its bytes. That it holds
/// the present answer shows nothing, as a judge's answer often has the very same bytes.
fn examine_out(
    case: &Case,
    answer: &Answer,
    task: Task,
    snapshot: &SnapshotState,
) -> Result<OwnFile> {
    let path = &case.out();
    match path.symlink_metadata() {
        Err(error) if disk::is_absence(&error) => return Ok(OwnFile::Absent),
        Ok(metadata) if metadata.is_file() => {}
        // We never make a link, so it is somebody else's, whatever it leads to.
        _ => return Ok(OwnFile::Foreign),
    }
    let folder = parent(path);
    // `disk::holds_exactly` would look at the kind of the file again, for every case of a run.
    let holds_answer = |file| disk::has_same_bytes(BufReader::new(file), answer.text.as_bytes());
    if !File::open(path).and_then(holds_answer).with_context(|| unreadable(path))? {
        let hash = disk::file_hash(path)?;
        let is_ours =
            holds_answer_of_snapshot(path, &case.snapshot)? || ledger::has(folder, path, hash);
        return Ok(if is_ours { OwnFile::Stale(hash) } else { OwnFile::Foreign });
    }
    let hash = answer.hashes.answer_hash;
    if task.writes() && ledger::has_saved(folder, case.ledger_place(task), path, hash) {
        return Ok(OwnFile::Current);
    }
    let is_ours = snapshot.holds_the_answer() || ledger::has(folder, path, hash);
    Ok(if is_ours { OwnFile::Unrecorded } else { OwnFile::Foreign })
}

/// What is at `path`, where we would write `text`. That is empty if there is no error.
pub fn examine_error_file(path: &Path, text: &str) -> ErrorFile {
    if disk::is_absent(path) {
        return ErrorFile::Absent;
    }
    let holds = |text: &str| {
        !text.is_empty() && disk::holds_exactly(path, text.as_bytes()).unwrap_or(false)
    };
    if path.is_symlink() || holds(text) {
        return ErrorFile::ToKeep;
    }
    // Nothing is lost if a file that tells this very error gains its last line.
    if error_file::is_ours(path) || holds(error_file::body_of(text)) {
        ErrorFile::Stale
    } else {
        ErrorFile::ToKeep
    }
}

/// Checks the answers that others have given. The right ones are added to `agrees_with`.
fn examine_expected(
    case: &Case,
    out: OwnFile,
    answer: &str,
    agrees_with: &mut Vec<PathBuf>,
) -> Result<Expected> {
    let foreign_out = (out == OwnFile::Foreign).then(|| case.out());
    for path in foreign_out.iter().chain(content::expected_answers(case)) {
        let is_ours_too = disk::holds_exactly(path, answer.as_bytes())?;
        let fault = if is_ours_too { None } else { first_fault(case, path)? };
        match fault {
            // An empty file counts as no expected answer, unless it stands where ours should.
            Some(fault) if fault.kind == FaultKind::Empty && *path != case.out() => {}
            Some(fault) => return Ok(Expected::Wrong(dispute(case, path, &fault))),
            None if path.exists() => agrees_with.push(path.clone()),
            None if path.is_symlink() => bail!("{}: the link leads nowhere", unreadable(path)),
            None => {}
        }
    }
    Ok(Expected::Right)
}

fn dispute(case: &Case, answer: &Path, fault: &Fault) -> Diagnostic {
    if let Some(trace) = GitTrace::find(answer) {
        return trace.diagnostic(answer);
    }
    let remedy = if answer != case.out() {
        "correct or delete it"
    } else if case.location == Location::Plain && !ledger::knows(parent(answer), answer) {
        "delete it if it is an old answer of ours. What ignatius wrote for another user, or before \
         a move, looks like a judge's answer. If it is a judge's, correct it"
    } else {
        "correct or delete it (it is not ours, and we write ours once it is gone)"
    };
    let hint = format!("{remedy}; to see our route: {}", show_command(&case.input, fault.maze));
    Diagnostic::of_fault(fault, &shown(answer)).with_command(hint)
}

/// The first fault in somebody's answer to a case. Gives `None` if it is right or absent.
fn first_fault(case: &Case, path: &Path) -> Result<Option<Fault>> {
    let Some(file) = disk::open_if_present(path)? else { return Ok(None) };
    let mut checker = Checker::new(file);
    content::read_case(case, |maze, _| {
        content::ensure_room_for(maze).with_context(|| unreadable(path))?;
        checker.check(maze);
        Ok(())
    })?;
    checker.finish().with_context(|| unreadable(path))
}
