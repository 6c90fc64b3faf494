//! The commands with their help. A command's own flags are in its file.

use crate::commands::{accept, check, generate, init, judge, run, show, solve, stress, watch};
use crate::quote::shown;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ColorChoice, Parser, Subcommand};

macro_rules! examples {
    ($($line:literal),+) => { concat!("Examples:" $(, "\n  ", $line)+) };
}

/// Solve, keep and judge mazes of HDU 1026, "Ignatius and the Princess I"
#[derive(Parser)]
#[command(version, after_help = examples!(
    "ignatius solve maze.in       print the fastest routes",
    "ignatius watch               answer each file dropped into ./cases",
    "ignatius judge -- ./a.out    judge your own solution on ./cases"
))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; auto heeds NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 99)]
    pub color: ColorChoice,
}

impl Cli {
    /// Parses the command line, or exits with the help or a usage error.
    pub fn from_arguments() -> Self {
        Self::try_parse_from(crate::sys::shell::arguments()).unwrap_or_else(|error| {
            // clap quotes arguments as they are, so its error is made anew from safe ones.
            let arguments: Vec<_> = std::env::args_os().map(shown).collect();
            let mut error = Self::try_parse_from(&arguments).err().unwrap_or(error);
            if let Some(tip) = tip(error.kind(), &arguments) {
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }
}

/// What to do about the two mistakes that new users make most.
fn tip(kind: ErrorKind, arguments: &[String]) -> Option<String> {
    match (kind, arguments.get(1)?.as_str()) {
        (ErrorKind::InvalidSubcommand, word) if std::path::Path::new(word).exists() => {
            Some("`ignatius solve FILE` prints answers; `ignatius run FOLDER` writes them".into())
        }
        (
            ErrorKind::MissingRequiredArgument | ErrorKind::UnknownArgument,
            name @ ("judge" | "stress"),
        ) if !arguments.iter().any(|argument| argument == "--") => {
            Some(format!("your solution goes after `--`, as in: ignatius {name} -- ./a.out"))
        }
        _ => None,
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a corpus: write example cases and their snapshots
    #[command(after_help = examples!("ignatius init", "ignatius init homework"))]
    Init(init::Args),
    /// Print the answer to each maze of a file or of standard input
    #[command(after_help = examples!(
        "ignatius solve maze.in",
        "ignatius solve < maze.in > maze.out"
    ))]
    Solve(solve::Args),
    /// Solve each input into its .out and compare it with its snapshot, once
    #[command(after_help = examples!("ignatius run", "ignatius run homework --format json"))]
    Run(run::Args),
    /// Run, then do the same for every change, until stopped
    #[command(after_help = examples!(
        "ignatius watch",
        "ignatius watch /mnt/share/cases --poll=2s"
    ))]
    Watch(watch::Args),
    /// Solve and compare with the snapshots, writing nothing; for CI
    #[command(after_help = examples!("ignatius verify --quiet --junit report.xml"))]
    Verify(run::Args),
    /// Store each new or changed answer as its snapshot
    #[command(after_help = examples!("ignatius accept cases/sample.in", "ignatius accept --prune"))]
    Accept(accept::Args),
    /// Say whether an output is a fastest legal route for every maze
    #[command(after_help = examples!(
        "ignatius check maze.in mine.out",
        "./a.out < maze.in | ignatius check maze.in -",
        "ignatius check --protocol icpc maze.in maze.ans feedback/ < mine.out"
    ))]
    Check(check::Args),
    /// Run your own solution on each input and check its answers
    #[command(after_help = examples!(
        "ignatius judge -- ./a.out",
        "ignatius judge cases --watch --time-limit 3s -- python3 sol.py"
    ))]
    Judge(judge::Args),
    /// Find a small maze that your solution fails on, and save it in cases/found
    #[command(after_help = examples!(
        "ignatius stress -- ./a.out",
        "ignatius stress --seed 7 --rounds 2000 -- python3 sol.py"
    ))]
    Stress(stress::Args),
    /// Draw mazes with their routes
    #[command(after_help = examples!(
        "ignatius show maze.in",
        "ignatius show maze.in --maze 2 --svg maze.svg"
    ))]
    Show(show::Args),
    /// Print seeded random mazes
    #[command(after_help = examples!(
        "ignatius gen --kind labyrinth --size 15x21 --count 3 --seed 7"
    ))]
    Gen(generate::Args),
    /// Print completions for a shell
    #[command(after_help = examples!("source <(ignatius completions bash)"))]
    Completions {
        /// The shell that will read them
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = examples!("ignatius man > ignatius.1 && man ./ignatius.1"))]
    Man,
}
