//! The pipeline for one case, which `run`, `verify`, `accept` and `watch` share.
//!
//! Users and other processes may change a case at any moment. So the slow work is done without a
//! lock, and lands only if, under the lock, the case is still as it was when the work began.

use super::case::Case;
use super::examine::examine;
use super::staging::lock_folder_of;
use super::stamp::Stamps;
use super::update::{Action, commit, plan_answer, plan_refusal};
use crate::finding::Finding;
use crate::outcome::{Outcome, Status, Task};
use crate::wording::shown;
use anyhow::Result;
use std::time::Duration;

/// Only examines for `verify`. A task that writes tries again a few times if the case changes.
pub(super) fn process(case: &Case, task: Task) -> Outcome {
    if task == Task::Verify {
        return examine(case).outcome;
    }
    for pause in [0, 0, 1, 5, 20, 100] {
        std::thread::sleep(Duration::from_millis(pause));
        if let Some(outcome) = attempt(case, &Stamps::of(case), task) {
            return outcome;
        }
    }
    let finding = Finding::new(format!("{} kept changing as it was solved", shown(&case.input)));
    Outcome::error(&case.input, finding.with_hint("try again once it is written"))
}

/// Examines and writes. `None`, with nothing written, if the case no longer has the stamps that it
/// had `before`.
pub fn attempt(case: &Case, before: &Stamps, task: Task) -> Option<Outcome> {
    let mut exam = examine(case);
    let mut plan = Vec::new();
    if let Err(error) = plan_answer(case, &mut exam, task, &mut plan) {
        fail(&mut exam.outcome, error);
    }
    let mut outcome = exam.outcome;
    match plan_refusal(case, &outcome, task) {
        Ok(action) => plan.extend(action),
        Err(error) => fail(&mut outcome, error),
    }
    match land(case, before, plan, &mut outcome) {
        Ok(true) => {}
        Ok(false) => return None,
        Err(error) => fail(&mut outcome, error),
    }
    Some(outcome)
}

fn land(case: &Case, before: &Stamps, plan: Vec<Action>, outcome: &mut Outcome) -> Result<bool> {
    let _lock = if plan.is_empty() { None } else { lock_folder_of(&case.out())? };
    let is_current = Stamps::of(case) == *before;
    if is_current {
        commit(plan, outcome)?;
    }
    Ok(is_current)
}

/// The first error is the cause; one that follows from it is not worth more than a warning.
fn fail(outcome: &mut Outcome, error: anyhow::Error) {
    let finding = Finding::from(error);
    if outcome.status == Status::Error {
        outcome.warnings.push(finding.message);
    } else {
        (outcome.status, outcome.finding) = (Status::Error, Some(finding));
    }
}
