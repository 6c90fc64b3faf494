//! A fault in somebody's answer, and how a line of the wrong wording is described.

use super::wording::{FIGHT, FINISH, TOTAL_AFTER, TOTAL_BEFORE, UNREACHABLE};
use crate::maze::size::Position;
use crate::text::printable;

/// So many bytes of a faulty line are quoted.
const LONGEST_QUOTE: usize = 100;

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

impl Fault {
    /// Quotes `line`, which is right as far as it fits one of `patterns`.
    pub(super) fn quoting(self, line: &[u8], patterns: &[String]) -> Self {
        let caret = patterns.iter().map(|pattern| fitting_bytes(line, pattern)).max().unwrap_or(0);
        Self { excerpt: Some(printable(&line[..line.len().min(LONGEST_QUOTE)])), caret, ..self }
    }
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

impl Expected {
    /// The lines that may stand here, with `#` for each number.
    pub fn patterns(self) -> Vec<String> {
        match self {
            Self::Claim => vec![format!("{TOTAL_BEFORE}#{TOTAL_AFTER}"), UNREACHABLE.to_owned()],
            Self::Action => {
                vec!["#s:(#,#)->(#,#)".to_owned(), format!("#s:{FIGHT}(#,#)"), FINISH.to_owned()]
            }
            Self::Finish => vec![FINISH.to_owned()],
            Self::End => Vec::new(),
        }
    }

    /// The message for the line that was `found` instead. That is `None` at the end of the text.
    pub fn message(self, found: Option<&[u8]>) -> String {
        let due = match self {
            Self::Claim => format!("`{TOTAL_BEFORE}N{TOTAL_AFTER}` or `{UNREACHABLE}`"),
            Self::Action => format!("`Ns:(r,c)->(r,c)`, `Ns:{FIGHT}(r,c)` or `{FINISH}`"),
            Self::Finish | Self::End => format!("`{FINISH}`"),
        };
        match (self, found) {
            (Self::End, Some(line)) => {
                format!("extra output: {}, after the last answer", quoted(line))
            }
            (_, Some(line)) => format!("wrong wording: {}, where {due} is due", quoted(line)),
            (_, None) => format!("missing output: the text ends, where {due} is due"),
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

fn quoted(line: &[u8]) -> String {
    match line.len() {
        0 => "a blank line".to_owned(),
        1..=LONGEST_QUOTE => format!("`{}`", printable(line)),
        _ => format!("`{}…`", printable(&line[..LONGEST_QUOTE])),
    }
}
