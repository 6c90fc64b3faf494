//! The `ignatius` program. Data flows one way: find, read, solve, compare, write, report.

mod answering;
mod cli;
mod commands;
mod contestant;
mod corpus;
mod diagnostic;
mod disk;
mod flags;
mod isolate;
mod outcome;
mod parallel;
mod quote;
mod reading;
mod report;
mod sys;
mod watch;

use cli::{Cli, Command};
use commands::{accept, check, generate, init, judge, manual, run, show, solve, stress};
use outcome::{Exit, Task};
use report::console;
use std::process::ExitCode;

fn main() -> ExitCode {
    sys::signals::survive_file_size_limit();
    let cli = Cli::from_arguments();
    console::set_color(cli.color);
    let result = match cli.command {
        Command::Init(args) => init::main(&args),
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
