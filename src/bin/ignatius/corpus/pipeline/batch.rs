//! Many cases through the pipeline at once, with their outcomes in order.

use super::apply::Plan;
use super::plan::plan;
use super::renames::Renames;
use crate::console::diagnostic::Diagnostic;
use crate::console::quote::shown;
use crate::corpus::find::Entry;
use crate::corpus::layout::Case;
use crate::corpus::{Outcome, Status, Task};
use crate::disk::{self, Staged, folder_of};
use crate::sys;
use crate::sys::parallel::{Progressed, Results, for_each_in_order};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A sync takes milliseconds however little it stores, so accepted snapshots are synced in groups.
const LARGEST_GROUP: usize = 256;

/// A group is closed after this long, so that slow files do not hold up the report.
const LONGEST_GROUP: Duration = Duration::from_secs(1);

/// Runs the pipeline for each entry, and gives the outcomes to `deliver` in order.
pub fn process_all(
    entries: &[Entry],
    task: Task,
    jobs: usize,
    mut deliver: impl FnMut(Progressed<Outcome>),
) -> Result<()> {
    let group_size = if task == Task::Accept { group_size(jobs) } else { 1 };
    let work = |results: &Results<'_, Outcome>| {
        let mut group = Group::default();
        let mut opened = Instant::now();
        while let Some(index) = results.take_next() {
            match &entries[index] {
                Entry::Orphan(path) => results.send(index, Outcome::new(path, Status::Orphan)),
                Entry::Error(error) => results.send(index, (**error).clone().into()),
                Entry::Case(case) if !task.writes() => {
                    results.send(index, plan(case, task, jobs).outcome);
                }
                Entry::Case(case) => {
                    group.plans.push(plan(case, task, jobs));
                    group.indices.push(index);
                }
            }
            if group.plans.len() >= group_size || opened.elapsed() > LONGEST_GROUP {
                finish_group(std::mem::take(&mut group), task, jobs, results);
                opened = Instant::now();
            }
        }
        finish_group(group, task, jobs, results);
    };
    let mut renames = Renames::default();
    for orphan in entries.iter().filter(|entry| entry.is_orphan()) {
        renames.add(orphan.path());
    }
    for_each_in_order(entries.len(), jobs, work, |mut progressed| {
        for outcome in &mut progressed.results {
            renames.annotate(outcome, |_| true);
        }
        deliver(progressed);
    })
}

/// Each member of a group keeps two temporary files open.
fn group_size(jobs: usize) -> usize {
    const SPARE_FILES: usize = 16;
    let wanted = jobs * (2 * LARGEST_GROUP + SPARE_FILES);
    let allowed = sys::files::allow_open_files(wanted as u64).min(wanted as u64) as usize;
    ((allowed / jobs).saturating_sub(SPARE_FILES) / 2).max(1)
}

/// Plans that are committed together.
#[derive(Default)]
struct Group<'a> {
    plans: Vec<Plan<'a>>,
    /// The place of each in the report.
    indices: Vec<usize>,
}

fn finish_group(group: Group<'_>, task: Task, jobs: usize, results: &Results<'_, Outcome>) {
    let cases: Vec<_> = group.plans.iter().map(|plan| plan.case).collect();
    for (place, committed) in commit_together(group.plans).into_iter().enumerate() {
        let outcome = committed.unwrap_or_else(|| try_again(cases[place], task, jobs));
        results.send(group.indices[place], outcome);
    }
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
            let folder = folder_of(snapshot.target()).to_owned();
            stored_in.entry(folder).or_default().push(outcomes.len());
        }
        outcomes.push(plan.commit());
    }
    for (folder, places) in stored_in {
        let Err(error) = disk::sync_folder(&folder) else { continue };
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

/// For a case that changed while it was being solved.
fn try_again(case: &Case, task: Task, jobs: usize) -> Outcome {
    for pause in [0, 1, 5, 20, 100] {
        std::thread::sleep(Duration::from_millis(pause));
        if let Some(Some(outcome)) = commit_together(vec![plan(case, task, jobs)]).pop() {
            return outcome;
        }
    }
    let message = format!("{} kept changing as it was solved", shown(&case.input));
    Outcome::error(&case.input, Diagnostic::new(message).with_hint("try again once it is written"))
}
