//! The threads that run the pipeline. Large files have a lane of their own, so that they never hold
//! up small ones.

use super::Message;
use super::schedule::Hint;
use crate::corpus::{Case, Stamps, attempt, pool};
use crate::outcome::{Outcome, Task};
use anyhow::Result;
use rayon::ThreadPool;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

/// An input of this size takes some milliseconds.
const LARGE: u64 = 256 << 10;

pub struct Done {
    pub case: Case,
    pub hint: Hint,
    pub stamps: Stamps,
    /// `None` if the case changed meanwhile.
    pub outcome: Option<Outcome>,
}

pub struct Workers {
    small: ThreadPool,
    large: ThreadPool,
    messages: Sender<Message>,
    cancelled: Arc<AtomicBool>,
}

impl Workers {
    pub fn new(jobs: Option<NonZeroUsize>, messages: Sender<Message>) -> Result<Self> {
        Ok(Self { small: pool(jobs)?, large: pool(jobs)?, messages, cancelled: Arc::default() })
    }

    /// Each job sends exactly one [`Message::Done`].
    pub fn start(&self, case: Case, hint: Hint, bytes: u64) {
        let (messages, cancelled) = (self.messages.clone(), self.cancelled.clone());
        if bytes < LARGE { &self.small } else { &self.large }.spawn_fifo(move || {
            let stamps = Stamps::of(&case);
            let is_wanted = !cancelled.load(Ordering::Relaxed) && !case.is_gone();
            let outcome = is_wanted.then(|| attempt(&case, &stamps, Task::Run)).flatten();
            let _ = messages.send(Message::Done(Box::new(Done { case, hint, stamps, outcome })));
        });
    }

    /// Jobs that have not begun end without an outcome.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
