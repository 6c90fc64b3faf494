//! The standard streams, on which no failure to print panics.

use super::diagnostic::Diagnostic;
use super::quote::shown;
use crate::sys;
use ::console::Term;
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use clap::ColorChoice;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

pub const WRITE_FAILED: &str = "cannot write to standard output";

pub fn set_color(choice: ColorChoice) {
    let choice = match choice {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    choice.write_global();
}

/// Sends the debug log to standard error, if `IGNATIUS_LOG` asks for it.
pub fn start_log() {
    let Ok(Ok(level)) = std::env::var("IGNATIUS_LOG").map(|word| word.parse()) else { return };
    let began = Instant::now();
    env_logger::Builder::new()
        .filter_module(env!("CARGO_CRATE_NAME"), level)
        .format(move |out, record| {
            writeln!(out, "debug {:.3}: {}", began.elapsed().as_secs_f64(), record.args())
        })
        .init();
}

/// Standard output for bulk data, which has no colours to strip.
pub fn data() -> impl Write + Send {
    io::stdout()
}

/// Prints a result, and fails if its reader has left. Unwanted colours are dropped.
pub fn print_or_stop(text: &str) -> Result<()> {
    sys::wait_if_ending();
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).context(WRITE_FAILED)?;
    stdout.flush().context(WRITE_FAILED)
}

/// Prints a result for a command whose exit code must not change if its reader leaves.
pub fn print(text: &str) -> Result<()> {
    match print_or_stop(text) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        printed => printed,
    }
}

/// Whether the reader of standard output has left. Any other broken pipe is an error.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    kind == Some(io::ErrorKind::BrokenPipe) && error.downcast_ref() == Some(&WRITE_FAILED)
}

pub fn error(diagnostic: &Diagnostic) {
    to_stderr(&diagnostic.coloured());
}

pub fn warning_about(path: &Path, message: &str) {
    warning(format!("{}: {message}", shown(path)));
}

pub fn warning(text: impl Display) {
    to_stderr(&warning_line(text));
}

pub(super) fn warning_line(text: impl Display) -> String {
    let yellow = AnsiColor::Yellow.on_default().bold();
    format!("{yellow}warning{yellow:#}: {text}\n")
}

pub fn note(text: impl Display) {
    to_stderr(&format!("{text}\n"));
}

pub(super) fn to_stderr(text: &str) {
    sys::wait_if_ending();
    // There is nowhere left to say that this failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Prints `question`, and gives the line that is typed. Gives `None` at the end of the input.
pub fn ask(question: &str) -> Result<Option<String>> {
    print_or_stop(question)?;
    let mut line = Vec::new();
    // Reading fails only when the terminal is gone, and that ends the input too.
    let _ = io::stdin().lock().read_until(b'\n', &mut line);
    if !line.ends_with(b"\n") {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&line).trim().to_owned()))
}

pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

#[derive(Clone, Copy)]
pub struct ScreenSize {
    pub width: usize,
    pub height: usize,
}

impl ScreenSize {
    /// The size of text that goes to a file or a pipe.
    pub const PAGE: Self = Self { width: 120, height: 60 };

    /// The lines that `text` takes on the screen.
    pub fn height_of(self, text: &str) -> usize {
        let width = self.width.max(1);
        text.lines().map(|line| ::console::measure_text_width(line).div_ceil(width).max(1)).sum()
    }
}

/// The size of the terminal on standard output, or else that of a page.
pub fn size() -> ScreenSize {
    match Term::stdout().size_checked() {
        Some((height, width)) => ScreenSize { width: width.into(), height: height.into() },
        None => ScreenSize::PAGE,
    }
}
