//! Threads that solve batches of mazes, and write their answers in order.
//!
//! Batches are numbered, and only the one whose turn it is may write. A batch that is done early
//! leaves its text for the thread that has the turn. The reading thread solves batches too whenever
//! it is far ahead, so memory stays flat and no thread waits for a core.

use ignatius::{AnswerWriter, Cell, Maze, Route, Size, Solver};
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::{Builder, Scope};

/// How many batches may be unwritten, for each thread.
const BATCHES_PER_THREAD: usize = 3;

/// Batches are cut to give about this much text, so that it stays in the processor's cache.
const USUAL_TEXT: usize = 512 << 10;

/// A batch with this much text waits for its turn before it goes on.
const LARGEST_TEXT: usize = 4 << 20;

/// When several files are solved at once, only one has a team, or the threads would multiply.
static ONLY_TEAM: Mutex<()> = Mutex::new(());

/// One of the solver's ways to find a route.
pub type Method = for<'a> fn(&'a mut Solver, &Maze) -> Option<&'a Route>;

/// Many mazes in two allocations. Memory that one thread takes and another frees is slow, and on
/// small mazes an allocation for each would cost a tenth of the time.
#[derive(Default)]
struct Batch {
    number: usize,
    sizes: Vec<Size>,
    cells: Vec<Cell>,
}

#[derive(Default)]
struct State {
    unsolved: VecDeque<Batch>,
    /// The number of the batch that may write.
    turn: usize,
    /// The texts of the later batches that are done.
    early: BTreeMap<usize, Vec<u8>>,
    /// Empty buffers. New ones would cost a page fault for every few lines.
    spare: Vec<Vec<u8>>,
    /// How many cells gave the usual amount of text in the last batch.
    cells_per_batch: usize,
    /// Whether the work is over. After a failure, that is before all is written.
    is_over: bool,
    failure: Option<io::Error>,
}

struct Shared<'a, W> {
    state: Mutex<State>,
    batch_added: Condvar,
    turn_moved: Condvar,
    sink: SharedSink<'a, W>,
    method: Method,
}

pub struct Team<'a, W> {
    shared: Arc<Shared<'a, W>>,
    next: Batch,
    cells_per_batch: usize,
    most_unwritten: usize,
    _only_team: MutexGuard<'static, ()>,
}

impl<'a, W: Write + Send> Team<'a, W> {
    /// Gives `None` if another team is at work, or if the system allows no other thread.
    pub fn start(
        scope: &'a Scope<'a, '_>,
        sink: SharedSink<'a, W>,
        method: Method,
        jobs: usize,
    ) -> Option<Self> {
        let only_team = match ONLY_TEAM.try_lock() {
            Ok(guard) => guard,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return None,
        };
        let shared = Arc::new(Shared {
            state: Mutex::default(),
            batch_added: Condvar::new(),
            turn_moved: Condvar::new(),
            sink,
            method,
        });
        let mut threads = 1;
        while threads < jobs {
            let shared = Arc::clone(&shared);
            if Builder::new().spawn_scoped(scope, move || shared.serve()).is_err() {
                break;
            }
            threads += 1;
        }
        (threads > 1).then(|| Self {
            shared,
            next: Batch::default(),
            cells_per_batch: 0,
            most_unwritten: BATCHES_PER_THREAD * threads,
            _only_team: only_team,
        })
    }

    /// `solver` is the calling thread's own.
    pub fn add(&mut self, maze: &Maze, solver: &mut Solver) -> io::Result<()> {
        self.next.sizes.push(maze.size());
        self.next.cells.extend_from_slice(maze.cells());
        if self.next.cells.len() < self.cells_per_batch {
            return Ok(());
        }
        self.start_batch(solver)
    }

    /// Hands out the mazes that were added.
    pub fn start_batch(&mut self, solver: &mut Solver) -> io::Result<()> {
        if !self.next.sizes.is_empty() {
            let following = Batch { number: self.next.number + 1, ..Batch::default() };
            let mut state = lock(&self.shared.state);
            state.unsolved.push_back(std::mem::replace(&mut self.next, following));
            self.cells_per_batch = state.cells_per_batch;
            self.shared.batch_added.notify_one();
        }
        self.help_until(self.next.number.saturating_sub(self.most_unwritten), solver)
    }

    /// Waits until every answer is written.
    pub fn finish(mut self, solver: &mut Solver) -> io::Result<()> {
        self.start_batch(solver)?;
        self.help_until(self.next.number, solver)
    }

