//! `validate`: whether an input is exactly what HDU promises.

use super::check::{ICPC_ACCEPTED, ICPC_REJECTED};
use crate::answers::source::{name_of, open};
use crate::answers::strict::{Stop, count_mazes};
use crate::console::diagnostic::Diagnostic;
use crate::console::quote::{shown, unreadable};
use crate::console::{self, Exit};
use crate::corpus::content::read_case;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Role, Root};
use anyhow::{Context, Result};
use ignatius::counted;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Files of mazes, or folders of them; - is standard input. For icpc, other words are flags,
    /// which are ignored
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Serve as the input validator of another judge
    #[arg(long)]
    protocol: Option<Protocol>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Protocol {
    /// Exit 42 valid, 43 not
    Icpc,
}

/// Returns the exit code, which is the protocol's.
pub fn main(args: &Args) -> Result<u8> {
    let is_icpc = args.protocol == Some(Protocol::Icpc);
    let paths = if is_icpc { without_flags(&args.paths) } else { args.paths.clone() };
    let is_alone = paths.len() == 1 && !paths[0].is_dir();
    let mut worst = Exit::Success;
    for file in paths.iter().flat_map(|path| files_in(path)) {
        let exit = match file.and_then(|file| validate(&file, is_alone)) {
            Ok(exit) => exit,
            Err(error) => {
                console::error(&error.into());
                Exit::Trouble
            }
        };
        worst = worst.max(exit);
    }
    Ok(match worst {
        Exit::Success if is_icpc => ICPC_ACCEPTED,
        Exit::Failure if is_icpc => ICPC_REJECTED,
        _ => worst as u8,
    })
}

/// An ICPC judge gives the input on stdin, and only flags as arguments. A person gives files.
fn without_flags(words: &[PathBuf]) -> Vec<PathBuf> {
    let begins_with_a_path = words[0].exists();
    let is_path = |word: &&PathBuf| {
        let is_flag = word.as_os_str().as_encoded_bytes().starts_with(b"-");
        (Role::of(word) == Role::Input && !is_flag) || (begins_with_a_path && word.exists())
    };
    let paths: Vec<_> = words.iter().filter(is_path).cloned().collect();
    if paths.is_empty() { vec!["-".into()] } else { paths }
}

/// The inputs in a folder, or else the file itself.
fn files_in(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let survey = Survey::of_inputs(&[Root::new(path, None)]);
    survey
        .warn_of_strays(|stray, message| console::warning(format!("{}: {message}", shown(stray))));
    let mut files = Vec::new();
    for entry in survey.entries {
        match entry {
            Entry::Case(case) if read_case(&case, |_, _| Ok(())).is_ok_and(|it| it.is_none()) => {}
            Entry::Case(case) => files.push(Ok(case.input)),
            Entry::Error(error) => files.push(Err(error.diagnostic.into())),
            Entry::Orphan(_) => {}
        }
    }
    if files.is_empty() {
        files.push(Err(Diagnostic::new(format!("there are no inputs in {}", shown(path))).into()));
    }
    files
}

fn validate(file: &Path, is_alone: bool) -> Result<Exit> {
    let name = name_of(file);
    match count_mazes(open(file)?) {
        Ok(mazes) => {
            let place = if is_alone { String::new() } else { format!("{}: ", shown(name)) };
            console::print(&format!("valid: {place}{}\n", counted(mazes, "maze")))?;
            Ok(Exit::Success)
        }
        Err(Stop::Departure(departure)) => {
            console::print(&format!("invalid: {}:{departure}\n", shown(name)))?;
            Ok(Exit::Failure)
        }
        Err(Stop::Io(error)) => Err(error).with_context(|| unreadable(name)),
    }
}
