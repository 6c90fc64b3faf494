//! The three steps of the pipeline, in their order.

use super::answer::solve;
use super::apply::Plan;
use super::decide::{decide, decide_error_file};
use super::examine::{examine, examine_error_file};
use super::snapshot;
use super::stamps::Stamps;
use crate::console::isolate;
use crate::corpus::content::is_lone_answer;
use crate::corpus::find::{Stray, lone_answer_error};
use crate::corpus::layout::Case;
use crate::corpus::{Digest, Status, Task};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::PathBuf;

pub struct Pipeline {
    pub task: Task,
    /// How many threads the cases, and the mazes of one case, may use.
    pub jobs: usize,
    /// What a person has looked at and approved for some inputs. Nothing else is stored for those.
    pub approved: HashMap<PathBuf, Digest>,
}

impl Pipeline {
    pub fn new(task: Task, jobs: usize) -> Self {
        Self { task, jobs, approved: HashMap::new() }
    }

    /// Does all the work on a case, short of [`Plan::commit`].
    pub fn plan<'a>(&self, case: &'a Case) -> Plan<'a> {
        // A plan that writes nothing is never committed, so it needs no stamps.
        let stamps = if self.task.writes() {
            Stamps::assuming(case, case.unlisted)
        } else {
            Stamps::default()
        };
        self.plan_from(case, stamps)
    }

    /// Like [`Pipeline::plan`], for a caller that has taken the stamps of the case already.
    pub fn plan_from<'a>(&self, case: &'a Case, stamps: Stamps) -> Plan<'a> {
        let mut plan = Plan::new(case, stamps);
        // What is staged before an error stays, so trouble with a snapshot does not cost the `.out`.
        if let Err(error) = isolate(&case.input, || self.plan_answer(&mut plan)).flatten() {
            plan.outcome.fail(error);
        }
        // This comes last, because a failed write also makes the status an error.
        if self.task.writes()
            && let Err(error) = plan_error_file(&mut plan, self.task)
        {
            plan.outcome.fail(error);
        }
        plan
    }

    fn plan_answer(&self, plan: &mut Plan<'_>) -> Result<()> {
        let input = &plan.case.input;
        let Some(answer) = solve(plan.case, self.jobs)? else {
            plan.outcome.status = Status::Skipped;
            if is_lone_answer(input) {
                ensure!(self.task != Task::Verify, lone_answer_error(input));
                plan.outcome.warnings.push(Stray::LoneAnswer.warning().to_owned());
            }
            return Ok(());
        };
        plan.outcome.mazes = Some(answer.reading.mazes);
        plan.outcome.warnings = answer.reading.warnings.clone();
        let facts = examine(plan.case, &answer, self.task, self.approved.get(input).copied())?;
        plan.apply(decide(self.task, facts), &answer)?;
        plan.answer = (self.task == Task::Review).then_some(answer);
        Ok(())
    }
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
