//! The file arguments of the commands that stream, where `-` is standard input.

use crate::answers::Reading;
use crate::console;
use crate::console::{Diagnostic, pasteable, shown, unreadable};
use crate::sys::shell::END_OF_INPUT_KEYS;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

/// What a file argument is called in messages.
pub fn name_of(path: &Path) -> &Path {
    if path == "-" { Path::new("<stdin>") } else { path }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        if io::stdin().is_terminal() {
            console::note(format!("Reading from the terminal; {END_OF_INPUT_KEYS} ends."));
        }
        return Ok(Box::new(io::stdin()));
    }
    ensure!(
        !path.is_dir(),
        Diagnostic::new(format!("{} is a folder, not a file", shown(path)))
            .with_hint(format!("to solve all that is in it: ignatius run {}", pasteable(path)))
    );
    Ok(Box::new(File::open(path).with_context(|| unreadable(path))?))
}

/// Prints the reader's warnings about the file argument `path`.
pub fn print_warnings(reading: &Reading, path: &Path) {
    for warning in &reading.warnings {
        console::warning(format!("{}: {warning}", shown(name_of(path))));
    }
}
