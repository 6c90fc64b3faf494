//! Many cases through the pipeline at once, with their outcomes in order.

use super::apply::Plan;
use super::plan::Pipeline;
use super::renames::Renames;
use crate::console::{Diagnostic, shown, unwritable};
use crate::corpus::find::Entry;
use crate::corpus::layout::{Case, Unlisted};
use crate::corpus::{Outcome, Status, Task};
use crate::disk::{self, Staged, folder_of};
use crate::sys;
use crate::sys::parallel::for_each_piece;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

/// A sync takes milliseconds however little it stores, so accepted snapshots are synced in groups.
const LARGEST_GROUP: usize = 128;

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
        let group_size = if self.task == Task::Accept { group_size(self.jobs) } else { 1 };
        let work = |piece: &[Entry]| {
            piece.chunks(group_size).flat_map(|group| self.process_group(group)).collect()
        };
        for_each_piece(entries, self.jobs, LARGEST_GROUP, work, |mut outcomes| {
            outcomes.iter_mut().for_each(|outcome| renames.annotate(outcome, |_| true));
            deliver(outcomes);
        })
    }

    fn process_group(&self, entries: &[Entry]) -> Vec<Outcome> {
        let plans: Vec<_> =
            entries.iter().filter_map(Entry::case).map(|case| self.plan(case)).collect();
        let mut committed = if self.task.writes() {
            commit_together(plans).into_iter()
        } else {
            Vec::from_iter(plans.into_iter().map(|plan| Some(plan.outcome))).into_iter()
        };
        let outcome_of = |entry: &Entry| match entry.case() {
            Some(case) => committed.next().flatten().or_else(|| Some(self.try_again(case))),
            None => entry.known_outcome(),
        };
        entries.iter().filter_map(outcome_of).collect()
    }

    /// For a case that changed while it was being solved.
    fn try_again(&self, case: &Case) -> Outcome {
        let case = &Case { unlisted: Unlisted::default(), ..case.clone() };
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

/// Each member of a group keeps two temporary files open.
fn group_size(jobs: usize) -> usize {
    const SPARE_FILES: usize = 16;
    let wanted = jobs * (2 * LARGEST_GROUP + SPARE_FILES);
    let allowed = sys::files::allow_open_files(wanted as u64).min(wanted as u64) as usize;
    ((allowed / jobs).saturating_sub(SPARE_FILES) / 2).max(1)
}

/// Commits each plan, and gives `None` for one whose case has changed. A snapshot is durable before
/// it replaces an older one, and its name is durable before this returns.
fn commit_together(plans: Vec<Plan<'_>>) -> Vec<Option<Outcome>> {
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
        outcomes.push(plan.commit());
    }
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
