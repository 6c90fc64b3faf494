//! The part of the pipeline that writes. A plan stages every file first, so that its commit takes
//! only renames and removals.

use super::answer::Answer;
use super::decide::{Action, Decision};
use super::examine::dispute_hint;
use super::snapshot;
use super::stamps::Stamps;
use crate::console::{isolate, shown, unwritable};
use crate::corpus::layout::Case;
use crate::corpus::{Outcome, Status};
use crate::disk::{self, Staged, folder_of};
use anyhow::{Context, Result};
use std::collections::BTreeMap;

/// All the work on one case, ready to be committed.
pub struct Plan<'a> {
    pub case: &'a Case,
    /// The stamps of the case when the work began.
    stamps: Stamps,
    pub outcome: Outcome,
    /// It is kept only for `review` to show.
    pub answer: Option<Answer>,
    /// Whether the `.out` still has to be dealt with, once its writer has closed it.
    pub awaits_writer: bool,
    actions: Vec<Action>,
    /// The file of each action that writes one.
    staged: BTreeMap<Action, Staged>,
    /// What is wrong with the `.out` that will be moved aside.
    fault_of_out: String,
}

impl<'a> Plan<'a> {
    /// A plan that does nothing yet.
    pub(super) fn new(case: &'a Case, stamps: Stamps) -> Self {
        Self {
            case,
            stamps,
            outcome: Outcome::new(&case.input, Status::Ok),
            answer: None,
            awaits_writer: false,
            actions: Vec::new(),
            staged: BTreeMap::new(),
            fault_of_out: String::new(),
        }
    }

    /// Takes on a decision, and stages the files that it calls for.
    pub(super) fn apply(&mut self, decision: Decision, answer: &Answer) -> Result<()> {
        self.outcome.digest = Some(answer.digest);
        self.outcome.agrees_with = decision.agrees_with;
        self.awaits_writer = decision.awaits_writer;
        self.outcome.status = decision.status;
        self.outcome.diagnostic = decision.diagnostic;
        self.outcome.cause = decision.cause;
        if decision.status == Status::Accepted && self.outcome.is_regression() {
            let alert = "accepted a regression: the input is the same, and the answer is another";
            self.outcome.alerts.push(alert.to_owned());
        }
        if let Some(fault) = decision.fault_of_out {
            if decision.actions.contains(&Action::BackUpOut) {
                self.fault_of_out = fault;
            } else {
                let out = shown(self.case.out());
                self.outcome.alerts.push(format!("{out} is not ours, and {fault}"));
            }
        }
        for action in decision.actions {
            if let Some(staged) = self.stage(action, answer)? {
                self.staged.insert(action, staged);
            }
            self.actions.push(action);
        }
        Ok(())
    }

    fn stage(&mut self, action: Action, answer: &Answer) -> Result<Option<Staged>> {
        let staged = match action {
            Action::CreateOut | Action::ReplaceOut => {
                // If our answer cannot be written, there is no reason to move the user's file.
                let staged = Staged::marked(
                    &self.case.out(),
                    answer.text.as_bytes(),
                    answer.digest.answer_hash,
                );
                let staged = staged.inspect_err(|_| self.actions.clear())?;
                // A dispute ends when somebody writes a right answer here, even with these bytes.
                if self.actions.contains(&Action::BackUpOut) || !self.case.backups.is_empty() {
                    staged.date();
                }
                staged
            }
            Action::StoreSnapshot => snapshot::stage(&self.case.snapshot, answer)?,
            Action::WritePending => snapshot::stage(&self.case.pending(), answer)?,
            _ => return Ok(None),
        };
        Ok(Some(staged))
    }

    /// Takes on an action on the `.error` file, which should say `text`.
    pub(super) fn apply_to_error_file(&mut self, action: Action, text: &str) -> Result<()> {
        if action == Action::WriteErrorFile {
            if self.case.is_gone() {
                return Ok(());
            }
            let hash = disk::content_hash(text.as_bytes());
            let staged = Staged::marked(&self.case.error_file(), text.as_bytes(), hash)?;
            self.staged.insert(action, staged);
        }
        self.actions.push(action);
        Ok(())
    }

