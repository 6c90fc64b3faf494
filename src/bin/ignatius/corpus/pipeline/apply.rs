//! The part of the pipeline that writes. A plan stages every file first, so that landing it takes
//! only renames and removals.

use super::decide::{Action, ErrorFile, ErrorFileAction, Out, Reason, decide, decide_error_file};
use super::examine::{Examination, Solved, solve};
use super::stamps::Stamps;
use super::{explain, snapshot};
use crate::corpus::layout::Case;
use crate::disk::{self, Save, Staged, Stamp, folder_of, ownership, unwritable};
use crate::isolate::isolate;
use crate::outcome::{Outcome, Status, Task};
use crate::quote::shown;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

enum Step {
    /// Move somebody else's `.out` aside. The text says what is wrong with it.
    BackUpOut(String),
    /// Write a `.out` where there was none, unless somebody else has made one by now.
    CreateOut(Staged),
    ReplaceOut(Staged),
    /// Store an accepted snapshot, which must survive a power cut.
    Store(Staged),
    Commit(Staged),
    Remove(PathBuf),
}

/// All the work on one case, ready to land.
pub struct Plan<'a> {
    case: &'a Case,
    stamps: Stamps,
    pending_stamp: Option<Stamp>,
    outcome: Outcome,
    answer_hash: Option<u64>,
    steps: Vec<Step>,
}

impl<'a> Plan<'a> {
    /// Examines a case, decides, and stages the files. One file's mazes may use `jobs` threads.
    pub fn new(case: &'a Case, task: Task, jobs: usize) -> Self {
        let mut plan = Self {
            case,
            stamps: Stamps::of(case),
            pending_stamp: Stamp::of(&case.pending()),
            outcome: Outcome::new(&case.input, Status::Ok),
            answer_hash: None,
            steps: Vec::new(),
        };
        // What is staged before an error stays, so trouble with a snapshot does not cost the `.out`.
        if let Err(error) = isolate(&case.input, || plan.stage_answer(task, jobs)).flatten() {
            plan.outcome.fail(error);
        }
        if let Err(error) = plan.stage_error_file(task) {
            plan.outcome.fail(error);
        }
        plan
    }

    fn stage_answer(&mut self, task: Task, jobs: usize) -> Result<()> {
        let case = self.case;
        let Solved { outcome, answer } = solve(case, jobs)?;
        self.outcome = outcome;
        if self.outcome.status == Status::Skipped {
            return Ok(());
        }
        self.answer_hash = Some(disk::content_hash(answer.as_bytes()));
        let examination = Examination::of(case, &answer);
        let decision = decide(task, examination.facts());
        self.outcome.diagnostic = explain::diagnostic(case, &answer, &examination, &decision)?;
        self.outcome.status = decision.status;

        let fault_of_out = explain::fault_of_out(case, &examination);
        let is_told =
            decision.reason == Reason::Out || decision.actions.contains(&Action::BackUpOut);
        if let Some(fault) = fault_of_out.as_ref().filter(|_| !is_told) {
            self.outcome.warnings.push(format!("{} is not ours, and {fault}", shown(case.out())));
        }
        for action in decision.actions {
            let mut stage_out = || {
                // If our answer cannot be written, there is no reason to move the user's file.
                Staged::marked(&case.out(), answer.as_bytes()).inspect_err(|_| self.steps.clear())
            };
            let step = match action {
                Action::BackUpOut => Step::BackUpOut(fault_of_out.clone().unwrap_or_default()),
                Action::WriteOut if examination.out.fact == Out::Stale => {
                    Step::ReplaceOut(stage_out()?)
                }
                Action::WriteOut => Step::CreateOut(stage_out()?),
                Action::WriteSnapshot => Step::Store(snapshot::stage(&case.snapshot, &answer)?),
                Action::WritePending => Step::Commit(snapshot::stage(&case.pending(), &answer)?),
                Action::RemovePending => Step::Remove(case.pending()),
            };
            self.steps.push(step);
        }
        Ok(())
    }

