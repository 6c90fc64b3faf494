//! Working on a list of items with several threads, and getting the results in the list's order.

use anyhow::{Context, Result};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// A working thread's end of the list: it takes items by their index, and sends their results.
pub struct Results<'a, T> {
    next: &'a AtomicUsize,
    count: usize,
    sender: Sender<(usize, T)>,
}

impl<T> Results<'_, T> {
    /// The index of an item that no other thread has taken.
    pub fn take_next(&self) -> Option<usize> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        (index < self.count).then_some(index)
    }

    pub fn send(&self, index: usize, result: T) {
        // The receiver goes only when every thread has ended, or in a panic.
        let _ = self.sender.send((index, result));
    }
}

/// What has happened since the last delivery.
pub struct Progressed<T> {
    /// The results whose turn has come, in order.
    pub results: Vec<T>,
    /// How many items are done in all, in their turn or not.
    pub done: usize,
}

/// Runs `work` on up to `jobs` threads, for a list of `count` items. It calls `deliver` on this
/// thread several times a second. The work goes on even while `deliver` waits.
pub fn for_each_in_order<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(&Results<'_, T>) + Sync,
    mut deliver: impl FnMut(Progressed<T>),
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let work = &work;
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for started in 0..jobs.min(count) {
            let results = Results { next: &next, count, sender: sender.clone() };
            let thread = std::thread::Builder::new().spawn_scoped(scope, move || work(&results));
            // Fewer threads give the same results.
            if started == 0 {
                thread.context("cannot start a thread")?;
            }
        }
        drop(sender);
        let mut early = HashMap::new();
        let mut delivered = 0;
        loop {
            let received = receiver.recv_timeout(Duration::from_millis(100));
            if matches!(received, Err(RecvTimeoutError::Disconnected)) {
                return Ok(());
            }
            early.extend(received);
            early.extend(receiver.try_iter());
            let mut results = Vec::new();
            while let Some(result) = early.remove(&delivered) {
                results.push(result);
                delivered += 1;
            }
            deliver(Progressed { results, done: delivered + early.len() });
            if delivered + early.len() < count {
                // Being woken for each small file would cost the threads more than the file does.
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    })
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// How many threads may work under a limit such as `ulimit -v`.
pub fn threads_that_fit() -> usize {
    // This is kept for the largest maze.
    const RESERVED: u64 = 256 << 20;
    // glibc takes this much address space for a moment, to find 64 MiB for a thread's own heap.
    const FOR_EACH_THREAD: u64 = 128 << 20;
    let Some(limit) = super::process::address_space_limit() else { return usize::MAX };
    (limit.saturating_sub(RESERVED) / FOR_EACH_THREAD).max(1) as usize
}
