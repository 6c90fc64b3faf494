//! What a run means: its status, and what a coach would say about it.

use super::excerpt;
use super::input::Input;
use super::launcher::{Ending, OutputFault, Run};
use super::limits::{Limits, size_in_words};
use crate::diagnostic::Diagnostic;
use crate::outcome::{Status, Usage};
use humantime::format_duration;

/// A program prints one of these when it is refused the memory that it asks for.
const OUT_OF_MEMORY: [&str; 4] =
    ["java.lang.OutOfMemoryError", "std::bad_alloc", "MemoryError", "memory allocation of"];

pub struct Verdict {
    pub status: Status,
    pub diagnostic: Option<Diagnostic>,
    pub usage: Usage,
    /// For a wrong answer: its first fault, with the maze counted among those that it was given.
    pub fault: Option<OutputFault>,
    /// For a wrong answer: the start of the output.
    pub output: String,
}

impl Verdict {
    /// `memory_limit` is the limit to name in messages. For Java, that is the limit on its heap.
    pub(super) fn of(run: Run, input: &Input, limits: Limits, memory_limit: Option<u64>) -> Self {
        let status = status_of(&run, memory_limit);
        let mut diagnostic = match &run.ending {
            _ if status == Status::MemoryLimit => {
                Some(too_much_memory(&run, memory_limit.unwrap_or(0)))
            }
            Ending::Success => run.fault.as_ref().map(|fault| wrong_answer(fault, input)),
            Ending::Failure { description, has_exit_code } => {
                Some(crash(&run, description, *has_exit_code))
            }
            Ending::OutputLimit => Some(
                Diagnostic::new("printed far more than any right answer")
                    .with_hint("does it stop at the end of its input?"),
            ),
            _ => Some(too_slow(&run, limits)),
        };
        if let Some(diagnostic) = &mut diagnostic {
            diagnostic.detail = excerpt::of_stderr(&run.stderr);
        }
        let fault = run.fault.filter(|_| status == Status::WrongAnswer);
        Self { status, diagnostic, usage: run.usage, fault, output: run.stdout }
    }
}

fn status_of(run: &Run, memory_limit: Option<u64>) -> Status {
    let was_refused_memory = OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words));
    // Java ends with exit code 0 if the error was in a thread other than its main one.
    let has_failed = run.fault.is_some() || run.ending != Ending::Success;
    if memory_limit.is_some() && was_refused_memory && has_failed {
        return Status::MemoryLimit;
    }
    match run.ending {
        Ending::Success if run.fault.is_none() => Status::Accepted,
        Ending::Success => Status::WrongAnswer,
        Ending::Failure { .. } => Status::Crash,
        Ending::WallTimeLimit | Ending::CpuTimeLimit => Status::TimeLimit,
        Ending::MemoryLimit => Status::MemoryLimit,
        Ending::OutputLimit => Status::OutputLimit,
    }
}

const NO_OUTPUT: &str =
    "does it read standard input and print to standard output? A `freopen` sends them elsewhere";

fn wrong_answer(fault: &OutputFault, input: &Input) -> Diagnostic {
    let maze = input.original_number(fault.maze);
    let diagnostic = Diagnostic::in_answer("the output", maze, fault.line, &fault.message);
    if fault.is_empty {
        diagnostic.with_hint(NO_OUTPUT)
    } else if fault.maze == 2 && fault.message.starts_with("missing output") {
        diagnostic
            .with_hint("an input holds many mazes: does it read them until the end of the file?")
    } else {
        diagnostic
    }
}

fn crash(run: &Run, description: &str, has_exit_code: bool) -> Diagnostic {
    let diagnostic = Diagnostic::new(description);
    match &run.fault {
        None if has_exit_code => {
            diagnostic.with_hint("its output was right, and only the exit code was not: end with 0")
        }
        None => diagnostic.with_hint("its output was right, and it crashed only after that"),
        Some(fault) if fault.is_empty && has_exit_code && run.stderr.is_empty() => {
            diagnostic.with_hint(NO_OUTPUT)
        }
        Some(_) => diagnostic,
    }
}

fn too_slow(run: &Run, limits: Limits) -> Diagnostic {
    let message = match limits.cpu_time {
        Some(limit) if run.ending == Ending::CpuTimeLimit => {
            format!("used more than {} of CPU time", format_duration(limit))
        }
        _ => format!("still running after {}", format_duration(limits.wall_time)),
    };
    let hint = if run.fault.is_none() && run.ending == Ending::WallTimeLimit {
        "its output was right, but it did not end: does it stop at the end of its input?"
    } else if run.usage.cpu_time < run.usage.wall_time / 10 {
        "it was mostly asleep or waiting: is there a `sleep` or a `pause`?"
    } else {
        "does it stop at the end of its input, and queue a cell only when its time is strictly better?"
    };
    Diagnostic::new(message).with_hint(hint)
}

fn too_much_memory(run: &Run, limit: u64) -> Diagnostic {
    let hint = if run.stack_bytes > run.usage.peak_bytes / 2 {
        "most of it was stack: does a recursion never end?"
    } else {
        "is an array far too large, or does a queue grow without end, as when a tie queues a cell again?"
    };
    Diagnostic::new(format!("needed more than {} of memory", size_in_words(limit))).with_hint(hint)
}
