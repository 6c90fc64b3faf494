//! How an answer differs from its snapshot, told in mazes.

use super::align::{Pair, align};
use super::diff::diff;
use super::stored::{Answers, Body, Stored};
use crate::console::{Diagnostic, shown};
use crate::corpus::Cause;
use crate::corpus::answer::Answer;
use crate::corpus::find::content::{MOST_BYTES_FOR_A_CELL, open_input};
use crate::corpus::find::git_traces::GitTrace;
use crate::corpus::layout::Case;
use crate::disk::content_hash;
use crate::sys::memory::ensure_room;
use anyhow::{Context, Result};
use ignatius::{Checker, Claim, FaultKind, Maze, Reader, answers, counted};
use std::fs::File;

const MAZES_NAMED: usize = 5;
const LINES_SHOWN: usize = 11;

/// One maze whose answer is not in the snapshot, or one stored answer whose maze is gone.
pub struct MazeChange {
    /// The maze's number in the input, from 1, or in the snapshot if the maze is gone.
    pub number: usize,
    pub maze: Option<Maze>,
    pub old: Option<String>,
    pub new: Option<String>,
    /// What has happened, in a few words.
    pub summary: String,
}

/// The first changes of a case, for a person to look at.
pub struct Preview {
    pub changes: Vec<MazeChange>,
    pub total: usize,
    /// Whether the snapshot holds a merge conflict, so that there is no one old answer.
    pub is_conflicted: bool,
}

/// Gives up to `most` of the changes of a case. With no snapshot, every maze is one.
pub fn preview(case: &Case, answer: &Answer, most: usize) -> Result<Preview> {
    let stored = Stored::open(&case.snapshot)?;
    let is_conflicted = matches!(GitTrace::find(&case.snapshot), Some(GitTrace::Conflict { .. }));
    let body = match &stored {
        Some(Stored::Answer(body)) if !is_conflicted => Some(body),
        _ => None,
    };
    let mut comparison = Comparison::new(case, body, answer)?;
    let pairs = std::mem::take(&mut comparison.pairs);
    let changes: Result<_> = pairs.iter().take(most).map(|&pair| comparison.read(pair)).collect();
    Ok(Preview { changes: changes?, total: pairs.len(), is_conflicted })
}

/// The few lines that a report gives to a snapshot that differs from the answer.
pub fn describe(case: &Case, body: &Body, answer: &Answer) -> Result<Diagnostic> {
    let mut comparison = Comparison::new(case, Some(body), answer)?;
    let mut diagnostic = Diagnostic::default();
    let mut named = Vec::new();
    let mut added = 0;
    let mut removed = 0;
    for &pair in &comparison.pairs {
        if pair.old.is_some() && pair.old == comparison.first_broken {
            // Damage upsets the count of answers, so nothing else can be told.
            named = vec![pair];
            added = 0;
            removed = 0;
            break;
        } else if pair.old.is_none() {
            added += 1;
        } else if pair.new.is_none() {
            removed += 1;
        } else {
            named.push(pair);
        }
    }
    let mut parts = Vec::new();
    for &pair in named.iter().take(MAZES_NAMED) {
        let change = comparison.read(pair)?;
        parts.push(format!("maze {}: {}", change.number, change.summary));
        if diagnostic.maze.is_none() {
            let old = change.old.unwrap_or_default();
            diagnostic.detail = diff(&old, &change.new.unwrap_or_default(), LINES_SHOWN);
            diagnostic.maze = Some(change.number);
        }
    }
    if named.len() > MAZES_NAMED {
        parts.push(format!("{} more changed", named.len() - MAZES_NAMED));
    }
    let is_same_input = comparison.cause == Some(Cause::AnswerChanged);
    if added > 0 && is_same_input {
        parts.push(format!("the snapshot lacks {}", counted(added, "answer")));
    } else if added > 0 {
        parts.push(format!("{} added", counted(added, "maze")));
    }
    if removed > 0 && is_same_input {
        parts.push(format!("the snapshot has {} too many", counted(removed, "answer")));
    } else if removed > 0 {
        parts.push(format!("{} removed", counted(removed, "maze")));
    }
    diagnostic.message = parts.join("; ");
    Ok(diagnostic)
}

/// A snapshot beside an answer. The snapshot and the input are streams, and are never held whole.
struct Comparison<'a> {
    cause: Option<Cause>,
    pairs: Vec<Pair>,
    /// The index of the first stored answer that is not whole.
    first_broken: Option<usize>,
    new_answers: Vec<&'a str>,
    old_answers: Option<Answers<'a>>,
    old_answers_read: usize,
    mazes: Reader<File>,
    mazes_read: usize,
}

