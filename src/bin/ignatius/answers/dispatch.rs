//! Answering all the mazes of one source, in order. `solve` and the corpus both do it here.
//!
//! The calling thread reads. It also solves, until the source proves long enough to be worth a
//! team of threads. The bytes that come out are the same either way.

use super::team::{Method, SharedSink, Team};
use crate::answers::reading::{Reading, read_mazes};
use ignatius::{AnswerWriter, Maze, Solver};
use std::cell::{Cell, RefCell};
use std::io::{self, Read, Write};
use std::sync::Mutex;
use std::thread::Scope;

/// Starting a team costs about as much as solving a few thousand cells, so it is little beside
/// this many.
const CELLS_BEFORE_TEAM: usize = 200_000;

/// A larger maze is solved by the reading thread, so that only one such maze is in memory.
const LARGEST_SHARED_MAZE: usize = 1_000_000;

thread_local! {
    /// Making a solver costs more than solving a small file, so each thread keeps its last one.
    static SPARE_SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
}

/// Writes the answer to each maze of `source` into `sink`, on up to `jobs` threads.
///
/// No answer waits for more input, and on bad input all the answers before it are written. Only a
/// failure of `sink` is returned as an error. Each maze is also shown to `visit`.
pub fn answer_all(
    source: impl Read,
    sink: impl Write + Send,
    method: Method,
    jobs: usize,
    mut visit: impl FnMut(&Maze),
) -> io::Result<Reading> {
    let sink = Mutex::new(sink);
    std::thread::scope(|scope| {
        let dispatcher = RefCell::new(Dispatcher::new(scope, SharedSink::new(&sink), method, jobs));
        let source = FlushBeforeRead { source, dispatcher: &dispatcher };
        let reading = read_mazes(source, |maze, _| {
            visit(maze);
            dispatcher.borrow_mut().answer(maze)
        })?;
        dispatcher.into_inner().finish()?;
        Ok(reading)
    })
}

/// Decides for each maze which thread solves it.
struct Dispatcher<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    sink: SharedSink<'env, W>,
    method: Method,
    jobs: usize,
    solver: Solver,
    writer: AnswerWriter<SharedSink<'env, W>>,
    /// The cells that this thread has solved since the last maze that was too large to share.
    cells_solved: usize,
    largest_maze: usize,
    team: Option<Team<'scope, W>>,
    /// A failure of the sink that was met inside a read, and is still to be returned.
    failure: Option<io::Error>,
}

impl<'scope, 'env, W: Write + Send> Dispatcher<'scope, 'env, W> {
    fn new(
        scope: &'scope Scope<'scope, 'env>,
        sink: SharedSink<'env, W>,
        method: Method,
        jobs: usize,
    ) -> Self {
        Self {
            scope,
            writer: AnswerWriter::new(sink.clone()),
            sink,
            method,
            jobs,
            solver: SPARE_SOLVER.take().unwrap_or_default(),
            cells_solved: 0,
            largest_maze: 0,
            team: None,
            failure: None,
        }
    }

    fn answer(&mut self, maze: &Maze) -> io::Result<()> {
        let cells = maze.size().cells();
        self.largest_maze = self.largest_maze.max(cells);
        if cells > LARGEST_SHARED_MAZE {
            self.join_workers()?;
            self.cells_solved = 0;
        } else if let Some(team) = &mut self.team {
            return team.add(maze, &mut self.solver);
        } else {
            self.cells_solved += cells;
        }
        self.writer.write((self.method)(&mut self.solver, maze))
    }

    /// Sends all the answers so far on their way to the sink.
    fn flush(&mut self) -> io::Result<()> {
        if let Some(team) = &mut self.team {
            return team.start_batch(&mut self.solver);
        }
        self.writer.flush()?;
        if self.jobs > 1 && self.cells_solved >= CELLS_BEFORE_TEAM {
            self.team = Team::start(self.scope, self.sink.clone(), self.method, self.jobs);
        }
        Ok(())
    }

    fn join_workers(&mut self) -> io::Result<()> {
        match self.team.take() {
            Some(team) => team.finish(&mut self.solver),
            None => Ok(()),
        }
    }

    fn finish(mut self) -> io::Result<()> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        self.join_workers()?;
        self.writer.flush()?;
        // A solver holds on to the memory of its largest maze, and a daemon runs for months.
        if self.largest_maze <= CELLS_BEFORE_TEAM {
            SPARE_SOLVER.set(Some(self.solver));
        }
        Ok(())
    }
}

/// A read may wait for a person to type, so the answers are flushed before each read. Flushing no
/// more often than that keeps the writes large.
struct FlushBeforeRead<'a, 'scope, 'env, R, W> {
    source: R,
    dispatcher: &'a RefCell<Dispatcher<'scope, 'env, W>>,
}

impl<R: Read, W: Write + Send> Read for FlushBeforeRead<'_, '_, '_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut dispatcher = self.dispatcher.borrow_mut();
        if let Err(failure) = dispatcher.flush() {
            dispatcher.failure = Some(failure);
            return Err(io::Error::other("the answers cannot be written"));
        }
        self.source.read(buffer)
    }
}
