//! Telling that a new input is probably an old one under another name.

use super::snapshot::hash_of_answer;
use crate::outcome::{Outcome, Status};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Orphans by the hash of their answer.
#[derive(Default)]
pub struct Renames(HashMap<u64, Vec<PathBuf>>);

impl Renames {
    pub fn among<'a>(orphans: impl Iterator<Item = &'a Path>) -> Self {
        let mut renames = Self::default();
        for orphan in orphans {
            if let Some(hash) = hash_of_answer(orphan) {
                renames.0.entry(hash).or_default().push(orphan.to_owned());
            }
        }
        renames
    }

    /// Names the orphan that has the answer of a new input, if exactly one has.
    pub fn annotate(&self, outcome: &mut Outcome) {
        let Some(digest) = outcome.digest.filter(|_| outcome.status == Status::New) else { return };
        if let Some([orphan]) = self.0.get(&digest.answer_hash).map(Vec::as_slice) {
            outcome.renamed_from = Some(orphan.clone());
        }
    }
}
