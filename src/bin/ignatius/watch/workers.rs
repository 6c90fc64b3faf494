//! The threads that run the pipeline. Large files have threads of their own, so that they never
//! hold up small ones.

use super::message::{Done, Landed, Message};
use super::schedule::Hint;
use crate::corpus::layout::Case;
use crate::corpus::pipeline::plan;
use crate::outcome::{Status, Task};
use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

/// An input of this size takes some milliseconds.
const LARGE: u64 = 256 << 10;

pub struct Workers {
    jobs: usize,
    small: ThreadPool,
    large: ThreadPool,
    messages: Sender<Message>,
    is_cancelled: Arc<AtomicBool>,
}

impl Workers {
    pub fn new(jobs: usize, messages: Sender<Message>) -> Result<Self> {
        let pool =
            || ThreadPoolBuilder::new().num_threads(jobs).build().context("cannot start threads");
        Ok(Self { jobs, small: pool()?, large: pool()?, messages, is_cancelled: Arc::default() })
    }

    /// Starts a job on an input of `size` bytes. Each job sends exactly one [`Message::Done`].
    pub fn start(&self, case: Case, hint: Hint, size: u64) {
        let jobs = self.jobs;
        let messages = self.messages.clone();
        let is_cancelled = Arc::clone(&self.is_cancelled);
        let pool = if size < LARGE { &self.small } else { &self.large };
        pool.spawn_fifo(move || {
            let is_wanted = !is_cancelled.load(Ordering::Relaxed) && !case.is_gone();
            let result = if is_wanted { work(&case, hint, jobs) } else { None };
            // If nobody receives, the daemon is stopping.
            let _ =
                messages.send(Message::Done(Box::new(Done { input: case.input, hint, result })));
        });
    }

    /// Makes the jobs that have not begun end without a result.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn work(case: &Case, hint: Hint, jobs: usize) -> Option<Landed> {
    let plan = plan(case, Task::Run, jobs);
    // The file was given only a short wait, so its writer may just be slow.
    if hint == Hint::InNewFolder && plan.outcome.status == Status::Error {
        return None;
    }
    let mut stamps = plan.stamps;
    if plan.makes_backup() {
        // No stamps match these, so the case is looked at again even if the backup is deleted at once.
        stamps.companions = 0;
    }
    let out = plan.out_after_commit();
    let awaits_writer = plan.awaits_writer;
    Some(Landed { outcome: plan.commit()?, stamps, out, awaits_writer })
}
