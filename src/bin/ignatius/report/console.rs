//! The standard streams. Nothing else in the program touches them, and no failure to print panics.

use crate::finding::Finding;
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use clap::ColorChoice;
use std::fmt::Display;
use std::io::{self, Write};

pub const WRITE_FAILED: &str = "cannot write to standard output";

pub fn set_color(choice: ColorChoice) {
    match choice {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Standard output for bulk data, which has no colours to strip.
pub fn data() -> impl Write {
    io::stdout().lock()
}

/// Prints a result, whose colours are dropped where they are not wanted.
pub fn result(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context(WRITE_FAILED)
}

/// Prints a result for a command whose exit code must not depend on its reader staying.
pub fn verdict(text: &str) -> Result<()> {
    result(text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Whether the reader of standard output has left. Any other broken pipe is an error.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    kind == Some(io::ErrorKind::BrokenPipe) && error.downcast_ref() == Some(&WRITE_FAILED)
}

pub fn error(finding: &Finding) {
    aside(&finding.diagnostic().to_string());
}

pub fn warning(text: impl Display) {
    let yellow = AnsiColor::Yellow.on_default().bold();
    aside(&format!("{yellow}warning{yellow:#}: {text}\n"));
}

pub fn note(text: impl Display) {
    aside(&format!("{text}\n"));
}

fn aside(text: &str) {
    // There is nowhere left to say that this failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// The columns of the terminal on standard output; elsewhere, enough for the judge's largest maze.
pub fn width() -> usize {
    let columns = rustix::termios::tcgetwinsize(io::stdout()).map_or(0, |size| size.ws_col);
    if columns == 0 { 120 } else { columns.into() }
}
