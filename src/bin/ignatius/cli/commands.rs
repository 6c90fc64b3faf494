//! The commands with their help. A command's own flags are in its file.

use crate::commands::{
    accept, check, coverage, generate, grade, init, prune, review, run, show, solve, stress,
    validate, watch,
};
use clap::{ColorChoice, Parser, Subcommand};

macro_rules! examples {
    ($($line:literal),+) => { concat!("Examples:" $(, "\n  ", $line)+) };
}

/// Solve, keep and judge mazes of HDU 1026, "Ignatius and the Princess I"
#[derive(Parser)]
#[command(version, after_help = examples!(
    "ignatius watch               answer each file that is dropped into ./cases",
    "ignatius solve maze.in       print the fastest routes",
    "ignatius grade sol.cpp       would this pass on HDU?"
))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; auto heeds NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 99)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer each file that is dropped into a folder; start here
    #[command(after_help = examples!("ignatius watch", "ignatius watch /mnt/share/cases --poll=2s"))]
    Watch(watch::Args),
    /// Answer each input of a folder once, in a .out beside it
    #[command(after_help = examples!("ignatius run", "ignatius run homework --format json"))]
    Run(run::Args),
    /// Check that every answer equals its stored snapshot; for CI
    #[command(after_help = examples!("ignatius verify --quiet --junit report.xml"))]
    Verify(run::Args),
    /// Look at each new or changed answer, and decide whether to store it
    #[command(after_help = examples!("ignatius review", "ignatius review cases/mine.in"))]
    Review(review::Args),
    /// Store each new or changed answer as its snapshot
    #[command(after_help = examples!("ignatius accept cases/sample.in", "ignatius accept"))]
    Accept(accept::Args),
    /// Delete the snapshots and error files whose input is gone
    #[command(after_help = examples!("ignatius prune"))]
    Prune(prune::Args),
    /// Start a folder of cases, with examples and their snapshots
    #[command(after_help = examples!("ignatius init", "ignatius init --small homework"))]
    Init(init::Args),
    /// Build a source, test it, and give HDU's verdict
    #[command(after_help = examples!(
        "ignatius grade sol.cpp",
        "ignatius grade Main.java --watch",
        "ignatius grade --cases cases --save --junit report.xml --exec python3 sol.py",
        "ignatius grade submissions --private exam --csv grades.csv --feedback returned"
    ))]
    Grade(grade::Args),
    /// Search random mazes for a small one that a solution fails on
    #[command(after_help = examples!(
        "ignatius stress sol.cpp",
        "ignatius stress --seed 7 --rounds 2000 --exec python3 sol.py"
    ))]
    Stress(stress::Args),
    /// Say whether an output that you already have is right
    #[command(after_help = examples!(
        "ignatius check maze.in mine.out",
        "./a.out < maze.in | ignatius check maze.in -",
        "ignatius check --protocol icpc maze.in maze.ans feedback/ < mine.out"
    ))]
    Check(check::Args),
    /// Print the answer to each maze of a file or of standard input
    #[command(after_help = examples!("ignatius solve maze.in", "ignatius solve < maze.in > maze.out"))]
    Solve(solve::Args),
    /// Draw mazes with their routes
    #[command(after_help = examples!("ignatius show maze.in", "ignatius show maze.in --maze 2 --svg maze.svg"))]
    Show(show::Args),
    /// Print seeded random mazes
    #[command(after_help = examples!("ignatius gen --kind labyrinth --size 15x21 --count 3 --seed 7"))]
    Gen(generate::Args),
    /// Say whether inputs are exactly what HDU promises
    #[command(after_help = examples!("ignatius validate maze.in", "ignatius validate data/", "ignatius validate --protocol icpc < maze.in"))]
    Validate(validate::Args),
    /// Say which edge cases the inputs cover, and which mistakes would slip through
    #[command(after_help = examples!("ignatius coverage", "ignatius coverage data/secret --fill"))]
    Coverage(coverage::Args),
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
