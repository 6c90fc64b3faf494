//! The special judge. Any fastest route is right, so it replays the route instead of comparing it.

use super::fault::{Expected, Fault, Flaw, LONGEST_QUOTE};
use super::lines::{Action, Claim, Line, Lines, Point};
use crate::cell::Cell;
use crate::maze::Maze;
use crate::size::Position;
use crate::solve::Solver;
use crate::text::printable;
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
enum Stop {
    Io(io::Error),
    Fault(Fault),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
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
        match (claim, self.solver.best_time(maze)) {
            (Claim::Takes(total), Some(best)) => self.replay(maze, total, best),
            (Claim::Takes(_), None) => Err(self.fault(Flaw::NoRouteExists)),
            (Claim::Unreachable, Some(best)) => Err(self.fault(Flaw::GaveUp { best })),
            (Claim::Unreachable, None) => match self.lines.next()? {
                Line::Finish => Ok(()),
                line => Err(self.unexpected(Expected::Finish, &line)),
            },
        }
    }

    /// Reads the first line of an answer.
    fn claim(&mut self) -> Result<Claim, Stop> {
        match self.lines.next()? {
            Line::Claim(claim) => Ok(claim),
            Line::Blank | Line::End if self.mazes == 1 => match self.lines.next_not_blank()? {
                Line::End => Err(self.fault_on(1, None, Flaw::Empty)),
                _ => Err(self.fault_on(1, None, Flaw::LeadingBlank)),
            },
            line => Err(self.unexpected(Expected::Claim, &line)),
        }
    }

    fn end(&mut self) -> Result<(), Stop> {
        match self.lines.next_not_blank()? {
            Line::End => Ok(()),
            line => Err(self.unexpected(Expected::End, &line)),
        }
    }

    fn replay(&mut self, maze: &Maze, total: i64, best: u32) -> Result<(), Stop> {
        let claim_line = self.lines.number;
        let mut hero = Hero { maze, here: Position::default(), taken: 0, fought: 0, needed: 0 };
        loop {
            match self.lines.next()? {
                Line::Second(second, action) => {
                    hero.act(second, &action).map_err(|flaw| self.fault_of(&hero, flaw))?;
                }
                Line::Finish => break,
                line => return Err(self.unexpected(Expected::Action, &line)),
            }
            if hero.taken > total {
                return Err(self.fault(Flaw::Overrun { total }));
            }
        }
        hero.arrive().map_err(|flaw| self.fault_of(&hero, flaw))?;
        let taken = hero.taken;
        if taken != total {
            Err(self.fault_on(claim_line, None, Flaw::WrongTotal { total, taken }))
        } else if taken != i64::from(best) {
            Err(self.fault_on(claim_line, None, Flaw::Slow { taken, best }))
        } else {
            Ok(())
        }
    }

    fn unexpected(&self, expected: Expected, line: &Line) -> Stop {
        let found = if matches!(line, Line::End) { None } else { Some(self.lines.text.clone()) };
        self.fault(Flaw::Unexpected(expected, found))
    }

    fn fault(&self, flaw: Flaw) -> Stop {
        self.fault_on(self.lines.number, None, flaw)
    }

    fn fault_of(&self, hero: &Hero<'_>, flaw: Flaw) -> Stop {
        self.fault_on(self.lines.number, Some(hero.here), flaw)
    }

    fn fault_on(&self, line: usize, position: Option<Position>, flaw: Flaw) -> Stop {
        // An earlier line than the last one is quoted only if it is a blank first line.
        let text = if line == self.lines.number { &self.lines.text[..] } else { &[] };
        let caret = flaw.caret(text);
        Stop::Fault(Fault {
            maze: self.mazes,
            line,
            message: flaw.to_string(),
            kind: flaw.kind(),
            excerpt: caret.map(|_| printable(&text[..text.len().min(LONGEST_QUOTE)])),
            caret: caret.unwrap_or(0),
            position,
        })
    }
}

/// Where a replay stands.
struct Hero<'a> {
    maze: &'a Maze,
    here: Position,
    taken: i64,
    /// The seconds that he has fought here.
    fought: u8,
    /// The seconds that he must fight here.
    needed: u8,
}

impl Hero<'_> {
    fn act(&mut self, second: i64, action: &Action) -> Result<(), Flaw> {
        match *action {
            Action::Step { from, to } => self.step(from, to)?,
            Action::Fight(at) => self.fight(at)?,
        }
        // The number is checked last. A missing or extra fight upsets it too, and is the real cause.
        self.taken += 1;
        if second != self.taken {
            return Err(Flaw::Numbering { printed: second, due: self.taken });
        }
        Ok(())
    }

    fn step(&mut self, from: Point, to: Point) -> Result<(), Flaw> {
        self.end_fight()?;
        let here = self.here;
        let size = self.maze.size;
        if from != here.into() {
            return Err(Flaw::WrongStart { from, here });
        }
        if from.row.abs_diff(to.row).saturating_add(from.column.abs_diff(to.column)) != 1 {
            return Err(Flaw::NotAdjacent { from, to });
        }
        self.here = to.inside(size).ok_or(Flaw::OffMap { to, size })?;
        let cell = self.maze.at(self.here);
        if cell == Cell::TRAP {
            return Err(Flaw::Trap(self.here));
        }
        self.fought = 0;
        self.needed = cell.fight();
        Ok(())
    }

    fn fight(&mut self, at: Point) -> Result<(), Flaw> {
        let Self { here, needed, .. } = *self;
        if at != here.into() {
            return Err(Flaw::MisplacedFight { at, here });
        }
        if self.fought == needed {
            return Err(Flaw::ExtraFight { at: here, needed });
        }
        self.fought += 1;
        Ok(())
    }

    fn end_fight(&self) -> Result<(), Flaw> {
        let Self { here, fought, needed, .. } = *self;
        if fought < needed {
            let on_goal = here == self.maze.goal();
            return Err(Flaw::MissingFight { at: here, fought, needed, on_goal });
        }
        Ok(())
    }

    fn arrive(&self) -> Result<(), Flaw> {
        self.end_fight()?;
        let here = self.here;
        let goal = self.maze.goal();
        if here == goal { Ok(()) } else { Err(Flaw::StopsShort { here, goal }) }
    }
}
