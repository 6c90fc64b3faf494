//! What a run means: its verdict, and what a coach would say about it.

use super::solution::Solution;
use crate::console::Diagnostic;
use crate::console::excerpt;
use crate::grading::results::{Cost, TestResult, Verdict};
use crate::grading::suite::input::TestInput;
use crate::sandbox::confinement;
use crate::sandbox::launcher::{Ending, OutputFault, OutputFaultKind, Run};
use crate::sandbox::limits::size_in_words;
use humantime::format_duration;

/// The built-in tests whose names begin like this are slow for a wasteful queue.
const TESTS_OF_QUEUES: [&str; 3] = ["ties-", "fight-or-dodge", "zigzag"];

/// No search that keeps the best time of each cell is slow on so many cells.
const SMALL_MAZE: usize = 30 * 30;

/// Java and Python throw these when they read past the end of the input.
const END_OF_INPUT_EXCEPTIONS: [&str; 4] =
    ["NoSuchElementException", "EOFException", "EOFError", "StopIteration"];

const NO_OUTPUT: &str =
    "does it read standard input and print to standard output? A `freopen` sends them elsewhere";

/// The result of one run, under the name of its input.
pub fn result_of(run: &Run, solution: &Solution<'_>, input: &TestInput) -> TestResult {
    let verdict = verdict_of(run, solution);
    let mut diagnostic = match &run.ending {
        _ if verdict == Verdict::MemoryLimit => Some(too_much_memory(run, solution)),
        Ending::Success => run.output.fault.as_ref().map(|fault| wrong_answer(fault, input)),
        Ending::Failure { description, has_exit_code } => Some(Diagnostic {
            hint: hint_for_crash(run, *has_exit_code, solution),
            ..Diagnostic::new(description)
        }),
        Ending::OutputLimit => Some(
            Diagnostic::new("printed far more than any right answer")
                .with_hint("does it stop at the end of its input, and is there no `freopen`?"),
        ),
        Ending::ProcessLimit => Some(Diagnostic::new(format!(
            "had more than {} child processes at once",
            confinement::MOST_CHILDREN
        ))),
        _ => Some(too_slow(run, solution, input)),
    };
    if let Some(diagnostic) = &mut diagnostic {
        diagnostic.detail.extend(excerpt::of_stderr(&run.stderr));
        if matches!(verdict, Verdict::Crash | Verdict::WrongAnswer)
            && solution.workspace.is_confined
            && let Some(hint) = confinement::hint_for(&run.stderr)
                .or_else(|| confinement::hint_for(&run.output.text))
        {
            diagnostic.hint = Some(hint.to_owned());
        }
    }
    let is_cpu_time = solution.limits.cpu_time.is_some();
    let time = if is_cpu_time { run.usage.cpu_time } else { run.usage.wall_time };
    TestResult {
        test: input.name.clone(),
        verdict,
        diagnostic,
        mazes: Some(input.maze_count()),
        cost: Some(Cost { time, is_cpu_time, peak_bytes: run.usage.peak_bytes }),
    }
}

pub fn verdict_of(run: &Run, solution: &Solution<'_>) -> Verdict {
    if solution.memory_limit.is_some() && was_refused_memory(run) {
        return Verdict::MemoryLimit;
    }
    match run.ending {
        Ending::Success if run.output.fault.is_none() => Verdict::Accepted,
        Ending::Success => Verdict::WrongAnswer,
        Ending::Failure { .. } | Ending::ProcessLimit => Verdict::Crash,
        Ending::WallTimeLimit | Ending::CpuTimeLimit => Verdict::TimeLimit,
        Ending::MemoryLimit => Verdict::MemoryLimit,
        Ending::OutputLimit => Verdict::OutputLimit,
    }
}

/// Whether its runtime's last words say that it did not get the memory that it asked for.
fn was_refused_memory(run: &Run) -> bool {
    let words = excerpt::last_words(&run.stderr);
    let is_from_java = words.starts_with("Exception");
    let has_died = matches!(run.ending, Ending::Failure { .. });
    if is_from_java {
        // Java ends with exit code 0 if the error was in a thread other than its main one.
        return words.contains(" java.lang.OutOfMemoryError")
            && (has_died || run.output.fault.is_some());
    }
    let is_from_cpp = words.contains("terminat") && words.contains("std::bad_alloc");
    let is_from_rust =
        words.starts_with("memory allocation of ") && words.ends_with(" bytes failed");
    has_died && (is_from_cpp || is_from_rust || words == "MemoryError")
}

