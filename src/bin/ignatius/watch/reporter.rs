//! The daemon's report: the first pass in order, as `run` tells it; later changes as they come.

use crate::corpus::{Entry, Survey};
use crate::outcome::Outcome;
use crate::report::Report;
use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

pub struct Reporter {
    pub report: Report,
    /// The files of the first pass that are still to be told, in order.
    order: VecDeque<PathBuf>,
    /// The outcomes of each of those; `None` until it is done.
    held: HashMap<PathBuf, Option<Vec<Outcome>>>,
    /// How many files the first pass has, while it lasts.
    first_pass: Option<usize>,
    /// The folders that were told as unreadable, which each scan meets again.
    unreadable: HashSet<PathBuf>,
}

impl Reporter {
    pub fn new(report: Report) -> Self {
        let (order, held, unreadable) = Default::default();
        Self { report, order, held, first_pass: None, unreadable }
    }

    pub fn begin(&mut self, survey: Survey) {
        self.report.misnamed(&survey.misnamed);
        self.first_pass = Some(survey.entries.len());
        for entry in survey.entries {
            let path = entry.path().to_owned();
            let known = match entry {
                Entry::Case(_) => None,
                Entry::Known(outcome) => Some(vec![outcome]),
            };
            self.unreadable.extend(known.is_some().then(|| path.clone()));
            self.order.push_back(path.clone());
            self.held.insert(path, known);
        }
    }

    /// Marks `input` as done, and tells its outcome now or in its turn.
    pub fn done(&mut self, input: &Path, outcome: Option<Outcome>) {
        match self.held.get_mut(input) {
            Some(held) => held.get_or_insert_default().extend(outcome),
            None => outcome.iter().for_each(|outcome| self.report.file(outcome)),
        }
    }

    pub fn walk_error(&mut self, error: &Outcome) {
        if self.unreadable.insert(error.path.clone()) {
            self.report.file(error);
        }
    }

    /// Tells the outcomes whose turn has come. True once, when that ends the first pass.
    pub fn advance(&mut self) -> bool {
        let Some(total) = self.first_pass else { return false };
        while self.order.front().is_some_and(|next| !matches!(self.held.get(next), Some(None))) {
            self.tell_next();
        }
        self.report.progress(total - self.order.len(), total);
        self.first_pass.take_if(|_| self.order.is_empty()).is_some()
    }

    /// Tells what is done of a first pass that was stopped.
    pub fn stop(&mut self) {
        while !self.order.is_empty() {
            self.tell_next();
        }
    }

    fn tell_next(&mut self) {
        let held = self.order.pop_front().and_then(|next| self.held.remove(&next));
        held.iter().flatten().flatten().for_each(|outcome| self.report.file(outcome));
    }
}
