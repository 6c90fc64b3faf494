//! The special judge. Any fastest route is right, so it replays the route instead of comparing it.

use super::fault::{Expected, Fault, FaultKind};
use super::lines::{Action, Claim, Line, Lines, Point};
use super::wording::FINISH;
use crate::maze::Maze;
use crate::maze::cell::Cell;
use crate::maze::size::Position;
use crate::solve::Solver;
use crate::text::counted;
use std::fmt;
use std::io::{self, Read};

/// Checks somebody's transcript, maze by maze, as it streams in.
///
/// It forgives CRLF, a byte order mark, UTF-16, spaces at the end of a line, a missing final
/// newline and final blank lines, and nothing else.
///
/// ```
/// use ignatius::{Checker, Reader};
///
/// let mut reader = Reader::new("1 2\n..\n".as_bytes());
/// let mut checker = Checker::new("God please help our poor hero.\nFINISH\n".as_bytes());
/// checker.check(reader.next_maze()?.unwrap());
/// let fault = checker.finish()?.unwrap();
/// assert!(fault.message.ends_with("but a route of 1 s exists"));
/// # Ok::<(), ignatius::InputError>(())
/// ```
pub struct Checker<R> {
    lines: Lines<R>,
    solver: Solver,
    mazes: usize,
    stop: Option<Stop>,
}

impl<R> fmt::Debug for Checker<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("mazes", &self.mazes).finish_non_exhaustive()
    }
}

/// Why checking ended early.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Stop {
    Io(#[from] io::Error),
    Fault(#[from] Fault),
}

impl<R: Read> Checker<R> {
    /// A checker at the start of `transcript`.
    pub fn new(transcript: R) -> Self {
        Self { lines: Lines::new(transcript), solver: Solver::new(), mazes: 0, stop: None }
    }

    /// Checks the next answer against `maze`. After a fault it does nothing.
    pub fn check(&mut self, maze: &Maze) {
        if self.stop.is_none() {
            self.mazes += 1;
            self.stop = self.answer(maze).err();
        }
    }

    /// The first fault, which may be text after the last answer, or `None` if all is right.
    ///
    /// # Errors
    ///
    /// If the source has failed.
    pub fn finish(mut self) -> io::Result<Option<Fault>> {
        match self.stop.take().or_else(|| self.end().err()) {
            None => Ok(None),
            Some(Stop::Fault(fault)) => Ok(Some(fault)),
            Some(Stop::Io(error)) => Err(error),
        }
    }

    fn answer(&mut self, maze: &Maze) -> Result<(), Stop> {
        let claim = self.claim()?;
        let message = match (claim, self.solver.best_time(maze)) {
            (Claim::Takes(total), Some(best)) => return self.replay(maze, total, best),
            (Claim::Takes(_), None) => return Err(self.disprove(maze)?.into()),
            (Claim::Unreachable, Some(best)) => {
                format!("says that there is no route, but a route of {best} s exists")
            }
            (Claim::Unreachable, None) => match self.lines.next()? {
                Line::Finish => return Ok(()),
                line => return Err(self.unexpected(Expected::Finish, &line)),
            },
        };
        Err(self.fault(message).into())
    }

    /// Reads the first line of an answer.
    fn claim(&mut self) -> Result<Claim, Stop> {
        match self.lines.next()? {
            Line::Claim(claim) => return Ok(claim),
            Line::Blank | Line::End if self.mazes == 1 => {}
            line => return Err(self.unexpected(Expected::Claim, &line)),
        }
        if matches!(self.lines.next_not_blank()?, Line::End) {
            let fault = self.fault("missing output: the text is empty".to_owned());
            return Err(Fault { line: 1, kind: FaultKind::Empty, ..fault }.into());
        }
        let fault = self.fault("wrong wording: the text begins with a blank line".to_owned());
        Err(Fault { line: 1, kind: FaultKind::Malformed, ..fault }.quoting(b"", &[]).into())
    }

    fn end(&mut self) -> Result<(), Stop> {
        match self.lines.next_not_blank()? {
            Line::End => Ok(()),
            line => Err(self.unexpected(Expected::End, &line)),
        }
    }

    /// The fault of a route through a maze that has none. That is its first impossible step, if it
    /// has one.
    fn disprove(&mut self, maze: &Maze) -> io::Result<Fault> {
        let at_claim = self.fault("announces a route, but this maze has no route".to_owned());
        let mut hero = Hero { maze, here: Position::default(), fought: 0, needed: 0 };
        // A route that enters no cell twice has no more seconds than this, and a text may never
        // end.
        for _ in 0..10 * maze.size.cells() {
            let Line::Second(_, action) = self.lines.next()? else { break };
            hero.fought = hero.needed;
            if let Action::Step { from, to } = action
                && let Err(message) = hero.step(from, to)
            {
                return Ok(self.fault_of(&hero, format!("{message}; this maze has no route")));
            }
        }
        Ok(at_claim)
    }

    fn replay(&mut self, maze: &Maze, total: i64, best: u32) -> Result<(), Stop> {
        let claim_line = self.lines.number;
        let mut hero = Hero { maze, here: Position::default(), fought: 0, needed: 0 };
        let mut taken = 0;
        loop {
            let (second, action) = match self.lines.next()? {
                Line::Second(second, action) => (second, action),
                Line::Finish => break,
                line => return Err(self.unexpected(Expected::Action, &line)),
            };
            hero.act(&action).map_err(|message| self.fault_of(&hero, message))?;
            // The number is checked last. A missing or extra fight upsets it too, and is the cause.
            taken += 1;
            if second != taken {
                let message = format!("wrong numbering: this is second {taken}, not {second}");
                let fault = self.fault_of(&hero, message);
                return Err(fault.quoting(&self.lines.text, &[format!("{taken}s")]).into());
            }
            if taken > total {
                let message =
                    format!("wrong total: {total} s is announced, but the route goes on past it");
                return Err(self.fault_of(&hero, message).into());
            }
        }
        hero.arrive().map_err(|message| self.fault_of(&hero, message))?;
        let message = if taken != total {
            format!("wrong total: {total} s is announced, but the route takes {taken} s")
        } else if taken != i64::from(best) {
            format!("the route is legal but slower than the best: {taken} s, not {best} s")
        } else {
            return Ok(());
        };
        Err(Fault { line: claim_line, ..self.fault(message) }.into())
    }

    fn unexpected(&self, expected: Expected, line: &Line) -> Stop {
        let found = if matches!(line, Line::End) { None } else { Some(&self.lines.text[..]) };
        let fault = Fault { kind: FaultKind::Malformed, ..self.fault(expected.message(found)) };
        match found {
            Some(text) => fault.quoting(text, &expected.patterns()).into(),
            None => fault.into(),
        }
    }

    /// A fault in what the last line says.
    fn fault(&self, message: String) -> Fault {
        let line = self.lines.number;
        let kind = FaultKind::Wrong;
        Fault { maze: self.mazes, line, message, kind, excerpt: None, caret: 0, position: None }
    }

    fn fault_of(&self, hero: &Hero<'_>, message: String) -> Fault {
        Fault { position: Some(hero.here), ..self.fault(message) }
    }
}

/// Where a replay stands. Each of its errors is the message for a rule that is broken.
struct Hero<'a> {
    maze: &'a Maze,
    here: Position,
    /// The seconds that he has fought here.
    fought: usize,
    /// The seconds that he must fight here.
    needed: usize,
}

