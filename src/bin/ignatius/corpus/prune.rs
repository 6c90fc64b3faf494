//! Deleting what is left of the inputs that are gone. It accepts nothing.

use crate::corpus::find::{Entry, Pruner, Survey};
use crate::corpus::layout::{Root, Scope};
use crate::corpus::pipeline::holds_answer_of_snapshot;
use crate::disk::{self, ownership};
use crate::outcome::{Outcome, Status, Task};
use crate::report::Report;
use std::path::{Path, PathBuf};

/// Deletes the orphans, and our other files that have no input.
pub fn prune_all(scope: &Scope, report: &mut Report) {
    let mut survey = Survey::of(&scope.roots, Task::Prune);
    // The orphans go first, because a `.out` can show whose an orphan was.
    let orphans = take_orphans(&mut survey, scope, report);
    prune_orphans(&orphans, &scope.roots, report);
    for entry in &survey.entries {
        if let Entry::Known(outcome) = entry {
            report.outcome(outcome);
        }
    }
    if survey.is_complete() {
        for stale in &survey.stale_files {
            match stale.remove() {
                Ok(true) => report.removed(stale.path()),
                Ok(false) => {}
                Err(error) => report.outcome(&Outcome::error(stale.path(), error)),
            }
        }
    }
}

/// Takes the orphans out of a survey, unless something was hidden from it.
pub fn take_orphans(survey: &mut Survey, scope: &Scope, report: &mut Report) -> Vec<PathBuf> {
    if !survey.is_complete() {
        report.alert(scope.first(), "nothing is pruned, as some of the corpus could not be read");
        return Vec::new();
    }
    let orphans = survey.entries.extract_if(.., |entry| entry.is_orphan());
    orphans.map(|orphan| orphan.path().to_owned()).collect()
}

pub fn prune_orphans(orphans: &[PathBuf], roots: &[Root], report: &mut Report) {
    let mut pruner = Pruner::new(roots);
    for orphan in orphans {
        prune(orphan, &mut pruner, report);
    }
}

fn prune(orphan: &Path, pruner: &mut Pruner<'_>, report: &mut Report) {
    if let Some(doubt) = pruner.doubt(orphan, |file| holds_answer_of_snapshot(file, orphan)) {
        let mut outcome = Outcome::new(orphan, Status::Orphan);
        outcome.alerts.push(format!("kept, as {doubt}; delete it yourself if it is not needed"));
        return report.outcome(&outcome);
    }
    if !ownership::is_our_snapshot(orphan).unwrap_or(false) {
        return report.alert(orphan, "it is not our snapshot any more, so it is left as it is");
    }
    match disk::remove(orphan) {
        Ok(()) => report.removed(orphan),
        Err(error) => report.outcome(&Outcome::error(orphan, error)),
    }
}