    /// Solves batches, or waits, until it is the turn of the batch with this number.
    fn help_until(&self, number: usize, solver: &mut Solver) -> io::Result<()> {
        loop {
            let is_stuck = |state: &mut State| {
                state.turn < number && state.unsolved.is_empty() && !state.is_over
            };
            let mut state = self.shared.wait(&self.shared.turn_moved, is_stuck);
            if state.is_over {
                return Err(state
                    .failure
                    .take()
                    .unwrap_or(io::Error::other("a thread has failed")));
            }
            if state.turn >= number {
                return Ok(());
            }
            self.shared.solve_next(state, solver);
        }
    }
}

impl<W> Drop for Team<'_, W> {
    fn drop(&mut self) {
        self.shared.end();
    }
}

impl<W> Shared<'_, W> {
    fn end(&self) {
        lock(&self.state).is_over = true;
        self.batch_added.notify_all();
        self.turn_moved.notify_all();
    }

    fn wait(
        &self,
        event: &Condvar,
        must_wait: impl FnMut(&mut State) -> bool,
    ) -> MutexGuard<'_, State> {
        event.wait_while(lock(&self.state), must_wait).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W: Write> Shared<'_, W> {
    fn serve(&self) {
        let mut solver = Solver::new();
        let served = catch_unwind(AssertUnwindSafe(|| {
            loop {
                let state =
                    self.wait(&self.batch_added, |it| it.unsolved.is_empty() && !it.is_over);
                if state.is_over {
                    return;
                }
                self.solve_next(state, &mut solver);
            }
        }));
        // After a panic, the others must not wait for this thread's batch.
        self.end();
        served.unwrap_or_else(|panic| resume_unwind(panic));
    }

    fn solve_next(&self, mut state: MutexGuard<'_, State>, solver: &mut Solver) {
        let Some(batch) = state.unsolved.pop_front() else { return };
        let bytes = state.spare.pop().unwrap_or_default();
        drop(state);
        let text = Text { shared: self, number: batch.number, bytes, total: 0 };
        if let Err(error) = self.solve(&batch, text, solver) {
            lock(&self.state).failure.get_or_insert(error);
            self.end();
        }
    }

    fn solve(&self, batch: &Batch, text: Text<'_, '_, W>, solver: &mut Solver) -> io::Result<()> {
        let mut writer = AnswerWriter::new(text);
        let mut start = 0;
        for &size in &batch.sizes {
            let cells = batch.cells[start..][..size.cells()].to_vec();
            start += size.cells();
            let maze = Maze::new(size, cells).map_err(io::Error::other)?;
            writer.write((self.method)(solver, &maze))?;
        }
        let text = writer.finish()?;

        let mut state = lock(&self.state);
        state.cells_per_batch = batch.cells.len().saturating_mul(USUAL_TEXT) / text.total.max(1);
        state.early.insert(batch.number, text.bytes);
        loop {
            let turn = state.turn;
            let Some(mut bytes) = state.early.remove(&turn) else { return Ok(()) };
            drop(state);
            self.write_out(&mut bytes)?;
            state = lock(&self.state);
            state.spare.push(bytes);
            state.turn += 1;
            self.turn_moved.notify_all();
        }
    }

    fn write_out(&self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut sink = lock(self.sink.0);
        sink.write_all(bytes)?;
        bytes.clear();
        sink.flush()
    }
}

/// The text of one batch that is not written yet.
struct Text<'a, 'b, W> {
    shared: &'a Shared<'b, W>,
    number: usize,
    bytes: Vec<u8>,
    /// The length of all its text so far.
    total: usize,
}

impl<W: Write> Write for Text<'_, '_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > LARGEST_TEXT {
            let is_early = |state: &mut State| state.turn < self.number && !state.is_over;
            if self.shared.wait(&self.shared.turn_moved, is_early).is_over {
                return Err(io::Error::other("a thread has failed"));
            }
            self.shared.write_out(&mut self.bytes)?;
        }
        self.bytes.extend_from_slice(bytes);
        self.total += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A sink that the reading thread and a team use in turn.
pub struct SharedSink<'a, W>(&'a Mutex<W>);

impl<'a, W> SharedSink<'a, W> {
    pub fn new(sink: &'a Mutex<W>) -> Self {
        Self(sink)
    }
}

impl<W> Clone for SharedSink<'_, W> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<W: Write> Write for SharedSink<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(self.0).flush()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
