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
}

pub fn main(args: &Args) -> Result<Exit> {
    let dir = args.dir.as_deref().unwrap_or(Path::new(""));
    let written = add_cases(dir, args.small)?;
    let lines = add_git_settings(dir)?;
    let mut text = if written + lines == 0 {
        "Everything is already there; nothing was changed.\n".to_owned()
    } else {
        let files = counted(written, "file");
        let lines = counted(lines, "line");
        format!(
            "Wrote {files} in cases and snapshots, and {lines} in .gitignore and .gitattributes.\n"
        )
    };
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
