//! Keeps the report of the first pass in order, while later changes are told as they come.

use crate::corpus::Entry;
use crate::outcome::Outcome;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

pub struct FirstPass {
    order: VecDeque<PathBuf>,
    /// `None` until the file is done.
    held: HashMap<PathBuf, Option<Vec<Outcome>>>,
    total: usize,
}

impl FirstPass {
    pub fn new(entries: &[Entry]) -> Self {
        let held = entries.iter().map(|entry| match entry {
            Entry::Case(case) => (case.input.clone(), None),
            Entry::Known(outcome) => (outcome.path.clone(), Some(vec![outcome.clone()])),
        });
        let order = entries.iter().map(|entry| entry.path().to_owned()).collect();
        Self { order, held: held.collect(), total: entries.len() }
    }

    /// Marks `input` as done, and gives its outcome back unless that must wait for its turn.
    pub fn offer(&mut self, input: &Path, outcome: Option<Outcome>) -> Option<Outcome> {
        let Some(held) = self.held.get_mut(input) else { return outcome };
        held.get_or_insert_default().extend(outcome);
        None
    }

    /// The outcomes whose turn has come.
    pub fn release(&mut self) -> Vec<Outcome> {
        let mut released = Vec::new();
        while self.order.front().is_some_and(|next| !matches!(self.held.get(next), Some(None))) {
            let held = self.order.pop_front().and_then(|next| self.held.remove(&next));
            released.extend(held.flatten().unwrap_or_default());
        }
        released
    }

    /// How many files are released, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.total - self.order.len(), self.total)
    }
}
