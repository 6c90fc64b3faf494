//! The flags that say how to report.

use clap::{Args, ValueEnum};

#[derive(Args, Clone, Copy, Default)]
pub struct ReportFlags {
    /// How to report; json is one object a line
    #[arg(long, default_value = "human")]
    pub format: Format,
    /// Report only failures and the summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Also list the files that are ok, and repeat the warnings about their form
    #[arg(short, long, conflicts_with = "quiet")]
    pub verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}
