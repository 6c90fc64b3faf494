//! Sharing many jobs among a few threads, which take them from one queue in order.

use anyhow::{Context, Result};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Builder, Scope};
use std::time::Duration;

/// Starts up to `threads` threads that do the jobs which are sent, until the sender is dropped.
pub fn start_threads<'scope, Job: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    threads: usize,
    work: impl Fn(Job) + Clone + Send + 'scope,
) -> Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel();
    let jobs = Arc::new(Mutex::new(jobs));
    for started in 0..threads {
        let jobs = Arc::clone(&jobs);
        let next_job = move || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let work = work.clone();
        let thread =
            Builder::new().spawn_scoped(scope, || std::iter::from_fn(next_job).for_each(work));
        // Fewer threads give the same results.
        if started == 0 {
            thread.context("cannot start a thread")?;
        }
    }
    Ok(sender)
}

/// Gives `work` up to `largest_piece` items at a time, as a thread that is woken for each small
/// file costs more than the file. `deliver` gets the results in order, on this thread, and is
/// called several times a second even if there are none. The work goes on while it waits.
pub fn for_each_piece<Item: Sync, Done: Send>(
    items: &[Item],
    threads: usize,
    largest_piece: usize,
    work: impl Fn(&[Item]) -> Vec<Done> + Sync,
    mut deliver: impl FnMut(Vec<Done>),
) -> Result<()> {
    std::thread::scope(|scope| {
        let work = |(piece, results): (_, Sender<_>)| drop(results.send(work(piece)));
        let queue = start_threads(scope, threads.min(items.len()), work)?;
        let mut turns = Vec::new();
        let mut rest = items;
        while !rest.is_empty() {
            // The pieces get smaller, so that the threads end together.
            let size = (rest.len() / (8 * threads)).clamp(1, largest_piece);
            let (results, turn) = mpsc::channel();
            let _ = queue.send((&rest[..size], results));
            turns.push(turn);
            rest = &rest[size..];
        }
        drop(queue);
        for turn in turns {
            let mut received = Err(RecvTimeoutError::Timeout);
            while matches!(received, Err(RecvTimeoutError::Timeout)) {
                deliver(Vec::new());
                received = turn.recv_timeout(Duration::from_millis(100));
            }
            deliver(received.unwrap_or_default());
        }
        Ok(())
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
