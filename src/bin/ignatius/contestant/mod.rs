//! Somebody's own solution: giving it mazes, and a verdict on what it does with them.

mod outputs;
mod process;

use crate::diagnostic::Diagnostic;
use crate::flags::positive_duration;
use crate::outcome::Status;
use crate::quote::clipped;
use anyhow::{Context, Result};
use ignatius::{Checker, Maze};
pub use process::stop_on_signals;
use process::{Ending, Limits, Run};
use std::ffi::OsString;
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Contestant {
    /// Wall time for one input, such as 500ms or 2s
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = positive_duration)]
    time_limit: Duration,
    /// Your solution and its arguments; it reads mazes on stdin. No shell is used
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

pub struct Verdict {
    pub status: Status,
    pub diagnostic: Option<Diagnostic>,
    pub time: Duration,
}

impl Contestant {
    /// Runs it once on `mazes`, which messages call by `number(index)`.
    pub fn judge(&self, mazes: &[Maze], number: impl Fn(usize) -> usize) -> Result<Verdict> {
        let (program, arguments) = self.command.split_first().context("no command is given")?;
        let stdin = clean_input(mazes).context("cannot write a temporary file")?;
        let limits = Limits { time: self.time_limit, output: output_limit(mazes) };
        let run = process::run(program, arguments, stdin, limits)?;
        let (status, diagnostic) = match run.ending {
            Ending::TimeLimit => {
                let message =
                    format!("still running after {}", humantime::format_duration(limits.time));
                let hint = "does it stop at the end of its input? --time-limit gives it longer";
                (Status::TimeLimit, Some(Diagnostic::new(message).with_hint(hint)))
            }
            Ending::OutputLimit => {
                let message =
                    format!("printed over {} bytes, more than any right answer", limits.output);
                let hint = "does it stop at the end of its input?";
                (Status::OutputLimit, Some(Diagnostic::new(message).with_hint(hint)))
            }
            Ending::Exited(status) if !status.success() => {
                (Status::Crash, Some(crash(status, &run)))
            }
            Ending::Exited(_) => {
                let mut checker = Checker::new(run.stdout.as_slice());
                mazes.iter().for_each(|maze| checker.check(maze));
                match checker.finish()? {
                    None => (Status::Accepted, None),
                    Some(mut fault) => {
                        fault.maze = number(fault.maze - 1);
                        (Status::WrongAnswer, Some(Diagnostic::of_fault(&fault, "the output")))
                    }
                }
            }
        };
        Ok(Verdict { status, diagnostic, time: run.time })
    }
}

fn clean_input(mazes: &[Maze]) -> io::Result<std::fs::File> {
    let mut file = BufWriter::new(tempfile::tempfile()?);
    mazes.iter().try_for_each(|maze| write!(file, "{maze}"))?;
    file.rewind()?;
    Ok(file.into_inner()?)
}

/// Room for lines twice their length, as UTF-16 is, and for a good deal of what is wrong, which is
/// better told as a wrong answer.
fn output_limit(mazes: &[Maze]) -> usize {
    let mut solver = ignatius::Solver::new();
    let lines = mazes.iter().map(|maze| 4 + solver.best_time(maze).unwrap_or(0) as usize);
    (4 << 20) + 80 * lines.sum::<usize>()
}

fn crash(status: ExitStatus, run: &Run) -> Diagnostic {
    let message = match (status.signal(), status.code()) {
        (Some(signal), _) => {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
            format!("killed by signal {signal} ({name})")
        }
        (None, code) => format!("exited with code {}", code.unwrap_or_default()),
    };
    let stderr = String::from_utf8_lossy(&run.stderr);
    let mut detail: Vec<_> =
        stderr.lines().rev().take(8).map(|it| format!("| {}", clipped(it))).collect();
    detail.reverse();
    Diagnostic { detail, ..Diagnostic::new(message) }
}
