//! What to do about a case. This is pure: facts go in, and a status and a list of actions come out.

use crate::console::Diagnostic;
use crate::corpus::{Cause, Status, Task};
use std::path::PathBuf;

/// What was learned about a case whose input has an answer. A bad fact says what is wrong.
#[derive(Clone, Debug)]
pub struct Facts {
    pub snapshot: SnapshotState,
    pub pending: SnapshotState,
    /// Whether it has no snapshot, and lies in a plain folder, which gets no pending ones.
    pub is_plain: bool,
    pub out: OwnFile,
    /// The state of the expected answers, which include a `.out` that is not ours.
    pub expected: Expected,
    /// The answers of others that were found to be right.
    pub agrees_with: Vec<PathBuf>,
}

/// How a snapshot, or a pending one, compares with the answer.
#[derive(Clone, Debug)]
pub enum SnapshotState {
    Absent,
    Same,
    /// It holds the same answer, but the fingerprint of an earlier input.
    Outdated,
    Different(Diagnostic, Option<Cause>),
    /// It is ours, and git could not merge it.
    Conflicted(Diagnostic),
    /// It is damaged, cannot be read, or belongs to another test.
    Unusable(Diagnostic),
}

impl SnapshotState {
    pub fn diagnostic(&mut self) -> Option<&mut Diagnostic> {
        match self {
            Self::Absent | Self::Same | Self::Outdated => None,
            Self::Different(it, _) | Self::Conflicted(it) | Self::Unusable(it) => Some(it),
        }
    }

    pub fn holds_the_answer(&self) -> bool {
        matches!(self, Self::Same | Self::Outdated)
    }
}

/// The state of a case's `.out`, which says whether we may write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnFile {
    Absent,
    /// It holds what we would write, and the ledger has it.
    Current,
    /// It is ours and holds what we would write, but the ledger that we write to may lack it.
    Unrecorded,
    /// It is ours, and out of date. This is its hash.
    Stale(u64),
    /// It is somebody else's, and is never touched.
    Foreign,
}

/// The state of a case's `.error` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorFile {
    Absent,
    /// It is ours, and is not what we would write now.
    Stale,
    /// It is what we would write, or it is somebody else's.
    ToKeep,
}

/// The state of the expected answers, such as `x.ans`.
#[derive(Clone, Debug)]
pub enum Expected {
    /// They are right, or there are none.
    Right,
    Wrong(Diagnostic),
    Unreadable(Diagnostic),
}

/// One change to the files of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Write the `.out`, in place of the one of ours with this hash, or where there is none.
    WriteOut(Option<u64>),
    /// Enter the `.out` in the ledger.
    RecordOut,
    /// Store an accepted snapshot, which must survive a power cut.
    StoreSnapshot,
    WritePending,
    RemovePending,
    WriteErrorFile,
    RemoveErrorFile,
}

#[derive(Debug)]
pub struct Decision {
    pub status: Status,
    pub diagnostic: Option<Diagnostic>,
    pub cause: Option<Cause>,
    /// In the order in which they must be done.
    pub actions: Vec<Action>,
}

pub fn decide(task: Task, facts: &Facts) -> Decision {
    let mut decision = status_before_writing(task, facts);
    if task == Task::Accept && matches!(decision.status, Status::New | Status::Changed) {
        if let SnapshotState::Different(not_seen_yet, _) = &facts.pending {
            decision.diagnostic = Some(not_seen_yet.clone());
        } else {
            decision.status = Status::Accepted;
            decision.diagnostic = decision.diagnostic.map(|change| Diagnostic::new(change.message));
        }
    }
    let writes = match task {
        Task::Run => true,
        Task::Accept => matches!(decision.status, Status::Accepted | Status::Ok),
        _ => false,
    };
    if writes {
        // The `.out` goes first, as it may be known as ours only by the snapshot that is replaced.
        match facts.out {
            OwnFile::Absent => decision.actions.push(Action::WriteOut(None)),
            OwnFile::Stale(hash) => decision.actions.push(Action::WriteOut(Some(hash))),
            OwnFile::Unrecorded => decision.actions.push(Action::RecordOut),
            OwnFile::Current | OwnFile::Foreign => {}
        }
        decision.actions.extend(actions_on_snapshots(task, decision.status, facts));
    }
    decision
}

/// An error wins over a dispute, and that over the rest.
fn status_before_writing(task: Task, facts: &Facts) -> Decision {
    let verdict = |status, diagnostic: Option<&Diagnostic>| Decision {
        status,
        diagnostic: diagnostic.cloned(),
        cause: None,
        actions: Vec::new(),
    };
    match facts {
        Facts { snapshot: SnapshotState::Unusable(error), .. }
        | Facts { expected: Expected::Unreadable(error), .. } => {
            verdict(Status::Error, Some(error))
        }
        // Only `review` and `accept` can mend it.
        Facts { snapshot: SnapshotState::Conflicted(error), .. }
            if matches!(task, Task::Run | Task::Verify) =>
        {
            verdict(Status::Error, Some(error))
        }
        Facts { pending: SnapshotState::Unusable(error), .. } if task.writes() => {
            verdict(Status::Error, Some(error))
        }
        Facts { expected: Expected::Wrong(fault), .. } => verdict(Status::Disputed, Some(fault)),
        Facts { snapshot: SnapshotState::Absent, .. } => verdict(Status::New, None),
        Facts { snapshot: SnapshotState::Different(change, cause), .. } => {
            Decision { cause: *cause, ..verdict(Status::Changed, Some(change)) }
        }
        Facts { snapshot: SnapshotState::Conflicted(error), .. } => {
            verdict(Status::Changed, Some(error))
        }
        Facts { snapshot: SnapshotState::Same | SnapshotState::Outdated, .. } => {
            verdict(Status::Ok, None)
        }
    }
}

fn actions_on_snapshots(task: Task, status: Status, facts: &Facts) -> Vec<Action> {
    let mut actions = Vec::new();
    let is_unusable = |snapshot: &SnapshotState| matches!(snapshot, SnapshotState::Unusable(_));
    if is_unusable(&facts.snapshot) || is_unusable(&facts.pending) {
        return actions;
    }
    let is_outdated = matches!(facts.snapshot, SnapshotState::Outdated);
    if status == Status::Accepted || (task == Task::Accept && is_outdated) {
        actions.push(Action::StoreSnapshot);
    }
    let is_stored = status == Status::Accepted || facts.snapshot.holds_the_answer();
    if is_stored && !matches!(facts.pending, SnapshotState::Absent) {
        actions.push(Action::RemovePending);
    } else if !is_stored && !facts.is_plain && !matches!(facts.pending, SnapshotState::Same) {
        actions.push(Action::WritePending);
    }
    actions
}

pub fn decide_error_file(task: Task, status: Status, file: ErrorFile) -> Option<Action> {
    match file {
        ErrorFile::ToKeep => None,
        ErrorFile::Stale if status != Status::Error => Some(Action::RemoveErrorFile),
        _ if status == Status::Error && task == Task::Run => Some(Action::WriteErrorFile),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
