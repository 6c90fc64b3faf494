//! Showing a failure: its input, a picture, and the output around the mistake.

use super::failure::Failure;
use crate::console::{ScreenSize, clipped};
use crate::grading::results::Verdict;
use ignatius::{Drawing, Maze, Mistake, counted};

/// So many lines of output are quoted on each side of the faulty one.
const CONTEXT: usize = 2;

/// An input of more lines than this is not printed.
const LONGEST_PRINTED_INPUT: usize = 30;

/// The lines that a drawing leaves on the screen for the output and the verdict.
const LINES_AFTER_DRAWING: usize = 12;

pub fn is_printable(mazes: &[Maze]) -> bool {
    mazes.iter().map(|maze| 1 + maze.size().rows()).sum::<usize>() <= LONGEST_PRINTED_INPUT
}

pub fn quoted_input(mazes: &[Maze]) -> String {
    let input: String = mazes.iter().map(Maze::to_string).collect();
    if !is_printable(mazes) {
        let mazes = counted(mazes.len(), "maze");
        return format!("The input has {mazes}, in {} bytes.\n\n", input.len());
    }
    let indented: String = input.lines().map(|line| format!("    {line}\n")).collect();
    format!("Input:\n{indented}\n")
}

/// All that helps with this failure, for a screen of this size.
pub fn illustration(failure: &Failure, size: ScreenSize) -> String {
    if failure.is_misprint() {
        return String::new();
    }
    let width = size.width;
    let height = size.height.saturating_sub(LINES_AFTER_DRAWING);
    let drawn = |maze, number| match Drawing::new(maze, number) {
        Some(drawing) => drawing.terminal_within(width, height) + "\n",
        None => String::new(),
    };
    let mut text = quoted_input(&failure.mazes);
    let is_wrong_answer = failure.result.verdict == Verdict::WrongAnswer;
    let Some(fault) = failure.run.output.fault.as_ref().filter(|_| is_wrong_answer) else {
        if let [only] = &failure.mazes[..] {
            text += &drawn(only, 1);
        }
        return text;
    };
    let lines: Vec<_> = failure.run.output.text.lines().collect();
    let mut answers = lines.split_inclusive(|line| line.trim_end() == "FINISH");
    let start: usize = answers.by_ref().take(fault.maze - 1).map(|answer| answer.len()).sum();
    let answer = answers.next().unwrap_or_default();
    let mut faulty_line = fault.line;
    if let Some(maze) = failure.mazes.get(fault.maze - 1) {
        match Mistake::find(maze, &(answer.join("\n") + "\n")) {
            Some(mistake) if !answer.is_empty() => {
                faulty_line = start + mistake.line();
                text += &format!("{}\n", mistake.terminal_within(width, height));
            }
            _ => text += &drawn(maze, fault.maze),
        }
    }
    text + &quoted_output(&lines, faulty_line)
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
        let end = (number == faulty_line).then_some("(the output ends here)");
        if let Some(line) = lines.get(number - 1).copied().or(end) {
            text += &format!("  {marker} {number:>3} | {}\n", clipped(line));
        }
    }
    text + "\n"
}
