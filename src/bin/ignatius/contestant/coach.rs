//! Showing a mistake: on the smallest input that has it, with a picture and the output around it.

use super::input::Input;
use super::limits::Limits;
use super::solution::Solution;
use super::verdict::Verdict;
use super::workspace::Workspace;
use crate::outcome::Status;
use crate::quote::clipped;
use anyhow::Result;
use ignatius::{Drawing, Maze, Mistake, counted, shrink};
use std::time::{Duration, Instant};

/// So many lines of output are quoted on each side of the faulty one.
const CONTEXT: usize = 2;

/// An input of more lines than this is not printed.
const LONGEST_PRINTED_INPUT: usize = 30;

/// Of an input with no wrong answer to point at, at most so many mazes are drawn.
const MOST_DRAWN: usize = 3;

/// An input that a solution fails on.
pub struct Failure {
    pub mazes: Vec<Maze>,
    pub verdict: Verdict,
}

impl Failure {
    /// Whether the solution fails in the same way again. A time-out must then be well over the
    /// limit, so that it will still be one on a faster day.
    pub fn recurs(&self, solution: &Solution, workspace: &Workspace) -> Result<bool> {
        let input = Input::of(&self.mazes, workspace)?;
        let again = solution.judge_under(self.limits_for_retry(solution), &input)?;
        Ok(again.status == self.verdict.status)
    }

    /// Makes the input smaller for as long as the solution fails in the same way, for about `budget`.
    pub fn shrunk(self, solution: &Solution, workspace: &Workspace, budget: Duration) -> Self {
        let began = Instant::now();
        let mut limits = self.limits_for_retry(solution);
        // Shrinking would otherwise end just over the limit, where the verdict is a matter of luck.
        if self.verdict.status == Status::MemoryLimit {
            limits = limits.with_spare_memory();
        }
        let mut verdict = self.verdict;
        let mazes = shrink(self.mazes, |candidate| {
            if began.elapsed() > budget {
                return false;
            }
            let tried = Input::of(candidate, workspace)
                .and_then(|input| solution.judge_under(limits, &input));
            let Some(tried) = tried.ok().filter(|tried| tried.status == verdict.status) else {
                return false;
            };
            // A time-out keeps its first message, which names the real limit.
            if tried.status != Status::TimeLimit {
                verdict = tried;
            }
            true
        });
        Self { mazes, verdict }
    }

    fn limits_for_retry(&self, solution: &Solution) -> Limits {
        if self.verdict.status == Status::TimeLimit {
            solution.limits().with_double_time()
        } else {
            solution.limits()
        }
    }

    pub fn input_text(&self) -> String {
        self.mazes.iter().map(Maze::to_string).collect()
    }

    /// The input, the pictures and the output, for a terminal `width` columns wide.
    pub fn illustration(&self, width: usize) -> String {
        let mut text = self.quoted_input();
        let Some(fault) = &self.verdict.fault else {
            for (index, maze) in self.mazes.iter().enumerate().take(MOST_DRAWN) {
                text += &drawn(maze, index + 1, width);
            }
            return text;
        };
        let lines: Vec<_> = self.verdict.output.lines().collect();
        let start = start_of_answer(&lines, fault.maze);
        let answer = &lines[start..start + start_of_answer(&lines[start..], 2)];
        let mut faulty_line = fault.line;
        if let Some(maze) = self.mazes.get(fault.maze - 1) {
            match Mistake::find(maze, &(answer.join("\n") + "\n")) {
                Some(mistake) if !answer.is_empty() => {
                    faulty_line = start + mistake.line();
                    text += &format!("{}\n", mistake.terminal(width));
                }
                _ => text += &drawn(maze, fault.maze, width),
            }
        }
        text + &quoted_output(&lines, faulty_line)
    }

    fn quoted_input(&self) -> String {
        let input = self.input_text();
        if input.lines().count() > LONGEST_PRINTED_INPUT {
            return format!(
                "The input has {}, in {} bytes.\n\n",
                counted(self.mazes.len(), "maze"),
                input.len()
            );
        }
        let indented: String = input.lines().map(|line| format!("    {line}\n")).collect();
        format!("Input:\n{indented}\n")
    }
}

fn drawn(maze: &Maze, number: usize, width: usize) -> String {
    Drawing::new(maze, number).map(|drawing| drawing.terminal(width) + "\n").unwrap_or_default()
}

/// The index of the line at which the answer to this maze, counted from 1, begins.
fn start_of_answer(lines: &[&str], maze: usize) -> usize {
    let mut start = 0;
    for _ in 1..maze {
        match lines[start..].iter().position(|line| line.trim_end() == "FINISH") {
            Some(end) => start += end + 1,
            None => return lines.len(),
        }
    }
    start
}

/// The lines around `faulty_line`, which is counted from 1 and is marked.
fn quoted_output(lines: &[&str], faulty_line: usize) -> String {
    let first = faulty_line.saturating_sub(CONTEXT).max(1);
    if first > lines.len() {
        return String::new();
    }
    let mut text = String::from("Your output:\n");
    for number in first..=faulty_line + CONTEXT {
        let marker = if number == faulty_line { '>' } else { ' ' };
        match lines.get(number - 1) {
            Some(line) => text += &format!("  {marker} {number:>3} | {}\n", clipped(line)),
            None if number == faulty_line => {
                text += &format!("  {marker} {number:>3} | (the output ends here)\n")
            }
            None => {}
        }
    }
    text + "\n"
}
