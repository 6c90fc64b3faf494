//! What to do about a case. This is pure: facts go in, and a status and a list of actions come out.

use crate::outcome::{Status, Task};

/// What was learned about a case whose input has an answer.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub snapshot: Snapshot,
    pub pending: Snapshot,
    pub out: Out,
    pub expected: Expected,
}

/// How a snapshot, or a pending one, compares with the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snapshot {
    Absent,
    Same,
    Different,
    /// It is damaged, cannot be read, or belongs to another test.
    Unusable,
}

/// What is in the `.out`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Out {
    Absent,
    /// It is a right answer, whoever wrote it.
    Right,
    /// We wrote it, and it is not the answer any more.
    Stale,
    /// Somebody else wrote it, and it is a wrong answer.
    Wrong,
    /// Somebody else wrote it, and it is no answer at all.
    NoAnswer,
    Unreadable,
}

/// The state of the expected answers, such as `x.ans`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// They are right, or there are none.
    Right,
    Wrong,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    BackUpOut,
    WriteOut,
    WriteSnapshot,
    WritePending,
    RemovePending,
}

/// The fact that the report must explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    None,
    Snapshot,
    Pending,
    Out,
    Expected,
    /// `accept` refuses, because the answer is not the one that was last shown.
    NotSeenYet,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Decision {
    pub status: Status,
    pub reason: Reason,
    /// In the order in which they must be done.
    pub actions: Vec<Action>,
}

pub fn decide(task: Task, facts: Facts) -> Decision {
    let mut decision = judge(task, facts);
    let may_be_accepted = matches!(decision.status, Status::New | Status::Changed);
    if task == Task::Verify {
        return decision;
    }
    if task == Task::Accept && may_be_accepted {
        if facts.pending == Snapshot::Different {
            decision.reason = Reason::NotSeenYet;
            return decision;
        }
        decision.status = Status::Accepted;
    } else if task == Task::Accept && decision.status != Status::Ok {
        return decision;
    }

    // The `.out` goes first. If we die after it, it equals the answer and so is still ours.
    let actions = &mut decision.actions;
    match facts.out {
        Out::Absent | Out::Stale => actions.push(Action::WriteOut),
        Out::Wrong | Out::NoAnswer => actions.extend([Action::BackUpOut, Action::WriteOut]),
        Out::Right | Out::Unreadable => {}
    }
    if facts.snapshot == Snapshot::Unusable || facts.pending == Snapshot::Unusable {
        return decision;
    }
    if decision.status == Status::Accepted {
        actions.push(Action::WriteSnapshot);
    }
    let is_stored = decision.status == Status::Accepted || facts.snapshot == Snapshot::Same;
    if is_stored && facts.pending != Snapshot::Absent {
        actions.push(Action::RemovePending);
    } else if !is_stored && facts.pending != Snapshot::Same {
        actions.push(Action::WritePending);
    }
    decision
}

/// The status before anything is written. An error wins over a dispute, and that over the rest.
fn judge(task: Task, facts: Facts) -> Decision {
    let verdict = |status, reason| Decision { status, reason, actions: Vec::new() };
    let writes = task != Task::Verify;
    if facts.snapshot == Snapshot::Unusable {
        verdict(Status::Error, Reason::Snapshot)
    } else if facts.expected == Expected::Unreadable {
        verdict(Status::Error, Reason::Expected)
    } else if writes && facts.out == Out::Unreadable {
        verdict(Status::Error, Reason::Out)
    } else if writes && facts.pending == Snapshot::Unusable {
        verdict(Status::Error, Reason::Pending)
    } else if facts.expected == Expected::Wrong {
        verdict(Status::Disputed, Reason::Expected)
    } else if facts.out == Out::Wrong && facts.snapshot == Snapshot::Absent {
        // Once there is a snapshot, a wrong `.out` may be an old one of ours that has no mark.
        verdict(Status::Disputed, Reason::Out)
    } else if facts.snapshot == Snapshot::Absent {
        verdict(Status::New, Reason::None)
    } else if facts.snapshot == Snapshot::Different {
        verdict(Status::Changed, Reason::Snapshot)
    } else {
        verdict(Status::Ok, Reason::None)
    }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorFileAction {
    Leave,
    Write,
    Remove,
}

/// This is decided last, because a failed write also makes the status an error.
pub fn decide_error_file(task: Task, status: Status, file: ErrorFile) -> ErrorFileAction {
    let is_error = status == Status::Error;
    match file {
        ErrorFile::Absent | ErrorFile::Stale if is_error && task == Task::Run => {
            ErrorFileAction::Write
        }
        ErrorFile::Stale if !is_error && task != Task::Verify => ErrorFileAction::Remove,
        _ => ErrorFileAction::Leave,
    }
}

#[cfg(test)]
mod tests;
