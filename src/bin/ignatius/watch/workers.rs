//! The threads that run the pipeline. Large files have threads of their own, so that they never
//! hold up small ones.

use super::record::{Committed, Solved};
use crate::corpus::layout::Case;
use crate::corpus::pipeline::{Pipeline, Stamps};
use crate::corpus::{Status, Task};
use crate::sys::parallel::start_threads;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::Scope;

/// An input of this size takes some milliseconds.
const LARGE: u64 = 256 << 10;

/// One input for a worker thread to solve.
pub struct Job {
    pub case: Case,
    pub stamps: Stamps,
    /// Whether its writer may not have finished, so that an error is not to be believed yet.
    pub is_tentative: bool,
}

/// The end of one job.
pub struct Done {
    pub input: PathBuf,
    /// This is `None` if the job must be done again, because the case changed meanwhile.
    pub result: Option<Committed>,
}

pub struct Workers {
    small: Sender<Job>,
    large: Sender<Job>,
    is_cancelled: Arc<AtomicBool>,
    /// The jobs that were started, and whose end has not been taken.
    pub unfinished: usize,
}

impl Workers {
    /// `deliver` is called exactly once for each job.
    pub fn new<'scope>(
        scope: &'scope Scope<'scope, '_>,
        threads: usize,
        deliver: impl Fn(Done) + Clone + Send + 'scope,
    ) -> Result<Self> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let is_unwanted = Arc::clone(&is_cancelled);
        let serve = move |job: Job| {
            let result =
                if is_unwanted.load(Ordering::Relaxed) { None } else { work(&job, threads) };
            deliver(Done { input: job.case.input, result });
        };
        let small = start_threads(scope, threads, serve.clone())?;
        let large = start_threads(scope, threads, serve)?;
        Ok(Self { small, large, is_cancelled, unfinished: 0 })
    }

    pub fn start(&mut self, job: Job) {
        let pool = if job.stamps.input_size < LARGE { &self.small } else { &self.large };
        if pool.send(job).is_ok() {
            self.unfinished += 1;
        }
    }

    /// Makes the jobs that have not begun end without a result.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn work(job: &Job, jobs: usize) -> Option<Committed> {
    let mut plan = Pipeline::new(Task::Run, jobs).plan_from(&job.case, job.stamps);
    if job.is_tentative && plan.outcome.status == Status::Error {
        return None;
    }
    let mut lock = plan.lock();
    plan.stage(lock.as_ref());
    let stamps = plan.stamps_after_commit();
    let outcome = plan.commit(lock.as_mut())?;
    let is_transient = outcome.diagnostic.as_ref().is_some_and(|it| it.is_transient);
    Some(Committed { outcome, solved: Solved { stamps, is_transient } })
}
