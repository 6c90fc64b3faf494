//! Answering all the mazes of one source, in order. `solve` and the corpus both do it here.
//!
//! The calling thread reads. It also solves, until the source proves long enough to be worth a
//! team of threads. The bytes that come out are the same either way.

use super::team::{Method, SOLVER, Team};
use crate::answers::{Reading, read_mazes};
use ignatius::{AnswerWriter, Maze};
use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::Scope;

/// Starting a team costs about as much as solving a few thousand cells, so it is little beside
/// this many.
const CELLS_BEFORE_TEAM: usize = 200_000;

/// A larger maze is solved by the reading thread, so that only one such maze is in memory.
const LARGEST_SHARED_MAZE: usize = 1_000_000;

/// Writes the answer to each maze of `source` into `sink`, on up to `jobs` threads.
///
/// No answer waits for more input, and on bad input all the answers before it are written. Only a
/// failure of `sink` or of `visit`, which is shown each maze first, is returned as an error.
pub fn answer_all(
    source: impl Read,
    sink: impl Write + Send,
    method: Method,
    jobs: usize,
    mut visit: impl FnMut(&Maze) -> io::Result<()>,
) -> io::Result<Reading> {
    let sink = Mutex::new(sink);
    std::thread::scope(|scope| {
        let dispatcher = RefCell::new(Dispatcher {
            scope,
            sink: &sink,
            method,
            jobs,
            writer: AnswerWriter::new(SharedSink(&sink)),
            cells_solved: 0,
            largest_maze: 0,
            team: None,
            failure: None,
        });
        let source = FlushBeforeRead { source, dispatcher: &dispatcher };
        let reading = read_mazes(source, |maze, _| {
            visit(maze)?;
            dispatcher.borrow_mut().answer(maze)
        });
        // A solver holds on to the memory of its largest maze, and a daemon runs for months.
        if dispatcher.borrow().largest_maze > CELLS_BEFORE_TEAM {
            SOLVER.take();
        }
        dispatcher.into_inner().finish().and(reading)
    })
}

/// Decides for each maze which thread solves it.
struct Dispatcher<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    sink: &'env Mutex<W>,
    method: Method,
    jobs: usize,
    writer: AnswerWriter<SharedSink<'env, W>>,
    /// The cells that this thread has solved since the last maze that was too large to share.
    cells_solved: usize,
    largest_maze: usize,
    team: Option<Team>,
    /// A failure of the sink that was met inside a read, and is still to be returned.
    failure: Option<io::Error>,
}

impl<W: Write + Send> Dispatcher<'_, '_, W> {
    fn answer(&mut self, maze: &Maze) -> io::Result<()> {
        let cells = maze.size().cells();
        let is_shared = cells <= LARGEST_SHARED_MAZE;
        if is_shared && self.team.as_mut().is_some_and(|team| team.add(maze)) {
            return Ok(());
        }
        self.end_team()?;
        self.cells_solved = if is_shared { self.cells_solved + cells } else { 0 };
        self.largest_maze = self.largest_maze.max(cells);
        SOLVER.with_borrow_mut(|solver| self.writer.write((self.method)(solver, maze)))
    }

    /// Sends all the answers so far on their way to the sink.
    fn flush(&mut self) -> io::Result<()> {
        if self.team.as_mut().is_some_and(Team::hand_out) {
            return Ok(());
        }
        self.end_team()?;
        self.writer.flush()?;
        if self.jobs > 1 && self.cells_solved >= CELLS_BEFORE_TEAM {
            self.team = Team::start(self.scope, SharedSink(self.sink), self.method, self.jobs);
        }
        Ok(())
    }

    fn end_team(&mut self) -> io::Result<()> {
        self.team.take().map_or(Ok(()), Team::finish)
    }

    fn finish(mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.end_team()?;
        self.writer.flush()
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

/// A sink that the reading thread and a team use in turn.
struct SharedSink<'a, W>(&'a Mutex<W>);

impl<W> Clone for SharedSink<'_, W> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<W: Write> Write for SharedSink<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).flush()
    }
}
