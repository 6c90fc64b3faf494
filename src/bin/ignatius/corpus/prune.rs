//! Deleting what is left of the inputs that are gone. It accepts nothing.

use crate::corpus::find::{Entry, Found, Pruner, StaleFile, Survey};
use crate::corpus::layout::{Listings, Role, Root, Scope, natural_key};
use crate::corpus::pipeline::holds_answer_of_snapshot;
use crate::corpus::report::Report;
use crate::corpus::{Outcome, Status, Task};
use crate::{disk, ownership};
use std::path::{Path, PathBuf};

/// Deletes the orphans, and our other files that have no input.
pub fn prune_all(scope: &Scope, report: &mut Report) {
    let mut outs = Vec::new();
    let mut note_out = |found: &Found| match found {
        Found::File(path) if Role::of(path) == Role::Out => outs.push(path.clone()),
        _ => {}
    };
    let mut listings = Listings::default();
    let mut survey = Survey::showing(&scope.roots, Task::Prune, &mut listings, &mut note_out);
    // Other commands leave a `.out` where it is when its input goes.
    for out in outs {
        survey.stale_files.extend(StaleFile::of(&out, &scope.roots[0], &mut listings));
    }
    survey.stale_files.sort_by_cached_key(|file| natural_key(&file.path));
    survey.stale_files.dedup_by(|first, second| first.path == second.path);
    // The orphans go first, because a `.out` can show whose an orphan was.
    let orphans = take_orphans(&mut survey, scope, report);
    prune_orphans(&orphans, &scope.roots, report);
    for outcome in survey.entries.iter().filter_map(Entry::known_outcome) {
        report.outcome(&outcome);
    }
    if survey.is_complete() {
        for stale in &survey.stale_files {
            match stale.remove() {
                Ok(true) => report.removed(&stale.path),
                Ok(false) => {}
                Err(error) => report.outcome(&Outcome::error(&stale.path, error)),
            }
        }
    }
}

/// Takes the orphans out of a survey, unless something was hidden from it.
fn take_orphans(survey: &mut Survey, scope: &Scope, report: &mut Report) -> Vec<PathBuf> {
    if !survey.is_complete() {
        report
            .printer
            .alert(scope.first(), "nothing is pruned, as some of the corpus could not be read");
        return Vec::new();
    }
    let orphans = survey.entries.extract_if(.., |entry| entry.is_orphan());
    orphans.map(|orphan| orphan.path().to_owned()).collect()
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
    if let Some(reason) =
        pruner.reason_to_keep(orphan, |file| holds_answer_of_snapshot(file, orphan))
    {
        let mut outcome = Outcome::new(orphan, Status::Orphan);
        outcome.alerts.push(format!("kept, as {reason}; delete it yourself if it is not needed"));
        return report.outcome(&outcome);
    }
    if !ownership::is_our_snapshot(orphan).unwrap_or(false) {
        return report
            .printer
            .alert(orphan, "it is not our snapshot any more, so it is left as it is");
    }
    match disk::remove(orphan) {
        Ok(()) => report.removed(orphan),
        Err(error) => report.outcome(&Outcome::error(orphan, error)),
    }
}
