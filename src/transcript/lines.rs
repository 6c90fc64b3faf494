//! From the judge's text to what each line says. All that a transcript is forgiven is here.

use super::wording::{FIGHT, FINISH, TOTAL_AFTER, TOTAL_BEFORE, UNREACHABLE};
use crate::maze::size::{Position, Size};
use crate::text::{Decoded, decoded};
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

/// More than any right line has. A longer one is cut here, as it may never end.
const LONGEST_LINE: usize = 256;

/// A position as somebody printed it, which may lie outside every maze.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Point {
    pub row: i64,
    pub column: i64,
}

impl Point {
    /// The position that it names in a maze of this size, unless it lies outside.
    pub fn inside(self, size: Size) -> Option<Position> {
        let position =
            Position { row: self.row.try_into().ok()?, column: self.column.try_into().ok()? };
        size.contains(position).then_some(position)
    }
}

impl From<Position> for Point {
    fn from(position: Position) -> Self {
        Self { row: position.row as i64, column: position.column as i64 }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

/// What the first line of an answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A route of this many seconds follows.
    Takes(i64),
    /// There is no route.
    Unreachable,
}

pub(super) enum Action {
    Step { from: Point, to: Point },
    Fight(Point),
}

pub(super) enum Line {
    Claim(Claim),
    Second(i64, Action),
    Finish,
    Blank,
    Other,
    /// There is no further line.
    End,
}

/// Splits a text with LF line ends into the answers to its mazes, each with its claim if it opens
/// with one. It checks nothing.
///
/// ```
/// let text = "God please help our poor hero.\nFINISH\nrubbish";
/// let claims: Vec<_> = ignatius::answers(text).map(|(claim, _)| claim).collect();
/// assert_eq!(claims, [Some(ignatius::Claim::Unreachable), None]);
/// ```
pub fn answers(text: &str) -> impl Iterator<Item = (Option<Claim>, &str)> {
    text.split_inclusive("FINISH\n").map(|answer| {
        match parse(answer.lines().next().unwrap_or_default().as_bytes()) {
            Some(Line::Claim(claim)) => (Some(claim), answer),
            _ => (None, answer),
        }
    })
}

/// A cell that somebody's route enters.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub position: Position,
    /// The line of the answer that says so, from 1.
    pub line: usize,
    /// How many seconds of fighting follow that line.
    pub fight: usize,
}

/// The cells that the steps of an answer enter, whether or not they are legal.
pub(crate) fn visits(answer: &str, size: Size) -> Vec<Visit> {
    let mut visits = Vec::new();
    for (index, text) in answer.lines().enumerate() {
        let Some(Line::Second(_, action)) = parse(text.trim_end().as_bytes()) else { continue };
        if let Action::Step { to, .. } = action {
            let visit = |position| Visit { position, line: index + 1, fight: 0 };
            visits.extend(to.inside(size).map(visit));
        } else if let Some(last) = visits.last_mut().filter(|it| it.line + it.fight == index) {
            last.fight += 1;
        }
    }
    visits
}

/// How many seconds an answer tells of, whatever it announces.
pub(crate) fn seconds_told(answer: &str) -> i64 {
    let is_second =
        |text: &&str| matches!(parse(text.trim_end().as_bytes()), Some(Line::Second(..)));
    answer.lines().filter(is_second).count() as i64
}

pub(super) struct Lines<R> {
    source: BufReader<Decoded<R>>,
    /// The last line read, without what is forgiven at its end.
    pub text: Vec<u8>,
    pub number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(decoded(source)), text: Vec::new(), number: 0 }
    }

    pub fn next(&mut self) -> io::Result<Line> {
        let Self { source, text, number } = self;
        text.clear();
        *number += 1;
        while source.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', text)? > 0 {
            if text.pop_if(|end| *end == b'\n').is_some() {
                text.pop_if(|end| *end == b'\r');
                return Ok(self.trim_and_parse());
            }
            // Only spaces may make a line this long, and we drop them. The last byte stays, because
            // it may be the first half of a CRLF.
            if text.len() > LONGEST_LINE {
                let excess = LONGEST_LINE..text.len() - 1;
                if text.drain(excess).any(|byte| byte != b' ') {
                    return Ok(Line::Other);
                }
            }
        }
        Ok(if text.is_empty() { Line::End } else { self.trim_and_parse() })
    }

    pub fn next_not_blank(&mut self) -> io::Result<Line> {
        loop {
            match self.next()? {
                Line::Blank => {}
                line => return Ok(line),
            }
        }
    }

    fn trim_and_parse(&mut self) -> Line {
        while self.text.pop_if(|end| *end == b' ').is_some() {}
        parse(&self.text).unwrap_or(Line::Other)
    }
}

fn parse(text: &[u8]) -> Option<Line> {
    let mut rest = Cursor(text);
    let line = if text.is_empty() {
        Line::Blank
    } else if let Some(second) = rest.number() {
        rest.skip("s:")?;
        let action = if rest.skip(FIGHT).is_some() {
            Action::Fight(rest.point()?)
        } else {
            let from = rest.point()?;
            rest.skip("->")?;
            Action::Step { from, to: rest.point()? }
        };
        Line::Second(second, action)
    } else if rest.skip(FINISH).is_some() {
        Line::Finish
    } else if rest.skip(UNREACHABLE).is_some() {
        Line::Claim(Claim::Unreachable)
    } else {
        rest.skip(TOTAL_BEFORE)?;
        let seconds = rest.number()?;
        rest.skip(TOTAL_AFTER)?;
        Line::Claim(Claim::Takes(seconds))
    };
    rest.0.is_empty().then_some(line)
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn skip(&mut self, text: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(text.as_bytes())?;
        Some(())
    }

    /// A number as `%d` prints it: no plus sign, no leading zero.
    fn number(&mut self) -> Option<i64> {
        let sign = usize::from(self.0.starts_with(b"-"));
        let digits = self.0[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (word, rest) = self.0.split_at(sign + digits);
        if word.get(sign) == Some(&b'0') && word.len() > 1 {
            return None;
        }
        let number = str::from_utf8(word).ok()?.parse().ok()?;
        self.0 = rest;
        Some(number)
    }

    fn point(&mut self) -> Option<Point> {
        self.skip("(")?;
        let row = self.number()?;
        self.skip(",")?;
        let column = self.number()?;
        self.skip(")")?;
        Some(Point { row, column })
    }
}
