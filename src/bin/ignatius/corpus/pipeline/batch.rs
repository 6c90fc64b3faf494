//! Many cases through the pipeline at once, with their outcomes in order.

use super::apply::Plan;
use super::plan::Pipeline;
use crate::console::{Diagnostic, shown, unwritable};
use crate::corpus::find::Entry;
use crate::corpus::layout::{Case, parent};
use crate::corpus::snapshot::renames::Renames;
use crate::corpus::{Outcome, Status};
use crate::disk::{self, Lock, Staged, folder_of};
use crate::sys;
use crate::sys::parallel::for_each_piece;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

/// The cases of a group share one lock, and one wait for the disk.
const LARGEST_GROUP: usize = 128;

/// A group ends with an answer of this size, as all its answers wait in memory.
const LARGE_ANSWER: usize = 64 << 10;

impl Pipeline {
    /// Works on each entry, and gives the outcomes to `deliver` in order, some at a time.
    pub fn process_all(
        &self,
        entries: &[Entry],
        mut deliver: impl FnMut(Vec<Outcome>),
    ) -> Result<()> {
        let mut renames = Renames::default();
        for orphan in entries.iter().filter(|entry| entry.is_orphan()) {
            renames.add(orphan.path());
        }
        let work = |group: &[Entry]| self.process_group(group);
        for_each_piece(entries, self.jobs, LARGEST_GROUP, work, |mut outcomes| {
            outcomes.iter_mut().for_each(|outcome| renames.annotate(outcome, |_| true));
            deliver(outcomes);
        })
    }

    fn process_group(&self, entries: &[Entry]) -> Vec<Outcome> {
        let mut committed = Vec::new();
        let mut waiting: Vec<Plan<'_>> = Vec::new();
        let mut cases = entries.iter().filter_map(Entry::case).peekable();
        while let Some(case) = cases.next() {
            let plan = self.plan(case);
            if !self.task.writes() {
                committed.push(Some(plan.outcome));
                continue;
            }
            let is_large = plan.answer.as_ref().is_some_and(|it| it.text.len() > LARGE_ANSWER);
            waiting.push(plan);
            // With two locks at once, two processes could wait for each other.
            let folder = parent(&case.input);
            if is_large || cases.peek().is_none_or(|next| parent(&next.input) != folder) {
                committed.extend(commit_together(std::mem::take(&mut waiting)));
            }
        }
        let mut committed = committed.into_iter();
        let outcome_of = |entry: &Entry| match entry.case() {
            Some(case) => committed.next().flatten().or_else(|| Some(self.try_again(case))),
            None => entry.known_outcome(),
        };
        entries.iter().filter_map(outcome_of).collect()
    }

    /// Works again on a case that changed while it was being solved.
    fn try_again(&self, case: &Case) -> Outcome {
        for pause in [0, 1, 5, 20, 100] {
            std::thread::sleep(Duration::from_millis(pause));
            if let Some(Some(outcome)) = commit_together(vec![self.plan(case)]).pop() {
                return outcome;
            }
        }
        let message = format!("{} kept changing as it was solved", shown(&case.input));
        Outcome::error(
            &case.input,
            Diagnostic::new(message).with_hint("try again once it is written"),
        )
    }
}

/// Commits the plans of one folder, and gives `None` for one whose case has changed. A snapshot is
/// durable before it replaces an older one, and its name is durable before this returns.
fn commit_together(mut plans: Vec<Plan<'_>>) -> Vec<Option<Outcome>> {
    let mut lock = None;
    if let Some(plan) = plans.iter().find(|plan| plan.needs_lock()) {
        lock = Some(Lock::take(parent(&plan.case.input), plan.case.ledger_place(plan.task)));
    }
    for plan in &mut plans {
        plan.stage(lock.as_ref());
    }
    let snapshots: Vec<&Staged> = plans.iter().filter_map(Plan::snapshot_to_store).collect();
    let mut syncs = disk::sync_all(&snapshots).into_iter();
    let mut outcomes = Vec::new();
    let mut stored_in: HashMap<PathBuf, Vec<usize>> = HashMap::new();
    for plan in plans {
        if let Some(snapshot) = plan.snapshot_to_store() {
            if let Some(Err(error)) = syncs.next() {
                outcomes.push(Some(plan.abandon(error)));
                continue;
            }
            let folder = folder_of(&snapshot.target).to_owned();
            stored_in.entry(folder).or_default().push(outcomes.len());
        }
        outcomes.push(plan.commit(lock.as_mut()));
    }
    drop(lock);
    for (folder, places) in stored_in {
        let Err(error) = sys::files::sync_folder(&folder).with_context(|| unwritable(&folder))
        else {
            continue;
        };
        let diagnostic = Diagnostic::from(error);
        for place in places {
            if let Some(outcome) =
                outcomes[place].as_mut().filter(|it| it.status == Status::Accepted)
            {
                outcome.fail(diagnostic.clone());
            }
        }
    }
    outcomes
}
