//! The part of the pipeline that writes. A plan stages every file first, so that its commit takes
//! only renames and removals. Both steps need the lock on the folder of the input.

use super::decide::{Action, decide_error_file};
use super::examine::examine_error_file;
use super::stamps::Stamps;
use crate::console::{Diagnostic, isolate};
use crate::corpus::answer::Answer;
use crate::corpus::layout::Case;
use crate::corpus::snapshot::stored;
use crate::corpus::{Outcome, Status, Task, error_file};
use crate::disk::{self, ContentStamp, Lock, Staged};
use anyhow::{Context, Result};

/// All the work on one case, ready to be written.
pub struct Plan<'a> {
    pub case: &'a Case,
    pub(super) task: Task,
    /// The stamps of the case when the work began.
    stamps: Stamps,
    pub outcome: Outcome,
    pub answer: Option<Answer>,
    /// What is still to be staged, in order. Any action on the `.error` file comes last.
    pub(super) actions: Vec<Action>,
    steps: Vec<Step>,
}

/// An [`Action`] that is ready to be carried out, with the file that it has staged.
enum Step {
    WriteOut { staged: Staged, replaced: Option<u64> },
    RecordOut,
    StoreSnapshot(Staged),
    WritePending(Staged),
    RemovePending,
    WriteErrorFile(Staged),
    RemoveErrorFile,
}

impl<'a> Plan<'a> {
    /// A plan that does nothing yet.
    pub(super) fn new(case: &'a Case, task: Task, stamps: Stamps) -> Self {
        let outcome = Outcome::new(&case.input, Status::Ok);
        Self { case, task, stamps, outcome, answer: None, actions: Vec::new(), steps: Vec::new() }
    }

    /// Adds the action that makes the `.error` file follow the outcome, if one is needed.
    pub(super) fn follow_with_error_file(&mut self) {
        let is_needless = self.outcome.status == Status::Error && self.case.is_gone();
        if self.task.writes() && !is_needless {
            let file = examine_error_file(&self.case.error_file(), &self.error_text());
            self.actions.extend(decide_error_file(self.task, self.outcome.status, file));
        }
    }

    fn error(&self) -> Option<&Diagnostic> {
        self.outcome.diagnostic.as_ref().filter(|_| self.outcome.status == Status::Error)
    }

    fn error_text(&self) -> String {
        self.error().map(|error| error_file::text(self.case, error)).unwrap_or_default()
    }

    /// Whether it has anything to write, and so needs the lock on the folder of its input.
    pub fn needs_lock(&self) -> bool {
        !self.actions.is_empty()
    }

    /// Writes the temporary files. What is staged before a failure stays, so that trouble with a
    /// snapshot does not cost the `.out`.
    pub fn stage(&mut self, lock: Option<&Lock>) {
        let Some(lock) = lock else { return };
        if let Err(error) = self.stage_actions(lock) {
            let mut error = Diagnostic::from(error);
            if self.answer.is_some() && !self.case.is_writable() {
                error = error.with_command(self.case.hint_to_solve());
            }
            self.outcome.fail(error);
            self.follow_with_error_file();
            // The failure is in the report, whether or not this file can tell it too.
            let _ = self.stage_actions(lock);
        }
    }

    fn stage_actions(&mut self, lock: &Lock) -> Result<()> {
        let case = self.case;
        for action in std::mem::take(&mut self.actions) {
            let step = match action {
                Action::WriteOut(replaced) => {
                    let staged = lock.stage(&case.out(), &[self.solved()?.text.as_bytes()])?;
                    Step::WriteOut { staged, replaced }
                }
                Action::RecordOut => Step::RecordOut,
                Action::StoreSnapshot => {
                    Step::StoreSnapshot(stored::stage(lock, &case.snapshot, self.solved()?)?)
                }
                Action::WritePending => {
                    Step::WritePending(stored::stage(lock, &case.pending(), self.solved()?)?)
                }
                Action::RemovePending => Step::RemovePending,
                Action::WriteErrorFile => {
                    let text = self.error_text();
                    Step::WriteErrorFile(lock.stage(&case.error_file(), &[text.as_bytes()])?)
                }
                Action::RemoveErrorFile => Step::RemoveErrorFile,
            };
            self.steps.push(step);
        }
        Ok(())
    }

    fn solved(&self) -> Result<&Answer> {
        self.answer.as_ref().context("there is no answer to write")
    }

    /// The stamps that the outcome will be true of, once a staged plan of `run` is committed.
    pub fn stamps_after_commit(&self) -> Stamps {
        let mut stamps = self.stamps;
        for step in &self.steps {
            match step {
                Step::WriteOut { staged, .. } => stamps.out = staged.content_stamp(),
                Step::WritePending(staged) => stamps.pending = staged.content_stamp(),
                Step::RemovePending => stamps.pending = None,
                Step::WriteErrorFile(staged) => stamps.error_file = staged.content_stamp(),
                Step::RemoveErrorFile => stamps.error_file = None,
                Step::RecordOut | Step::StoreSnapshot(_) => {}
            }
        }
        stamps
    }

    /// The accepted snapshot. It must be synced before the commit, and its folder after that.
    pub fn snapshot_to_store(&self) -> Option<&Staged> {
        self.steps.iter().find_map(|step| match step {
            Step::StoreSnapshot(staged) => Some(staged),
            _ => None,
        })
    }

    /// Gives up the plan, with nothing more written.
    pub fn abandon(mut self, error: anyhow::Error) -> Outcome {
        self.outcome.fail(error);
        self.outcome
    }

    /// Carries out what is staged. Gives `None` if the case has changed since the work began, and
    /// then the work must be done again.
    pub fn commit(mut self, lock: Option<&mut Lock>) -> Option<Outcome> {
        // A file that is being saved must cause neither a write nor bad news.
        let is_at_rest = self.steps.is_empty() && self.outcome.diagnostic.is_none();
        if !is_at_rest && Stamps::of(self.case) != self.stamps {
            return None;
        }
        let Some(lock) = lock else { return Some(self.outcome) };
        for step in std::mem::take(&mut self.steps) {
            let is_out = matches!(step, Step::WriteOut { .. });
            match isolate(&self.case.input, || self.carry_out(step, lock)).flatten() {
                Ok(true) => self.outcome.has_new_out |= is_out,
                Ok(false) => return None,
                Err(error) => return Some(self.abandon(error)),
            }
        }
        Some(self.outcome)
    }

    /// Returns false if somebody else has just written the file.
    fn carry_out(&self, step: Step, lock: &mut Lock) -> Result<bool> {
        let case = self.case;
        match step {
            Step::WriteOut { staged, replaced } => {
                let mut hashes = vec![self.solved()?.hashes.answer_hash];
                hashes.extend(replaced);
                lock.record(&staged.target, &hashes);
                return commit_own_file(staged, replaced.and(self.stamps.out));
            }
            Step::RecordOut => lock.record(&case.out(), &[self.solved()?.hashes.answer_hash]),
            Step::StoreSnapshot(staged) | Step::WritePending(staged) => staged.commit()?,
            Step::RemovePending => disk::remove(&case.pending())?,
            Step::WriteErrorFile(staged) => return commit_own_file(staged, self.stamps.error_file),
            Step::RemoveErrorFile => disk::remove(&case.error_file())?,
        }
        Ok(true)
    }
}

/// People take no lock, so the name is taken only if it still has the file that was `seen` there.
fn commit_own_file(staged: Staged, seen: Option<ContentStamp>) -> Result<bool> {
    match seen {
        Some(seen) => staged.commit_over(seen),
        None => staged.commit_new(),
    }
}
