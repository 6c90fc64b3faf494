//! Threads that solve batches of mazes, and write their answers in order.
//!
//! Batches are numbered, and only the one whose turn it is may write. A batch that is done early
//! leaves its text for the thread that has the turn, so that its own thread can go on.

use crate::sys::parallel::start_threads;
use ignatius::{AnswerWriter, Cell, Maze, Route, Size, Solver};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

/// How many batches may be unwritten, for each thread. This keeps the memory flat.
const BATCHES_PER_THREAD: usize = 3;

/// Batches are cut to give about this much text, so that it stays in the processor's cache.
const USUAL_TEXT: usize = 512 << 10;

/// A batch with this much text waits for its turn before it goes on.
const LARGEST_TEXT: usize = 4 << 20;

/// When several files are solved at once, only one has a team, or the threads would multiply.
static ONLY_TEAM: Mutex<()> = Mutex::new(());

thread_local! {
    /// Making a solver costs more than solving a small file, so each thread keeps one.
    pub static SOLVER: RefCell<Solver> = RefCell::default();
}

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
    /// The number of the batch that may write.
    turn: usize,
    /// The texts of the batches that are done, and not yet written.
    early: BTreeMap<usize, Vec<u8>>,
    /// Empty buffers. New ones would cost a page fault for every few lines.
    spare: Vec<Vec<u8>>,
    /// How many cells gave the usual amount of text in the last batch.
    cells_per_batch: usize,
    failure: Option<io::Error>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    turn_moved: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until the batches before this number are written, or until writing has failed.
    fn wait_for_turn(&self, number: usize) -> MutexGuard<'_, State> {
        let is_early = |state: &mut State| state.turn < number && state.failure.is_none();
        self.turn_moved.wait_while(self.lock(), is_early).unwrap_or_else(PoisonError::into_inner)
    }
}

/// The threads that help to solve the mazes of one long file.
pub struct Team {
    shared: Arc<Shared>,
    queue: Sender<Batch>,
    most_unwritten: usize,
    next: Batch,
    cells_per_batch: usize,
    _only_team: MutexGuard<'static, ()>,
}

impl Team {
    /// Gives `None` if another team is at work, or if the system allows no other thread.
    pub fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        sink: impl Write + Clone + Send + 'scope,
        method: Method,
        threads: usize,
    ) -> Option<Self> {
        let _only_team = ONLY_TEAM.try_lock().ok()?;
        let shared = Arc::new(Shared::default());
        let for_threads = Arc::clone(&shared);
        let work = move |batch: Batch| {
            let shared = &*for_threads;
            let bytes = shared.lock().spare.pop().unwrap_or_default();
            let text =
                BatchText { shared, sink: sink.clone(), number: batch.number, bytes, total: 0 };
            // After a panic, the others must not wait for this batch.
            let solved = catch_unwind(AssertUnwindSafe(|| solve(&batch, method, text)));
            if let Err(error) = solved.unwrap_or(Err(io::ErrorKind::Other.into())) {
                shared.lock().failure.get_or_insert(error);
                shared.turn_moved.notify_all();
            }
        };
        let queue = start_threads(scope, threads, work).ok()?;
        let most_unwritten = BATCHES_PER_THREAD * threads;
        let next = Batch::default();
        Some(Self { shared, queue, most_unwritten, next, cells_per_batch: 0, _only_team })
    }

    /// Returns false if the answers cannot be written.
    pub fn add(&mut self, maze: &Maze) -> bool {
        self.next.sizes.push(maze.size());
        self.next.cells.extend_from_slice(maze.cells());
        self.next.cells.len() < self.cells_per_batch || self.hand_out()
    }

    /// Hands out the mazes that were added. Returns false if the answers cannot be written.
    pub fn hand_out(&mut self) -> bool {
        if !self.next.sizes.is_empty() {
            let following = Batch { number: self.next.number + 1, ..Batch::default() };
            // The threads take batches for as long as the queue exists.
            let _ = self.queue.send(std::mem::replace(&mut self.next, following));
        }
        let state = self.shared.wait_for_turn(self.next.number.saturating_sub(self.most_unwritten));
        self.cells_per_batch = state.cells_per_batch;
        state.failure.is_none()
    }

    /// Waits until every answer is written.
    pub fn finish(mut self) -> io::Result<()> {
        self.hand_out();
        let mut state = self.shared.wait_for_turn(self.next.number);
        // The threads that still wait must see a failure too.
        let Some(failure) = &mut state.failure else { return Ok(()) };
        Err(std::mem::replace(failure, io::ErrorKind::Other.into()))
    }
}

fn solve(batch: &Batch, method: Method, text: BatchText<'_, impl Write>) -> io::Result<()> {
    let mut writer = AnswerWriter::new(text);
    let mut start = 0;
    for &size in &batch.sizes {
        let cells = batch.cells[start..][..size.cells()].to_vec();
        start += size.cells();
        let maze = Maze::new(size, cells).map_err(io::Error::other)?;
        SOLVER.with_borrow_mut(|solver| writer.write(method(solver, &maze)))?;
    }
    let BatchText { shared, mut sink, bytes, total, .. } = writer.finish()?;

    let mut state = shared.lock();
    state.cells_per_batch = batch.cells.len().saturating_mul(USUAL_TEXT) / total.max(1);
    state.early.insert(batch.number, bytes);
    loop {
        let turn = state.turn;
        let Some(mut bytes) = state.early.remove(&turn) else { return Ok(()) };
        drop(state);
        write_out(&mut bytes, &mut sink)?;
        state = shared.lock();
        state.spare.push(bytes);
        state.turn += 1;
        shared.turn_moved.notify_all();
    }
}

fn write_out(bytes: &mut Vec<u8>, sink: &mut impl Write) -> io::Result<()> {
    sink.write_all(bytes)?;
    bytes.clear();
    sink.flush()
}

/// The text of one batch that is not written yet.
struct BatchText<'a, W> {
    shared: &'a Shared,
    sink: W,
    number: usize,
    bytes: Vec<u8>,
    /// The length of all its text so far.
    total: usize,
}

impl<W: Write> Write for BatchText<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() >= LARGEST_TEXT {
            if self.shared.wait_for_turn(self.number).failure.is_some() {
                return Err(io::Error::other("an earlier batch has failed"));
            }
            write_out(&mut self.bytes, &mut self.sink)?;
        }
        self.total += bytes.len();
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
