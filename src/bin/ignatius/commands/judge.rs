//! `judge`: a ready command on each input of a corpus. It writes nothing there.

use super::flags::Paths;
use crate::console::{Exit, ReportFlags};
use crate::grading::judge::Settings;
use crate::grading::{GivenLimits, rerun};
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("verbose", |flag| flag.hide(true)))]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Also give it the mazes that the judge never would
    #[arg(long)]
    all: bool,
    /// Judge again whenever an input changes, or a file that COMMAND names
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    limits: GivenLimits,
    #[command(flatten)]
    report: ReportFlags,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Your solution and its arguments; it reads mazes on stdin. No shell is used
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn main(args: Args) -> Result<Exit> {
    let settings = Settings {
        command: args.command,
        scope: args.paths.scope(None)?,
        all_mazes: args.all,
        limits: args.limits,
        junit: args.junit,
        flags: args.report,
    };
    if args.watch { rerun::watch(&settings, args.report) } else { rerun::run_once(&settings) }
}
