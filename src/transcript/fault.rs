//! Everything that can be wrong with somebody's answer, and the words for it.

use super::lines::Point;
use super::wording::{FIGHT, FINISH, TOTAL_AFTER, TOTAL_BEFORE, UNREACHABLE};
use crate::size::{Position, Size};
use crate::text::{counted, printable};
use std::fmt;

/// So many bytes of a faulty line are quoted.
pub(super) const LONGEST_QUOTE: usize = 100;

/// The first thing wrong in a transcript. Its message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("maze {maze}, line {line}: {message}")]
#[non_exhaustive]
pub struct Fault {
    /// The maze whose answer it is in or follows, from 1.
    pub maze: usize,
    /// The line of the transcript, from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
    /// What sort of fault it is.
    pub kind: FaultKind,
    /// For a fault of wording or numbering: the start of its line, safe to print. A
    /// [`FaultKind::Malformed`] fault has none if the text ends too soon.
    pub excerpt: Option<String>,
    /// How many characters of the excerpt are right.
    pub caret: usize,
    /// Where the hero stood, if the fault is in one of the seconds of a route.
    pub(crate) position: Option<Position>,
}

/// The sorts of [`Fault`] that judges tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The text is in the judge's form, but what it says is wrong.
    Wrong,
    /// A line is missing, extra or not in the judge's wording.
    Malformed,
    /// The whole text is blank.
    Empty,
}

#[derive(Clone, Copy)]
pub(super) enum Expected {
    Claim,
    Action,
    Finish,
    End,
}

pub(super) enum Flaw {
    Empty,
    LeadingBlank,
    /// With the line that was found, or `None` at the end of the text.
    Unexpected(Expected, Option<Vec<u8>>),
    GaveUp {
        best: u32,
    },
    NoRouteExists,
    Numbering {
        printed: i64,
        due: i64,
    },
    WrongStart {
        from: Point,
        here: Position,
    },
    NotAdjacent {
        from: Point,
        to: Point,
    },
    OffMap {
        to: Point,
        size: Size,
    },
    Trap(Position),
    MissingFight {
        at: Position,
        fought: u8,
        needed: u8,
        on_goal: bool,
    },
    ExtraFight {
        at: Position,
        needed: u8,
    },
    MisplacedFight {
        at: Point,
        here: Position,
    },
    StopsShort {
        here: Position,
        goal: Position,
    },
    Overrun {
        total: i64,
    },
    WrongTotal {
        total: i64,
        taken: i64,
    },
    Slow {
        taken: i64,
        best: u32,
    },
}

impl Expected {
    /// The lines that may stand here, with `#` for each number.
    fn patterns(self) -> Vec<String> {
        match self {
            Self::Claim => vec![format!("{TOTAL_BEFORE}#{TOTAL_AFTER}"), UNREACHABLE.to_owned()],
            Self::Action => {
                vec!["#s:(#,#)->(#,#)".to_owned(), format!("#s:{FIGHT}(#,#)"), FINISH.to_owned()]
            }
            Self::Finish => vec![FINISH.to_owned()],
            Self::End => Vec::new(),
        }
    }
}

/// How many bytes at the start of `line` fit `pattern`.
fn fitting_bytes(line: &[u8], pattern: &str) -> usize {
    let mut length = 0;
    for wanted in pattern.bytes() {
        let rest = &line[length..];
        let step = match rest.first() {
            Some(b'0') if wanted == b'#' => 1,
            _ if wanted == b'#' => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
            first => usize::from(first == Some(&wanted)),
        };
        if step == 0 {
            break;
        }
        length += step;
    }
    length
}

impl Flaw {
    /// For a fault of wording or numbering in `line`: how many of its bytes are right.
    pub fn caret(&self, line: &[u8]) -> Option<usize> {
        let patterns = match self {
            Self::LeadingBlank => Vec::new(),
            Self::Unexpected(expected, Some(_)) => expected.patterns(),
            Self::Numbering { due, .. } => vec![format!("{due}s")],
            _ => return None,
        };
        Some(patterns.iter().map(|pattern| fitting_bytes(line, pattern)).max().unwrap_or(0))
    }