    fn stage_error_file(&mut self, task: Task) -> Result<()> {
        let path = self.case.error_file();
        let status = self.outcome.status;
        let text = match &self.outcome.diagnostic {
            Some(diagnostic) if status == Status::Error => diagnostic.plain(),
            _ => String::new(),
        };
        match decide_error_file(task, status, examine_error_file(&path, &text)) {
            ErrorFileAction::Write if !self.case.is_gone() => {
                self.steps.push(Step::Commit(Staged::marked(&path, text.as_bytes())?));
            }
            ErrorFileAction::Remove => self.steps.push(Step::Remove(path)),
            _ => {}
        }
        Ok(())
    }

    pub fn case(&self) -> &'a Case {
        self.case
    }

    /// The stamps of the case when the work began.
    pub fn stamps(&self) -> Stamps {
        self.stamps
    }

    /// A hash of the answer, or `None` if the input has none.
    pub fn answer_hash(&self) -> Option<u64> {
        self.answer_hash
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn into_outcome(self) -> Outcome {
        self.outcome
    }

    /// How the `.out` will look once the plan has landed.
    pub fn out_after_landing(&self) -> Option<Save> {
        for step in &self.steps {
            if let Step::CreateOut(staged) | Step::ReplaceOut(staged) = step {
                return staged.save();
            }
        }
        self.stamps.out.map(Stamp::save)
    }

    /// The accepted snapshot. It must be synced before the plan lands, and its folder after that.
    pub fn snapshot_to_store(&self) -> Option<&Staged> {
        self.steps.iter().find_map(|step| match step {
            Step::Store(staged) => Some(staged),
            _ => None,
        })
    }

    /// Gives up the plan, with nothing written.
    pub fn abandon(mut self, error: anyhow::Error) -> Outcome {
        self.outcome.fail(error);
        self.outcome
    }

    /// Carries out the steps. Gives `None` if the case has changed since the work began, and then
    /// the work must be done again.
    pub fn land(mut self) -> Option<Outcome> {
        match isolate(&self.case.input, || self.land_under_lock()).flatten() {
            Ok(true) => Some(self.outcome),
            Ok(false) => None,
            Err(error) => Some(self.abandon(error)),
        }
    }

    fn land_under_lock(&mut self) -> Result<bool> {
        let case = self.case;
        let out = case.out();
        let mut _lock = None;
        if !self.steps.is_empty() {
            _lock = disk::lock_folder(folder_of(&out)).with_context(|| unwritable(&out))?;
        }
        if Stamps::of(case) != self.stamps || Stamp::of(&case.pending()) != self.pending_stamp {
            return Ok(false);
        }
        for step in std::mem::take(&mut self.steps) {
            match step {
                Step::BackUpOut(fault) => {
                    let backup = shown(disk::back_up(&out)?);
                    let alert =
                        format!("{} was not ours, so it is now {backup}; {fault}", shown(&out));
                    self.outcome.alert = Some(alert);
                }
                Step::CreateOut(staged) => {
                    // After a backup we go on, or the user would never hear of it.
                    if !staged.commit_new()? && self.outcome.alert.is_none() {
                        return Ok(false);
                    }
                }
                Step::ReplaceOut(staged) | Step::Store(staged) | Step::Commit(staged) => {
                    staged.commit()?
                }
                Step::Remove(path) => disk::remove(&path)?,
            }
        }
        Ok(true)
    }
}

fn examine_error_file(path: &Path, text: &str) -> ErrorFile {
    if disk::is_absent(path) {
        return ErrorFile::Absent;
    }
    if !ownership::is_our_error_file(path) {
        return ErrorFile::Foreign;
    }
    match disk::holds_exactly(path, text.as_bytes()) {
        Ok(true) => ErrorFile::Current,
        _ => ErrorFile::Stale,
    }
}

/// Removes what only made sense while the input existed. Its `.out` and its snapshot stay.
pub fn forget(case: &Case) -> Result<()> {
    if ownership::is_our_error_file(&case.error_file()) {
        disk::remove(&case.error_file())?;
    }
    let is_pending_in_use = !case.shares_out.is_empty() || !case.shares_snapshot.is_empty();
    if !is_pending_in_use && ownership::is_our_snapshot(&case.pending())? {
        disk::remove(&case.pending())?;
    }
    Ok(())
}

/// Stores the answer to a case as its snapshot unless it has one, and says whether it did.
pub fn create_snapshot(case: &Case) -> Result<bool> {
    snapshot::stage(&case.snapshot, &solve(case, 1)?.answer)?.commit_new()
}
