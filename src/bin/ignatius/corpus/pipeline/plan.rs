//! The three steps of the pipeline, in their order.

use super::answer::solve;
use super::apply::Plan;
use super::decide::{decide, decide_error_file};
use super::examine::{examine, examine_error_file};
use super::snapshot;
use super::stamps::Stamps;
use crate::console::isolate::isolate;
use crate::corpus::content::is_lone_answer;
use crate::corpus::find::{Stray, lone_answer_error};
use crate::corpus::layout::Case;
use crate::corpus::{Status, Task};
use anyhow::{Result, ensure};

/// Does all the work on a case, short of [`Plan::commit`]. Its mazes may use `jobs` threads.
pub fn plan(case: &Case, task: Task, jobs: usize) -> Plan<'_> {
    // A plan that writes nothing is never committed, so it needs no stamps.
    let stamps = if task.writes() { Stamps::of(case) } else { Stamps::default() };
    plan_from(case, stamps, task, jobs)
}

/// Like [`plan`], for a caller that has taken the stamps of the case already.
pub fn plan_from(case: &Case, stamps: Stamps, task: Task, jobs: usize) -> Plan<'_> {
    let mut plan = Plan::new(case, stamps);
    // What is staged before an error stays, so trouble with a snapshot does not cost the `.out`.
    if let Err(error) = isolate(&case.input, || plan_answer(&mut plan, task, jobs)).flatten() {
        plan.outcome.fail(error);
    }
    // This comes last, because a failed write also makes the status an error.
    if task.writes()
        && let Err(error) = plan_error_file(&mut plan, task)
    {
        plan.outcome.fail(error);
    }
    plan
}

fn plan_answer(plan: &mut Plan<'_>, task: Task, jobs: usize) -> Result<()> {
    let Some(answer) = solve(plan.case, jobs)? else {
        plan.outcome.status = Status::Skipped;
        let note = &plan.case.input;
        if is_lone_answer(note) {
            ensure!(task != Task::Verify, lone_answer_error(note));
            plan.outcome.warnings.push(Stray::LoneAnswer.warning().to_owned());
        }
        return Ok(());
    };
    plan.outcome.mazes = Some(answer.reading.mazes);
    plan.outcome.warnings = answer.reading.warnings.clone();
    let facts = examine(plan.case, &answer, task)?;
    plan.apply(decide(task, facts), &answer)
}

fn plan_error_file(plan: &mut Plan<'_>, task: Task) -> Result<()> {
    let status = plan.outcome.status;
    let text = match &plan.outcome.diagnostic {
        Some(diagnostic) if status == Status::Error => diagnostic.plain(),
        _ => String::new(),
    };
    let fact = examine_error_file(plan.case, &text);
    match decide_error_file(task, status, fact) {
        Some(action) => plan.apply_to_error_file(action, &text),
        None => Ok(()),
    }
}

/// Stores the answer to a case as its snapshot unless it has one, and says whether it did.
pub fn create_snapshot(case: &Case) -> Result<bool> {
    let Some(answer) = solve(case, 1)? else { return Ok(false) };
    snapshot::stage(&case.snapshot, &answer)?.commit_new()
}
