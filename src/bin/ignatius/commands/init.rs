//! `init`: a corpus to start from. It adds files and lines, and never replaces any.

use crate::console;
use crate::console::quote::{pasteable, shown, unreadable, unwritable};
use crate::corpus::builtin::{self, BuiltinFile};
use crate::corpus::layout::{CASES, Case, Listings, Role, Root};
use crate::corpus::pipeline::create_snapshot;
use crate::disk::{self, Staged};
use crate::outcome::Exit;
use anyhow::{Context, Result, ensure};
use ignatius::counted;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// What we generate is kept out of git.
const IGNORED: &[&str] = &[
    "/cases/**/*.out",
    "/cases/**/*.out.bak*",
    "/cases/**/*.error",
    "*.snap.new",
    ".ignatius-*.tmp",
];

/// Git must not change line ends in these, whatever `core.autocrlf` is.
const ATTRIBUTES: &[&str] = &["/cases/** -text", "/snapshots/** -text"];

/// No `.gitignore` is this large, and we do not read a huge file whole.
const LARGEST_GIT_FILE: usize = 1 << 20;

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
    let cases = dir.join(CASES);
    fs::create_dir_all(&cases).with_context(|| format!("cannot create {}", shown(&cases)))?;
    let root = Root::new(&cases, None);
    let mut written = 0;
    for input in builtin::FILES.iter().filter(|file| Role::of(file.path().as_ref()) == Role::Input)
    {
        if args.small && input.path().starts_with("judge") {
            continue;
        }
        written += add_case(input, &root)?;
    }
    let lines = add_lines(&dir.join(".gitignore"), IGNORED)?
        + add_lines(&dir.join(".gitattributes"), ATTRIBUTES)?;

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

/// Writes an input with its expected answer and its snapshot, and returns how many were missing.
fn add_case(input: &BuiltinFile, root: &Root) -> Result<usize> {
    let path = root.path().join(input.path());
    let case = Case::locate(&path, root, &mut Listings::default());
    // Our files must not join a case of the user's, or they could make it fail.
    let has_other_owner = !case.shares_out.is_empty() || !case.shares_snapshot.is_empty();
    let is_free = disk::is_absent(&path) && !has_other_owner;
    let is_ours = disk::holds_exactly(&path, input.bytes)?;
    if !is_free && !is_ours {
        console::warning(format!(
            "{}: a case of yours has this name, so ours is left out",
            shown(&path)
        ));
        return Ok(0);
    }
    let mut written = 0;
    for file in builtin::FILES {
        let path = root.path().join(file.path());
        if path.with_extension("") == case.input.with_extension("") && disk::is_absent(&path) {
            written += usize::from(Staged::through_links(&path, &[file.bytes])?.commit_new()?);
        }
    }
    if disk::is_absent(&case.snapshot) {
        written += usize::from(create_snapshot(&case)?);
    }
    Ok(written)
}

/// Appends those of `lines` that the file lacks, and returns how many.
fn add_lines(path: &Path, lines: &[&str]) -> Result<usize> {
    let old = disk::read_start(path, LARGEST_GIT_FILE)?.unwrap_or_default();
    ensure!(old.len() < LARGEST_GIT_FILE, "{}: it is too large", unreadable(path));
    let old = String::from_utf8_lossy(&old);
    let missing: Vec<_> =
        lines.iter().filter(|line| !old.lines().any(|it| it.trim() == **line)).collect();
    if missing.is_empty() {
        return Ok(0);
    }
    let mut text = String::new();
    if !old.is_empty() && !old.ends_with('\n') {
        text.push('\n');
    }
    for line in &missing {
        text += &format!("{line}\n");
    }
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).with_context(|| unwritable(path))?;
    Ok(missing.len())
}