    /// The stamps that the outcome will be true of, once a plan of `run` is committed.
    pub fn stamps_after_commit(&self) -> Stamps {
        let mut stamps = self.stamps;
        for action in &self.actions {
            let file = match action {
                Action::CreateOut | Action::ReplaceOut => &mut stamps.out,
                Action::WritePending | Action::RemovePending => &mut stamps.pending,
                Action::WriteErrorFile | Action::RemoveErrorFile => &mut stamps.error_file,
                Action::BackUpOut | Action::StoreSnapshot => {
                    // The hash cannot be foretold. No stamps match this one, so the case is looked
                    // at again, even if the new file is deleted at once.
                    stamps.sources = 0;
                    continue;
                }
            };
            *file = self.staged.get(action).and_then(Staged::content_stamp);
        }
        stamps
    }

    /// The accepted snapshot. It must be synced before the commit, and its folder after that.
    pub fn snapshot_to_store(&self) -> Option<&Staged> {
        self.staged.get(&Action::StoreSnapshot)
    }

    /// Gives up the plan, with nothing more written.
    pub fn abandon(mut self, error: anyhow::Error) -> Outcome {
        self.outcome.fail(error);
        self.outcome
    }

    /// Carries out the actions. Gives `None` if the case has changed since the work began, and then
    /// the work must be done again.
    pub fn commit(mut self) -> Option<Outcome> {
        match isolate(&self.case.input, || self.commit_under_lock()).flatten() {
            Ok(true) => Some(self.outcome),
            Ok(false) => None,
            Err(error) => Some(self.abandon(error)),
        }
    }

    fn commit_under_lock(&mut self) -> Result<bool> {
        let case = self.case;
        let out = case.out();
        if self.actions.is_empty() && self.outcome.status == Status::Ok {
            return Ok(true);
        }
        let mut _lock = None;
        if !self.actions.is_empty() {
            _lock = disk::lock_folder(folder_of(&out)).with_context(|| unwritable(&out))?;
        }
        if Stamps::of(case) != self.stamps {
            return Ok(false);
        }
        let makes_backup = self.actions.contains(&Action::BackUpOut);
        for action in std::mem::take(&mut self.actions) {
            // After a backup we go on, or the user would never hear of it.
            if !self.carry_out(action)? && !makes_backup {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns false if somebody else has just written the `.out`.
    fn carry_out(&mut self, action: Action) -> Result<bool> {
        match (action, self.staged.remove(&action)) {
            (Action::CreateOut, Some(staged)) => return staged.commit_new(),
            (Action::ReplaceOut, Some(staged)) => {
                return match self.stamps.out {
                    Some(seen) => staged.commit_over(seen),
                    None => staged.commit_new(),
                };
            }
            (_, Some(staged)) => staged.commit()?,
            (Action::RemovePending, None) => disk::remove(&self.case.pending())?,
            (Action::RemoveErrorFile, None) => disk::remove(&self.case.error_file())?,
            (_, None) => self.back_up_out()?,
        }
        Ok(true)
    }

    fn back_up_out(&mut self) -> Result<()> {
        let out = self.case.out();
        let backup = disk::back_up(&out)?;
        let old_name = shown(&out);
        let new_name = shown(&backup);
        let fault = &self.fault_of_out;
        self.outcome
            .alerts
            .push(format!("{old_name} was not ours, so it is now {new_name}; {fault}"));
        // The dispute goes on under the new name.
        if let Some(dispute) = &mut self.outcome.diagnostic
            && dispute.file == Some(out)
        {
            dispute.message = dispute.message.replacen(&old_name, &new_name, 1);
            dispute.hint = Some(dispute_hint(self.case, &backup, dispute.maze.unwrap_or(1)));
            dispute.file = Some(backup);
        }
        Ok(())
    }
}
