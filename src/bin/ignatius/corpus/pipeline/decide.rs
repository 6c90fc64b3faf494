//! What to do about a case. This is pure: facts go in, and a status and a list of actions come out.

use crate::console::Diagnostic;
use crate::corpus::{Cause, Status, Task};
use std::path::PathBuf;

/// What was learned about a case whose input has an answer. A bad fact says what is wrong.
#[derive(Clone, Debug)]
pub struct Facts {
    pub snapshot: Snapshot,
    pub pending: Snapshot,
    pub out: Out,
    pub expected: Expected,
    /// The backups of the `.out`. They do not count once somebody else has written a right one.
    pub backups: Expected,
    /// The answers of others that were found to be right.
    pub agrees_with: Vec<PathBuf>,
}

/// How a snapshot, or a pending one, compares with the answer.
#[derive(Clone, Debug)]
pub enum Snapshot {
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

impl Snapshot {
    fn holds_the_answer(&self) -> bool {
        matches!(self, Self::Same | Self::Outdated)
    }
}

/// What is in the `.out`.
#[derive(Clone, Debug)]
pub enum Out {
    Absent,
    /// It is a right answer, whoever wrote it.
    Right,
    /// We wrote it, and it is not the answer any more.
    Stale,
    /// Somebody else wrote it, and it is a wrong answer.
    Wrong(Diagnostic),
    /// Somebody else wrote it, and it is no answer at all.
    NoAnswer(Diagnostic),
    /// It is no right answer yet, but its writer still has it open.
    BeingWritten,
    Unreadable(Diagnostic),
}

/// The state of the expected answers, such as `x.ans`.
#[derive(Clone, Debug)]
pub enum Expected {
    /// They are right, or there are none.
    Right,
    Wrong(Diagnostic),
    Unreadable(Diagnostic),
}

/// What is under the name of the `.error` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorFile {
    Absent,
    /// It is ours, and says what there is to say now.
    Current,
    Stale,
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// Move somebody else's `.out` aside.
    BackUpOut,
    /// Write a `.out` where there was none, unless somebody else has made one by now.
    CreateOut,
    ReplaceOut,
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
    /// What is wrong with a `.out` that is not ours, if there is more to say than the diagnostic.
    pub fault_of_out: Option<String>,
    /// Whether the `.out` still has to be dealt with, once its writer has closed it.
    pub awaits_writer: bool,
    pub agrees_with: Vec<PathBuf>,
}

pub fn decide(task: Task, facts: Facts) -> Decision {
    let mut decision = judge(task, &facts);
    if task == Task::Accept && matches!(decision.status, Status::New | Status::Changed) {
        if let Snapshot::Different(not_seen_yet, _) = &facts.pending {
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
        // The `.out` goes first. If we die after it, it equals the answer and so is still ours.
        decision.actions = actions_on_out(&facts.out);
        decision.actions.extend(actions_on_snapshots(task, decision.status, &facts));
    }
    decision.fault_of_out = match facts.out {
        Out::Wrong(fault) => {
            let is_told =
                decision.diagnostic.as_ref().is_some_and(|it| it.message == fault.message);
            (writes || !is_told).then(|| format!("it fails the check: {fault}"))
        }
        Out::BeingWritten => Some("it is still being written, so it is left alone".to_owned()),
        Out::NoAnswer(fault) => Some(fault.message),
        _ => None,
    };
    decision
}

/// The status before anything is written. An error wins over a dispute, and that over the rest.
fn judge(task: Task, facts: &Facts) -> Decision {
    let verdict = |status, diagnostic: Option<&Diagnostic>| Decision {
        status,
        diagnostic: diagnostic.cloned(),
        cause: None,
        actions: Vec::new(),
        fault_of_out: None,
        agrees_with: facts.agrees_with.clone(),
        awaits_writer: matches!(facts.out, Out::BeingWritten),
    };
    let only_compares = !task.writes();
    let is_accepted = facts.snapshot.holds_the_answer();
    match facts {
        Facts { snapshot: Snapshot::Unusable(error), .. }
        | Facts { expected: Expected::Unreadable(error), .. }
        | Facts { out: Out::Unreadable(error), .. } => verdict(Status::Error, Some(error)),
        // Only `review` and `accept` can mend it.
        Facts { snapshot: Snapshot::Conflicted(error), .. }
            if matches!(task, Task::Run | Task::Verify) =>
        {
            verdict(Status::Error, Some(error))
        }
        Facts { pending: Snapshot::Unusable(error), .. } if !only_compares => {
            verdict(Status::Error, Some(error))
        }
        Facts { backups: Expected::Unreadable(error), .. } if !is_accepted => {
            verdict(Status::Error, Some(error))
        }
        Facts { expected: Expected::Wrong(fault), .. } => verdict(Status::Disputed, Some(fault)),
        // `verify` cannot move the file aside, and must not pass while it is there.
        Facts { out: Out::Wrong(fault), .. } if only_compares => {
            verdict(Status::Disputed, Some(fault))
        }
        // A person who has accepted this very answer has settled the dispute.
        Facts { out: Out::Wrong(fault), .. } | Facts { backups: Expected::Wrong(fault), .. }
            if !is_accepted =>
        {
            verdict(Status::Disputed, Some(fault))
        }
        Facts { snapshot: Snapshot::Absent, .. } => verdict(Status::New, None),
        Facts { snapshot: Snapshot::Different(change, cause), .. } => {
            Decision { cause: *cause, ..verdict(Status::Changed, Some(change)) }
        }
        Facts { snapshot: Snapshot::Conflicted(error), .. } => {
            verdict(Status::Changed, Some(error))
        }
        Facts { snapshot: Snapshot::Same | Snapshot::Outdated, .. } => verdict(Status::Ok, None),
    }
}

fn actions_on_out(out: &Out) -> Vec<Action> {
    match out {
        Out::Absent => vec![Action::CreateOut],
        Out::Stale => vec![Action::ReplaceOut],
        Out::Wrong(_) | Out::NoAnswer(_) => {
            vec![Action::BackUpOut, Action::CreateOut]
        }
        Out::Right | Out::BeingWritten | Out::Unreadable(_) => Vec::new(),
    }
}

fn actions_on_snapshots(task: Task, status: Status, facts: &Facts) -> Vec<Action> {
    let mut actions = Vec::new();
    let is_unusable = |snapshot: &Snapshot| matches!(snapshot, Snapshot::Unusable(_));
    if is_unusable(&facts.snapshot) || is_unusable(&facts.pending) {
        return actions;
    }
    let is_outdated = matches!(facts.snapshot, Snapshot::Outdated);
    if status == Status::Accepted || (task == Task::Accept && is_outdated) {
        actions.push(Action::StoreSnapshot);
    }
    let is_stored = status == Status::Accepted || facts.snapshot.holds_the_answer();
    if is_stored && !matches!(facts.pending, Snapshot::Absent) {
        actions.push(Action::RemovePending);
    } else if !is_stored && !matches!(facts.pending, Snapshot::Same) {
        actions.push(Action::WritePending);
    }
    actions
}

pub fn decide_error_file(task: Task, status: Status, file: ErrorFile) -> Option<Action> {
    let is_error = status == Status::Error;
    match file {
        ErrorFile::Absent | ErrorFile::Stale if is_error && task == Task::Run => {
            Some(Action::WriteErrorFile)
        }
        ErrorFile::Stale if !is_error && task != Task::Verify => Some(Action::RemoveErrorFile),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
