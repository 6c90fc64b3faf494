//! Telling that a new input is probably an old one under another name.

use super::snapshot::hash_of_answer;
use crate::outcome::{Outcome, Status};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// Orphans by the hash of their answer.
#[derive(Default)]
pub struct Renames(HashMap<u64, BTreeSet<PathBuf>>);

impl Renames {
    pub fn add(&mut self, orphan: &Path) {
        let Some(hash) = hash_of_answer(orphan) else { return };
        self.0.entry(hash).or_default().insert(orphan.to_owned());
    }

    /// Forgets the snapshots that are orphans no more.
    pub fn retain(&mut self, mut is_orphan: impl FnMut(&Path) -> bool) {
        self.0.retain(|_, snapshots| {
            snapshots.retain(|snapshot| is_orphan(snapshot));
            !snapshots.is_empty()
        });
    }

    /// Names the orphan that has the answer of a new input, if exactly one has.
    pub fn annotate(&self, outcome: &mut Outcome, mut is_orphan: impl FnMut(&Path) -> bool) {
        let Some(digest) = outcome.digest.filter(|_| outcome.status == Status::New) else { return };
        let snapshots = self.0.get(&digest.answer_hash).into_iter().flatten();
        let mut orphans = snapshots.filter(|snapshot| is_orphan(snapshot));
        let first = orphans.next();
        if orphans.next().is_none() {
            outcome.renamed_from = first.cloned();
        }
    }
}
