//! Telling that a new input is probably an old one under another name.

use super::stored::Stored;
use crate::corpus::{Outcome, Status};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// What a snapshot shares with its input under any name.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    answer_hash: u64,
    /// Format 1 has none, so there the answer must do.
    fingerprint: Option<u64>,
}

/// The orphans by their content, so that a new input can be matched with its old snapshot.
#[derive(Default)]
pub struct Renames {
    orphans: HashMap<Key, BTreeSet<PathBuf>>,
}

impl Renames {
    pub fn add(&mut self, orphan: &Path) {
        let Ok(Some(Stored::Answer(body))) = Stored::open(orphan) else { return };
        let Ok(answer_hash) = body.hash() else { return };
        let key = Key { answer_hash, fingerprint: body.fingerprint };
        self.orphans.entry(key).or_default().insert(orphan.to_owned());
    }

    /// Forgets the snapshots that are orphans no more.
    pub fn retain(&mut self, mut is_orphan: impl FnMut(&Path) -> bool) {
        self.orphans.retain(|_, snapshots| {
            snapshots.retain(|snapshot| is_orphan(snapshot));
            !snapshots.is_empty()
        });
    }

    /// Names the orphan that was accepted for the mazes of a new input, if exactly one was.
    pub fn annotate(&self, outcome: &mut Outcome, mut is_orphan: impl FnMut(&Path) -> bool) {
        let Some(hashes) = outcome.hashes.filter(|_| outcome.status == Status::New) else { return };
        for fingerprint in [Some(hashes.fingerprint), None] {
            let key = Key { answer_hash: hashes.answer_hash, fingerprint };
            let snapshots = self.orphans.get(&key).into_iter().flatten();
            let mut orphans = snapshots.filter(|snapshot| is_orphan(snapshot));
            if let Some(first) = orphans.next() {
                outcome.renamed_from = orphans.next().is_none().then(|| first.clone());
                return;
            }
        }
    }
}
