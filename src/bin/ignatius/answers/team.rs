//! Threads that solve batches of mazes, and one more thread that writes their answers in order.
//!
//! Each batch has a channel of its own for its answers, and the writing thread empties those
//! channels one after the other. Every channel is bounded, so memory stays flat.

use ignatius::{AnswerWriter, Cell, Maze, Route, Size, Solver};
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::{Builder, Scope, ScopedJoinHandle};

/// How many batches may wait or be worked on, for each solving thread.
const BATCHES_PER_THREAD: usize = 3;

/// How many pieces of its answer a batch may hold before its turn comes. Each is up to 64 KiB.
const PIECES_PER_BATCH: usize = 16;

/// When several files are solved at once, only one has a team, or the threads would multiply.
static ONLY_TEAM: Mutex<()> = Mutex::new(());

/// One of the solver's ways to find a route.
pub type Method = for<'a> fn(&'a mut Solver, &Maze) -> Option<&'a Route>;

/// A piece of the text of some answers.
type Piece = Vec<u8>;

/// Many mazes in two allocations. Memory that one thread takes and another frees is slow, and on
/// small mazes an allocation for each would cost a tenth of the time.
#[derive(Default)]
struct Mazes {
    sizes: Vec<Size>,
    cells: Vec<Cell>,
}

struct Batch {
    mazes: Mazes,
    answers: SyncSender<Piece>,
}

pub struct Team<'scope> {
    /// The mazes of the next batch.
    mazes: Mazes,
    to_solvers: Sender<Batch>,
    to_writer: SyncSender<Receiver<Piece>>,
    writer: ScopedJoinHandle<'scope, io::Result<()>>,
    _only_team: MutexGuard<'static, ()>,
}

impl<'scope> Team<'scope> {
    /// Gives `None` if another team is at work, or if the system allows no more threads.
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        sink: impl Write + Send + 'scope,
        method: Method,
        jobs: usize,
    ) -> Option<Self> {
        let only_team = match ONLY_TEAM.try_lock() {
            Ok(guard) => guard,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return None,
        };
        let (to_solvers, batches) = mpsc::channel();
        let batches = Arc::new(Mutex::new(batches));
        for _ in 0..jobs {
            let batches = Arc::clone(&batches);
            Builder::new().spawn_scoped(scope, move || solve_batches(&batches, method)).ok()?;
        }
        let (to_writer, turns) = mpsc::sync_channel(BATCHES_PER_THREAD * jobs);
        let writer = Builder::new().spawn_scoped(scope, || write_in_order(turns, sink)).ok()?;
        Some(Self { mazes: Mazes::default(), to_solvers, to_writer, writer, _only_team: only_team })
    }

    pub fn add(&mut self, maze: &Maze) {
        self.mazes.sizes.push(maze.size());
        self.mazes.cells.extend_from_slice(maze.cells());
    }

    /// Hands out the mazes that were added. Returns false if the writing thread has failed, and
    /// [`Team::finish`] then gives the cause.
    pub fn start_batch(&mut self) -> bool {
        if self.mazes.sizes.is_empty() {
            return true;
        }
        let (answers, turn) = mpsc::sync_channel(PIECES_PER_BATCH);
        let batch = Batch { mazes: std::mem::take(&mut self.mazes), answers };
        self.to_writer.send(turn).is_ok() && self.to_solvers.send(batch).is_ok()
    }

    /// Waits until every answer is written.
    pub fn finish(mut self) -> io::Result<()> {
        self.start_batch();
        drop(self.to_solvers);
        drop(self.to_writer);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn solve_batches(batches: &Mutex<Receiver<Batch>>, method: Method) {
    let mut solver = Solver::new();
    loop {
        let Ok(batch) = lock(batches).recv() else { return };
        // This fails only if the writing thread has failed, and that thread knows the cause.
        let _ = solve_batch(&mut solver, method, batch);
    }
}

fn solve_batch(solver: &mut Solver, method: Method, batch: Batch) -> io::Result<()> {
    let mut writer = AnswerWriter::new(PieceSender(batch.answers));
    let mut start = 0;
    for size in batch.mazes.sizes {
        let cells = batch.mazes.cells[start..][..size.cells()].to_vec();
        start += size.cells();
        writer.write(method(solver, &Maze::new(size, cells).map_err(io::Error::other)?))?;
    }
    writer.flush()
}

fn write_in_order(turns: Receiver<Receiver<Piece>>, mut sink: impl Write) -> io::Result<()> {
    for pieces in turns {
        for piece in pieces {
            sink.write_all(&piece)?;
        }
        sink.flush()?;
    }
    Ok(())
}

struct PieceSender(SyncSender<Piece>);

impl Write for PieceSender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A sink that the reading thread and a team's writing thread use in turn.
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