    pub fn kind(&self) -> FaultKind {
        match self {
            Self::Empty => FaultKind::Empty,
            Self::LeadingBlank | Self::Unexpected(..) => FaultKind::Malformed,
            _ => FaultKind::Wrong,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |count: u8| counted(count.into(), "second");
        match *self {
            Self::Empty => write!(f, "missing output: the text is empty"),
            Self::LeadingBlank => write!(f, "wrong wording: the text begins with a blank line"),
            Self::Unexpected(expected, ref found) => {
                match (expected, found) {
                    (_, None) => write!(f, "missing output: the text ends")?,
                    (Expected::End, Some(line)) => write!(f, "extra output: {}", quoted(line))?,
                    (_, Some(line)) => write!(f, "wrong wording: {}", quoted(line))?,
                }
                match expected {
                    Expected::Claim => write!(
                        f,
                        ", where `{TOTAL_BEFORE}N{TOTAL_AFTER}` or `{UNREACHABLE}` is due"
                    ),
                    Expected::Action => {
                        write!(
                            f,
                            ", where `Ns:(r,c)->(r,c)`, `Ns:{FIGHT}(r,c)` or `{FINISH}` is due"
                        )
                    }
                    Expected::Finish => write!(f, ", where `{FINISH}` is due"),
                    Expected::End => write!(f, ", after the last answer"),
                }
            }
            Self::GaveUp { best } => {
                write!(f, "says that the goal is unreachable, but a route of {best} s exists")
            }
            Self::NoRouteExists => write!(f, "announces a route, but the goal is unreachable"),
            Self::Numbering { printed, due } => {
                write!(f, "wrong numbering: this is second {due}, not {printed}")
            }
            Self::WrongStart { from, here } => {
                write!(f, "steps from {from}, but the hero stands on {here}")
            }
            Self::NotAdjacent { from, to } => {
                write!(f, "steps from {from} to {to}, which is not adjacent")
            }
            Self::OffMap { to, size } => {
                write!(f, "steps off the {size} map, to {to}; positions are (row,column), from 0")
            }
            Self::Trap(at) => write!(f, "steps into the trap at {at}"),
            Self::MissingFight { at, fought, needed, on_goal } => {
                let place = if on_goal { "on the goal" } else { "at" };
                let needed = seconds(needed);
                write!(f, "missing fight: the monster {place} {at} takes {needed}, not {fought}")?;
                if on_goal {
                    write!(f, "; that fight comes before {FINISH} and counts in the total")?;
                }
                Ok(())
            }
            Self::ExtraFight { at, needed: 0 } => write!(f, "extra fight: none is due at {at}"),
            Self::ExtraFight { at, needed } => {
                write!(f, "extra fight: the monster at {at} takes only {}", seconds(needed))
            }
            Self::MisplacedFight { at, here } => {
                write!(f, "misplaced fight: it is at {at}, but the hero stands on {here}")
            }
            Self::StopsShort { here, goal } => {
                write!(f, "the route ends on {here}, but the goal is {goal}")
            }
            Self::Overrun { total } => {
                write!(f, "wrong total: {total} s is announced, but the route goes on past it")
            }
            Self::WrongTotal { total, taken } => {
                write!(f, "wrong total: {total} s is announced, but the route takes {taken} s")
            }
            Self::Slow { taken, best } => {
                write!(f, "the route is legal but slower than the best: {taken} s, not {best} s")
            }
        }
    }
}

fn quoted(line: &[u8]) -> String {
    match line.len() {
        0 => "a blank line".to_owned(),
        1..=LONGEST_QUOTE => format!("`{}`", printable(line)),
        _ => format!("`{}…`", printable(&line[..LONGEST_QUOTE])),
    }
}
