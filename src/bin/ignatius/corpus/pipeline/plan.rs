//! Making the plan for one case: it is solved, then examined, and then decided on.

use super::apply::Plan;
use super::decide::decide;
use super::examine::examine;
use super::stamps::Stamps;
use crate::console::{isolate, shown};
use crate::corpus::answer::solve;
use crate::corpus::find::content::is_lone_answer;
use crate::corpus::find::{Stray, lone_answer_error};
use crate::corpus::layout::{Case, Location, parent};
use crate::corpus::snapshot::stored;
use crate::corpus::{Hashes, Status, Task};
use crate::disk;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

/// The settings with which a command solves, compares and writes each case.
pub struct Pipeline {
    pub task: Task,
    /// How many threads the cases, and the mazes of one case, may use.
    pub jobs: usize,
    /// What a person has looked at and approved for some inputs. Nothing else is stored for those.
    pub approved: HashMap<PathBuf, Hashes>,
}

impl Pipeline {
    pub fn new(task: Task, jobs: usize) -> Self {
        Self { task, jobs, approved: HashMap::new() }
    }

    /// Does all the work on a case, short of writing.
    pub fn plan<'a>(&self, case: &'a Case) -> Plan<'a> {
        // A plan that writes nothing is never committed, so it needs no stamps.
        let stamps = if self.task.writes() { Stamps::of(case) } else { Stamps::default() };
        self.plan_from(case, stamps)
    }

    /// Like [`Pipeline::plan`], for a caller that has taken the stamps of the case already.
    pub fn plan_from<'a>(&self, case: &'a Case, stamps: Stamps) -> Plan<'a> {
        let began = Instant::now();
        let mut plan = Plan::new(case, self.task, stamps);
        if let Err(error) = isolate(&case.input, || self.plan_answer(&mut plan)).flatten() {
            plan.outcome.fail(error);
        }
        plan.follow_with_error_file();
        plan.outcome.time = began.elapsed();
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
        if let Some(other) = &plan.case.namesake {
            plan.outcome.alerts.push(format!(
                "only letter case tells it from {}, so they clash on Windows and macOS: rename one",
                shown(&**other)
            ));
        }
        let facts = examine(plan.case, &answer, self.task, self.approved.get(input).copied())?;
        let decision = decide(self.task, &facts);
        plan.outcome.status = decision.status;
        plan.outcome.diagnostic = decision.diagnostic;
        plan.outcome.cause = decision.cause;
        plan.outcome.hashes = Some(answer.hashes);
        plan.outcome.agrees_with = facts.agrees_with;
        if decision.status == Status::Accepted && plan.outcome.is_regression() {
            let alert = "accepted a regression: the input is the same, and the answer is another";
            plan.outcome.alerts.push(alert.to_owned());
        }
        if matches!(plan.case.location, Location::Nearest | Location::Plain) {
            plan.outcome.chosen_place = Some(parent(&plan.case.snapshot).to_owned());
        }
        plan.actions = decision.actions;
        plan.outcome.is_plain = facts.is_plain;
        plan.answer = Some(answer);
        Ok(())
    }
}

/// Stores the answer to a case as its snapshot unless it has one, and says whether it did.
pub fn create_snapshot(case: &Case) -> Result<bool> {
    let Some(answer) = solve(case, 1)? else { return Ok(false) };
    disk::create(&case.snapshot, &[stored::header(&answer).as_bytes(), answer.text.as_bytes()])
}