fn wrong_answer(fault: &OutputFault, input: &TestInput) -> Diagnostic {
    let maze = input.original_number(fault.maze);
    let mut diagnostic = Diagnostic::in_answer("the output", maze, fault.line, &fault.message);
    if let Some(line) = &fault.excerpt {
        diagnostic.point_at(fault.line, line, fault.caret);
        diagnostic.column = Some(fault.caret + 1);
    }
    match fault.kind {
        OutputFaultKind::Empty => diagnostic.with_hint(NO_OUTPUT),
        OutputFaultKind::EndsTooSoon if fault.maze == 2 => diagnostic
            .with_hint("an input holds many mazes: does it read them until the end of the file?"),
        _ => diagnostic,
    }
}

fn hint_for_crash(run: &Run, has_exit_code: bool, solution: &Solution<'_>) -> Option<String> {
    let words = excerpt::last_words(&run.stderr);
    let has_thrown = words.starts_with("Exception") || run.stderr.contains("Traceback (");
    let is_at_end = END_OF_INPUT_EXCEPTIONS.iter().any(|name| words.contains(name));
    let has_printed_nothing =
        run.output.fault.as_ref().is_some_and(|it| it.kind == OutputFaultKind::Empty);
    let hint = if has_thrown && (is_at_end || run.output.fault.is_none()) {
        "it seems to read past the end of its input: test for the end before each maze, as with \
         `hasNext()`, a `null` line or `except EOFError`"
    } else if run.output.fault.is_none() && has_exit_code {
        "its output was right, and only the exit code was not: end with 0"
    } else if has_printed_nothing && has_exit_code && run.stderr.is_empty() {
        NO_OUTPUT
    } else if let Some(command) = solution.sanitizer_command() {
        return Some(format!("to find the line: {command}"));
    } else if run.output.fault.is_none() {
        "its output was right, and it crashed only after that"
    } else {
        return None;
    };
    Some(hint.to_owned())
}

fn too_slow(run: &Run, solution: &Solution<'_>, input: &TestInput) -> Diagnostic {
    let limits = solution.limits;
    let message = match limits.cpu_time {
        Some(limit) if run.ending == Ending::CpuTimeLimit => {
            format!("used more than {} of CPU time", format_duration(limit))
        }
        _ => format!("still running after {}", format_duration(limits.wall_time)),
    };
    let name = input.name.path.file_name().unwrap_or_default().to_string_lossy();
    let is_hard_on_queues = TESTS_OF_QUEUES.iter().any(|start| name.starts_with(start));
    let is_small = input.largest_maze <= SMALL_MAZE;
    let hint = if run.output.fault.is_none() && run.ending == Ending::WallTimeLimit {
        "its output was right, but it did not end: does it stop at the end of its input?"
    } else if run.ending == Ending::WallTimeLimit && run.usage.cpu_time < run.usage.wall_time / 10 {
        "it was mostly asleep or waiting: is there a `sleep` or a `pause`?"
    } else if is_small && is_hard_on_queues {
        "on a maze this small, the usual cause is a search that tries every route, or a queue that \
         takes a cell again on a tie: go on from a cell only when its time is strictly better"
    } else if is_small {
        "on a maze this small, the usual cause is a search that tries every route: go on from a \
         cell only when its time is strictly better. If it does that, does every loop end?"
    } else if is_hard_on_queues {
        "this test is hard on a queue: queue a cell only when its time is strictly better, or use a heap"
    } else {
        "does every loop end, also at the end of the input?"
    };
    Diagnostic::new(message).with_hint(hint)
}

fn too_much_memory(run: &Run, solution: &Solution<'_>) -> Diagnostic {
    let limit = size_in_words(solution.memory_limit.unwrap_or(0));
    let hint = if run.usage.stack_bytes > run.usage.peak_bytes / 2 {
        "most of it was stack: does a recursion never end?"
    } else {
        "is an array far too large, or does a queue grow without end, as when a tie queues a cell again?"
    };
    Diagnostic::new(format!("needed more than {limit} of memory")).with_hint(hint)
}
