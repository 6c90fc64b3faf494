//! The threads that run the pipeline. Large files have threads of their own, so that they never
//! hold up small ones. No thread waits for a lock: a job that needs one is set aside until then.

use super::record::{Committed, Solved};
use crate::corpus::layout::{Case, parent};
use crate::corpus::pipeline::{Pipeline, Stamps};
use crate::corpus::{Status, Task};
use crate::disk::{Lock, LockWait};
use crate::sys::parallel::start_threads;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::Scope;
use std::time::Instant;

/// An input of this size takes some milliseconds.
const LARGE: u64 = 256 << 10;

/// One input for a worker thread to solve.
pub struct Job {
    pub case: Case,
    pub stamps: Stamps,
    /// Whether its writer may not have finished, so that an error is not to be believed yet.
    pub is_tentative: bool,
}

/// What has become of one job.
pub enum Done {
    /// The result is `None` if the job must be done again, because the case changed meanwhile.
    Ended { input: PathBuf, result: Option<Box<Committed>> },
    /// Another process has the lock on its folder.
    Blocked(Box<Job>),
}

/// The jobs that wait for the lock on one folder.
struct Blocked {
    wait: LockWait,
    next_try: Instant,
    jobs: Vec<Job>,
}

pub struct Workers {
    small: Sender<Job>,
    large: Sender<Job>,
    is_cancelled: Arc<AtomicBool>,
    /// The jobs that were started, and whose end has not been taken.
    pub unfinished: usize,
    blocked: BTreeMap<PathBuf, Blocked>,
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
            if is_unwanted.load(Ordering::Relaxed) {
                deliver(Done::Ended { input: job.case.input, result: None });
            } else {
                deliver(work(job, threads));
            }
        };
        let small = start_threads(scope, threads, serve.clone())?;
        let large = start_threads(scope, threads, serve)?;
        Ok(Self { small, large, is_cancelled, unfinished: 0, blocked: BTreeMap::new() })
    }

    pub fn start(&mut self, job: Job) {
        let pool = if job.stamps.input_size < LARGE { &self.small } else { &self.large };
        if pool.send(job).is_ok() {
            self.unfinished += 1;
        }
    }

    pub fn set_aside(&mut self, job: Job, now: Instant) {
        let folder = parent(&job.case.input);
        let blocked = self.blocked.entry(folder.to_owned()).or_insert_with(|| {
            let wait = LockWait::new(folder);
            Blocked { next_try: now + wait.pause(), wait, jobs: Vec::new() }
        });
        blocked.jobs.push(job);
    }

    pub fn next_try(&self) -> Option<Instant> {
        self.blocked.values().map(|blocked| blocked.next_try).min()
    }

    /// Starts the jobs whose folder is free again.
    pub fn resume_blocked(&mut self, now: Instant) {
        for (folder, mut blocked) in std::mem::take(&mut self.blocked) {
            if blocked.next_try <= now {
                if blocked.wait.is_over() {
                    blocked.jobs.into_iter().for_each(|job| self.start(job));
                    continue;
                }
                blocked.wait.tell_if_long();
                blocked.next_try = now + blocked.wait.pause();
            }
            self.blocked.insert(folder, blocked);
        }
    }

    /// The inputs that have waited so long for a lock that the user is told.
    pub fn long_blocked(&self) -> impl Iterator<Item = &Path> {
        let long = self.blocked.values().filter(|blocked| blocked.wait.is_long());
        long.flat_map(|blocked| &blocked.jobs).map(|job| job.case.input.as_path())
    }

    /// Makes the jobs that have not begun end without a result.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn work(job: Job, threads: usize) -> Done {
    let ended = |result| Done::Ended { input: job.case.input.clone(), result };
    let mut plan = Pipeline::new(Task::Run, threads).plan_from(&job.case, job.stamps);
    if job.is_tentative && plan.outcome.status == Status::Error {
        return ended(None);
    }
    let mut lock = None;
    if plan.needs_lock() {
        lock = Lock::try_take(parent(&job.case.input), job.case.ledger_place(Task::Run));
        if lock.is_none() {
            return Done::Blocked(Box::new(job));
        }
    }
    plan.stage(lock.as_ref());
    let stamps = plan.stamps_after_commit();
    let Some(outcome) = plan.commit(lock.as_mut()) else { return ended(None) };
    let is_transient = outcome.diagnostic.as_ref().is_some_and(|it| it.is_transient);
    ended(Some(Box::new(Committed { outcome, solved: Solved { stamps, is_transient } })))
}