impl<'a> Comparison<'a> {
    fn new(case: &Case, body: Option<&'a Body>, answer: &'a Answer) -> Result<Self> {
        // A change holds a copy of both answers and of the maze, which is solved once more.
        let input = open_input(case)?;
        let sizes = answer.text.len() + body.map_or(0, |body| body.size);
        let most_cells = input.metadata()?.len() as usize;
        let room = ensure_room(2 * sizes + MOST_BYTES_FOR_A_CELL * most_cells);
        room.with_context(|| format!("cannot compare the answer with {}", shown(&case.snapshot)))?;
        let mut old_hashes = Vec::new();
        let mut first_broken = None;
        if let Some(body) = body {
            let mut old_answers = body.answers()?;
            while let Some(old) = old_answers.next()? {
                if first_broken.is_none() && !is_whole(&old) {
                    first_broken = Some(old_hashes.len());
                }
                old_hashes.push(content_hash(old.as_bytes()));
            }
        }
        let new_answers: Vec<_> = answers(&answer.text).map(|(_, text)| text).collect();
        let new_hashes: Vec<_> = new_answers.iter().map(|it| content_hash(it.as_bytes())).collect();
        Ok(Self {
            cause: body.and_then(|body| body.cause_of_change(answer)),
            pairs: align(&old_hashes, &new_hashes),
            first_broken,
            new_answers,
            old_answers: body.map(Body::answers).transpose()?,
            old_answers_read: 0,
            mazes: Reader::new(input),
            mazes_read: 0,
        })
    }

    /// Pairs must be read in their order.
    fn read(&mut self, pair: Pair) -> Result<MazeChange> {
        let mut old = None;
        let mut first_line = 0;
        if let (Some(index), Some(old_answers)) = (pair.old, &mut self.old_answers) {
            while self.old_answers_read <= index {
                first_line = old_answers.line;
                old = old_answers.next()?;
                self.old_answers_read += 1;
            }
        }
        let mut maze = None;
        if let Some(index) = pair.new {
            for _ in self.mazes_read..index {
                self.mazes.next_maze()?;
            }
            maze = self.mazes.next_maze()?.cloned();
            self.mazes_read = index + 1;
        }
        let new = pair.new.map(|index| self.new_answers[index].to_owned());
        let number = pair.new.or(pair.old).unwrap_or(0) + 1;
        let mut change = MazeChange { number, maze, old, new, summary: String::new() };
        change.summary = self.summary(&change, first_line);
        Ok(change)
    }

    /// The old answer begins at `first_line` of the snapshot.
    fn summary(&self, change: &MazeChange, first_line: usize) -> String {
        let new = change.new.as_deref().unwrap_or_default();
        let Some(old) = &change.old else {
            let prefix = if self.old_answers.is_some() { "added, " } else { "" };
            return format!("{prefix}{}", time_of(new));
        };
        let Some(maze) = &change.maze else {
            if is_whole(old) {
                return format!("removed, was {}", time_of(old));
            }
            return format!("the snapshot holds no whole answer from line {first_line} on");
        };
        let mut checker = Checker::new(old.as_bytes());
        checker.check(maze);
        let Ok(Some(fault)) = checker.finish() else {
            if old.lines().map(str::trim_end).eq(new.lines()) {
                return "the snapshot has white space at the end of a line".to_owned();
            }
            return change_of_time(old, new);
        };
        let place = format!("at line {}: {}", first_line + fault.line - 1, fault.message);
        if !is_whole(old) {
            format!("the snapshot holds no whole answer, and is wrong {place}")
        } else if fault.kind != FaultKind::Wrong || self.cause == Some(Cause::AnswerChanged) {
            format!("the snapshot is wrong {place}")
        } else if self.cause.is_none() && claim_of(old) == claim_of(new) {
            // With no fingerprint, we cannot know whether the maze or the snapshot was edited.
            format!("the snapshot's route fails {place}")
        } else {
            change_of_time(old, new)
        }
    }
}

fn claim_of(answer: &str) -> Option<Claim> {
    answers(answer).next()?.0
}

/// Whether an answer has its first line, a line for each second, and its last line.
fn is_whole(answer: &str) -> bool {
    let seconds = match claim_of(answer) {
        Some(Claim::Takes(seconds)) => seconds,
        Some(Claim::Unreachable) => 0,
        None => return false,
    };
    answer.ends_with("\nFINISH\n") && answer.lines().count() as i64 - 2 == seconds
}

fn time_of(answer: &str) -> String {
    match claim_of(answer) {
        Some(Claim::Takes(seconds)) => format!("{seconds} s"),
        _ => "no route".to_owned(),
    }
}

fn change_of_time(old: &str, new: &str) -> String {
    if claim_of(old) == claim_of(new) {
        "same time, another route".to_owned()
    } else {
        format!("{}, now {}", time_of(old), time_of(new))
    }
}
