//! Many cases through the pipeline at once, with their outcomes in order.

use super::find::Entry;
use super::pipeline::process;
use crate::outcome::{Outcome, Task};
use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::time::Duration;

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;

pub fn pool(jobs: Option<NonZeroUsize>) -> Result<ThreadPool> {
    let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    ThreadPoolBuilder::new()
        .num_threads(jobs.min(MOST_JOBS))
        .build()
        .context("cannot start threads")
}

/// Calls `deliver` several times a second with the outcomes that are next in order, and with how
/// many are done in all.
pub fn process_all(
    entries: &[Entry],
    task: Task,
    pool: &ThreadPool,
    mut deliver: impl FnMut(Vec<Outcome>, usize),
) {
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope_fifo(|scope| {
        for (index, entry) in entries.iter().enumerate() {
            let sender = &sender;
            scope.spawn_fifo(move |_| {
                let outcome = match entry {
                    Entry::Case(case) => process(case, task),
                    Entry::Known(outcome) => outcome.clone(),
                };
                sender.send((index, outcome)).expect("the receiver outlives the scope");
            });
        }
        let (mut early, mut next) = (HashMap::new(), 0);
        while next < entries.len() {
            early.extend(receiver.recv_timeout(Duration::from_millis(100)));
            let ready: Vec<_> = (next..).map_while(|index| early.remove(&index)).collect();
            next += ready.len();
            deliver(ready, next + early.len());
        }
    });
}
