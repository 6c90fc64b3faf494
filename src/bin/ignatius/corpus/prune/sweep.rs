//! Deleting what is left of the inputs that are gone. It accepts nothing.

use super::pruner::Pruner;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Root, Scope, header, natural_key};
use crate::corpus::report::Report;
use crate::corpus::snapshot::stored::holds_answer_of_snapshot;
use crate::corpus::{Outcome, Status, Task};
use crate::disk;
use std::path::{Path, PathBuf};

/// Deletes the orphans, and our `.error` files and pending snapshots that have no input. A `.out`
/// stays, as it may be the only copy of what the user came for.
pub fn prune_all(scope: &Scope, report: &mut Report) {
    let mut survey = Survey::of(&scope.roots, Task::Prune);
    if survey.is_complete() {
        let orphans = survey.entries.extract_if(.., |entry| entry.is_orphan());
        let orphans: Vec<_> = orphans.map(|orphan| orphan.path().to_owned()).collect();
        prune_orphans(&orphans, &scope.roots, report);
        survey.stale_files.sort_by_cached_key(|file| natural_key(&file.path));
        for stale in &survey.stale_files {
            match stale.remove() {
                Ok(true) => report.removed(&stale.path),
                Ok(false) => {}
                Err(error) => report.outcome(&Outcome::error(&stale.path, error)),
            }
        }
    } else {
        let message = "nothing is pruned, as some of the corpus could not be read";
        report.printer.alert(scope.first(), message);
    }
    for outcome in survey.entries.iter().filter_map(Entry::known_outcome) {
        report.outcome(&outcome);
    }
}

pub fn prune_orphans(orphans: &[PathBuf], roots: &[Root], report: &mut Report) {
    let mut pruner = Pruner::new(roots);
    for orphan in orphans {
        prune(orphan, &mut pruner, report);
        if let Some(top) = roots.iter().find_map(|root| root.top_of(orphan)) {
            disk::remove_emptied(orphan, top);
        }
    }
}

fn prune(orphan: &Path, pruner: &mut Pruner<'_>, report: &mut Report) {
    let is_its_answer = |file: &Path| holds_answer_of_snapshot(file, orphan).unwrap_or(false);
    if let Some(reason) = pruner.reason_to_keep(orphan, is_its_answer) {
        let mut outcome = Outcome::new(orphan, Status::Orphan);
        outcome.alerts.push(format!("kept, as {reason}; delete it yourself if it is not needed"));
        return report.outcome(&outcome);
    }
    if !header::is_our_snapshot(orphan).unwrap_or(false) {
        return report
            .printer
            .alert(orphan, "it is not our snapshot any more, so it is left as it is");
    }
    match disk::remove(orphan) {
        Ok(()) => report.removed(orphan),
        Err(error) => report.outcome(&Outcome::error(orphan, error)),
    }
}
