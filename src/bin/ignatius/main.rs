//! The `ignatius` program. Data flows one way: find, read, solve, compare, write, report.

#[cfg(not(unix))]
compile_error!("ignatius needs a Unix system; on Windows, use WSL");

mod cli;
mod commands;
mod contestant;
mod corpus;
mod finding;
mod flags;
mod outcome;
mod report;
mod signals;
mod watch;
mod wording;

use cli::{Cli, Command};
use commands::{accept, check, generate, judge, manual, run, show, solve, stress};
use outcome::{Exit, Task};
use report::console;
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = Cli::from_arguments();
    console::set_color(cli.color);
    let result = match cli.command {
        Command::Solve(args) => solve::main(&args),
        Command::Run(args) => run::main(&args, Task::Run),
        Command::Watch(args) => commands::watch::main(&args),
        Command::Verify(args) => run::main(&args, Task::Verify),
        Command::Accept(args) => accept::main(&args),
        Command::Check(args) => return check::main(&args).into(),
        Command::Judge(args) => judge::main(&args),
        Command::Stress(args) => stress::main(&args),
        Command::Show(args) => show::main(&args),
        Command::Gen(args) => generate::main(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::page(),
    };
    let exit = result.unwrap_or_else(|error| {
        // Only commands without a verdict pass this error up: a report outlives its reader.
        if console::is_closed_pipe(&error) {
            return Exit::Success;
        }
        console::error(&error.into());
        Exit::Trouble
    });
    ExitCode::from(exit as u8)
}