impl Hero<'_> {
    fn act(&mut self, action: &Action) -> Result<(), String> {
        match *action {
            Action::Step { from, to } => self.step(from, to),
            Action::Fight(at) => self.fight(at),
        }
    }

    fn step(&mut self, from: Point, to: Point) -> Result<(), String> {
        self.end_fight()?;
        let size = self.maze.size;
        if from != self.here.into() {
            return Err(format!("steps from {from}, but the hero stands on {}", self.here));
        }
        if from.row.abs_diff(to.row).saturating_add(from.column.abs_diff(to.column)) != 1 {
            return Err(format!("steps from {from} to {to}, which is not adjacent"));
        }
        self.here = to.inside(size).ok_or_else(|| {
            format!("leaves the grid: it steps off the {size} map, to {to}; positions are (row,column), from 0")
        })?;
        let cell = self.maze.at(self.here);
        if cell == Cell::TRAP {
            return Err(format!("steps into the trap at {to}"));
        }
        self.fought = 0;
        self.needed = cell.fight().into();
        Ok(())
    }

    fn fight(&mut self, at: Point) -> Result<(), String> {
        let Self { here, fought, needed, .. } = *self;
        if at != here.into() {
            Err(format!("misplaced fight: it is at {at}, but the hero stands on {here}"))
        } else if needed == 0 {
            Err(format!("extra fight: none is due at {at}"))
        } else if fought == needed {
            Err(format!(
                "extra fight: the monster at {at} takes only {}",
                counted(needed, "second")
            ))
        } else {
            self.fought += 1;
            Ok(())
        }
    }

    fn end_fight(&self) -> Result<(), String> {
        let Self { here, fought, needed, .. } = *self;
        if fought == needed {
            return Ok(());
        }
        let fault = format!("{here} takes {}, not {fought}", counted(needed, "second"));
        if here != self.maze.goal() {
            return Err(format!("missing fight: the monster at {fault}"));
        }
        Err(format!(
            "missing fight: the monster on the goal {fault}; that fight comes before {FINISH} and counts in the total"
        ))
    }

    fn arrive(&self) -> Result<(), String> {
        self.end_fight()?;
        let goal = self.maze.goal();
        if self.here != goal {
            return Err(format!("the route ends on {}, but the goal is {goal}", self.here));
        }
        Ok(())
    }
}

/// The first fault in the answer to one maze.
pub(crate) fn first_fault(maze: &Maze, answer: &str) -> Option<Fault> {
    let mut checker = Checker::new(answer.as_bytes());
    checker.check(maze);
    checker.finish().ok()?
}
