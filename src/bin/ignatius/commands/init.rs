//! `init`: a corpus to start from. It adds files and lines, and never replaces any.

use crate::console::{self, Exit, pasteable};
use crate::corpus::start::{add_cases, add_git_settings};
use anyhow::Result;
use ignatius::counted;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that gets `cases` and `snapshots` [default: the current folder]
    dir: Option<PathBuf>,
    /// Leave out cases/judge, whose snapshots are long; `grade` uses those tests all the same
    #[arg(long)]
    small: bool,
    /// Write no examples, and only add the lines for git
    #[arg(long, conflicts_with = "small")]
    git_only: bool,
}

pub fn main(args: &Args) -> Result<Exit> {
    let dir = args.dir.as_deref().unwrap_or(Path::new(""));
    let written = if args.git_only { 0 } else { add_cases(dir, args.small)? };
    let mut text = String::new();
    if written > 0 {
        text += &format!("Wrote {} in cases and snapshots.\n", counted(written, "file"));
    }
    if let Some(added) = add_git_settings(dir)? {
        text += &format!("{added}\n");
    }
    if text.is_empty() {
        text += "Everything is already there; nothing was changed.\n";
    }
    text += "\nNext:\n";
    if let Some(dir) = &args.dir {
        text += &format!("  cd {}\n", pasteable(dir));
    }
    text += "  ignatius verify           compare every input with its snapshot\n";
    text += "  ignatius watch            answer each file that you drop into cases\n";
    text += "  ignatius review           look at what is new or changed, and decide on it\n";
    text += "  ignatius grade sol.cpp    see whether your solution would pass on HDU\n";
    console::print(&text)?;
    Ok(Exit::Success)
}
