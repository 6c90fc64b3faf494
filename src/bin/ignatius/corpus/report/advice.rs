//! What a person may want to do after a report.

use crate::console::{as_typed, pasteable, shown};
use crate::corpus::layout::{Root, Scope};
use crate::corpus::{Outcome, READ_ONLY, Status, Task, git};
use crate::disk::or_here;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Advice {
    has_new: bool,
    has_changed: bool,
    /// Whether there is an orphan that pruning has not yet been tried on.
    can_prune: bool,
    /// The first `.out` of somebody's whose input was accepted.
    judges_out: Option<PathBuf>,
    /// The folders that we chose, and that got a snapshot.
    places: BTreeSet<PathBuf>,
}

impl Advice {
    /// Takes note of an outcome. A quiet report shows only some.
    pub fn add(&mut self, outcome: &Outcome, is_shown: bool) {
        match outcome.status {
            Status::New => self.has_new |= is_shown,
            Status::Changed => self.has_changed |= is_shown,
            Status::Orphan => self.can_prune |= is_shown && outcome.alerts.is_empty(),
            Status::Accepted => {
                self.places.extend(outcome.chosen_place.clone());
                let is_out = |path: &&PathBuf| path.extension().is_some_and(|it| it == "out");
                if self.judges_out.is_none() {
                    self.judges_out = outcome.agrees_with.iter().find(is_out).cloned();
                }
            }
            _ => {}
        }
    }

    /// The commands to suggest.
    pub fn notes(&self, task: Task, scope: &Scope) -> Vec<String> {
        let arguments = &scope.arguments;
        let mut notes = Vec::new();
        let mut told: Option<&PathBuf> = None;
        for place in &self.places {
            let is_in_path = scope.roots.iter().any(|root| root.holds(place));
            if !is_in_path && !told.is_some_and(|told| place.starts_with(told)) {
                notes.push(format!("The snapshots are kept in {}.", shown(place)));
                told = Some(place);
            }
        }
        if self.can_prune || self.has_new || self.has_changed {
            if !scope.is_writable() {
                return vec![format!("Nothing can be accepted here: {READ_ONLY}.")];
            }
            notes.push(format!("To look at each and decide: ignatius review{arguments}"));
        }
        if self.has_new && matches!(task, Task::Run | Task::Verify) {
            let all = if self.has_changed { "new and changed" } else { "new" };
            notes.push(format!(
                "To store the {all} answers without looking: ignatius accept{arguments}"
            ));
        }
        if self.can_prune && task != Task::Review {
            notes.push(format!(
                "To delete the snapshots whose input is gone: ignatius prune{arguments}"
            ));
        }
        if let Some(out) = &self.judges_out {
            notes.push(format!(
                "The .gitignore from `ignatius init` keeps every .out out of git, also an expected \
                 answer such as {}. To commit those, rename them to .ans, or use `git add --force`.",
                shown(out)
            ));
        }
        notes
    }
}

/// How to keep what we write out of git, if it would now be committed.
pub fn about_git(scope: &Scope) -> Option<String> {
    let project = scope.roots.iter().find_map(Root::project).filter(|_| scope.is_writable())?;
    if !git::would_add(project, &["cases/any.out", "snapshots/any.snap.new"]) {
        return None;
    }
    let is_here = as_typed(or_here(project)) == Path::new(".");
    let argument = if is_here { String::new() } else { format!(" {}", pasteable(project)) };
    Some(format!("To keep .out and .snap.new files out of git: ignatius init --git-only{argument}"))
}
