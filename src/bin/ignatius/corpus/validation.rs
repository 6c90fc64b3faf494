//! Holding files, and the inputs in folders, to what HDU promises.

use super::find::content::is_note;
use super::find::{Entry, Survey};
use super::layout::Root;
use crate::answers::{Departure, count_mazes, name_of, open};
use crate::console::{self, Exit, shown, unreadable};
use anyhow::{Context, Result, anyhow};
use ignatius::counted;
use std::path::{Path, PathBuf};

/// Prints a line for each file, and gives the worst result.
pub fn validate_all(paths: &[PathBuf]) -> Exit {
    let is_alone = paths.len() == 1 && !paths[0].is_dir();
    let mut worst = Exit::Success;
    for file in paths.iter().flat_map(|path| files_in(path)) {
        let exit = file.and_then(|file| validate(&file, is_alone)).unwrap_or_else(|error| {
            console::error(&error.into());
            Exit::Trouble
        });
        worst = worst.max(exit);
    }
    worst
}

/// The inputs in a folder, or else the file itself.
fn files_in(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let survey = Survey::of_inputs(&[Root::new(path, None)]);
    survey.warn_of_strays(console::warning_about);
    let mut files = Vec::new();
    for entry in survey.entries {
        match entry {
            Entry::Case(case) if !is_note(&case) => files.push(Ok(case.input)),
            Entry::Error(error) => files.push(Err(error.diagnostic.into())),
            _ => {}
        }
    }
    if files.is_empty() {
        files.push(Err(anyhow!("there are no inputs in {}", shown(path))));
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
        Err(error) if error.is::<Departure>() => {
            console::print(&format!("invalid: {}:{error}\n", shown(name)))?;
            Ok(Exit::Failure)
        }
        Err(error) => Err(error).context(unreadable(name)),
    }
}
