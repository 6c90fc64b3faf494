//! The `ignatius` program. It parses its arguments, and gives them to a file of `commands`.

mod answers;
mod cli;
mod commands;
mod console;
mod corpus;
mod coverage;
mod disk;
mod grading;
mod review;
mod sandbox;
mod sys;
mod watch;

use anyhow::Result;
use cli::Command;
use commands::{
    accept, check, generate, grade, init, manual, prune, run, show, solve, stress, validate,
};
use console::Exit;
use corpus::Task;
use sandbox::launcher::{self, LAUNCHER_COMMAND};
use sandbox::workspace::{CLEANER_COMMAND, clean_up_after_parent};
use std::process::ExitCode;

fn main() -> ExitCode {
    sys::signals::survive_file_size_limit();
    let arguments = sys::shell::arguments();
    let result = match &arguments[..] {
        [_, first, ..] if first == LAUNCHER_COMMAND => launcher::main().map(|()| 0),
        [_, first, folder] if first == CLEANER_COMMAND => {
            clean_up_after_parent(folder.as_ref()).map(|()| 0)
        }
        _ => {
            let cli = cli::parse(arguments);
            console::set_color(cli.color);
            console::start_log();
            dispatch(cli.command)
        }
    };
    match result {
        Ok(code) => code.into(),
        // Only commands without a verdict pass this error up. A report goes on without its reader.
        Err(error) if console::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(&error.into());
            (Exit::Trouble as u8).into()
        }
    }
}

/// Runs a command, and gives its exit code.
fn dispatch(command: Command) -> Result<u8> {
    let exit = match command {
        Command::Check(args) => return check::main(&args),
        Command::Validate(args) => return Ok(validate::main(&args)),
        Command::Grade(args) => grade::main(args),
        Command::Stress(args) => stress::main(args),
        Command::Init(args) => init::main(&args),
        Command::Run(args) => run::main(&args, Task::Run),
        Command::Watch(args) => commands::watch::main(&args),
        Command::Verify(args) => run::main(&args, Task::Verify),
        Command::Coverage(args) => commands::coverage::main(&args),
        Command::Accept(args) => accept::main(&args),
        Command::Review(args) => commands::review::main(&args),
        Command::Prune(args) => prune::main(&args),
        Command::Solve(args) => solve::main(&args),
        Command::Show(args) => show::main(&args),
        Command::Gen(args) => generate::main(&args),
        Command::Completions { shell } => manual::completions(cli::definition(), shell),
        Command::Man => manual::page(cli::definition()),
    };
    Ok(exit? as u8)
}
