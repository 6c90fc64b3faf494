//! Printing a report's text around its progress bar.

use super::streams;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(300);

/// Something to print, as the text for each stream, with ANSI colours.
#[derive(Default)]
pub struct Text {
    pub stdout: String,
    pub stderr: String,
}

impl Text {
    pub fn on_stdout(text: String) -> Self {
        Self { stdout: text, stderr: String::new() }
    }

    pub fn on_stderr(text: String) -> Self {
        Self { stdout: String::new(), stderr: text }
    }
}

#[derive(Clone, Copy)]
pub struct Count {
    pub done: usize,
    pub total: usize,
}

/// A bar that appears only on a terminal, and only once the work has proved long.
pub struct Progress {
    unit: &'static str,
    began: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(unit: &'static str) -> Self {
        Self { unit, began: Instant::now(), bar: None }
    }

    /// Moves the bar, or takes it away if all is done.
    pub fn set(&mut self, count: Count) {
        if count.done == count.total {
            self.bar = None;
        } else if self.began.elapsed() >= DELAY {
            let bar = self.bar.get_or_insert_with(|| {
                styled("{bar:30} {pos}/{len} {msg}", count.total).with_message(self.unit)
            });
            bar.set_position(count.done as u64);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn styled(template: &str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub struct Screen {
    progress: Progress,
    first_failure: Option<anyhow::Error>,
}

impl Screen {
    /// `unit` is what the progress bar counts.
    pub fn new(unit: &'static str) -> Self {
        Self { progress: Progress::new(unit), first_failure: None }
    }

    pub fn print(&mut self, text: &Text) {
        let printed = self.progress.around(|| {
            let printed =
                if text.stdout.is_empty() { Ok(()) } else { streams::print(&text.stdout) };
            if !text.stderr.is_empty() {
                streams::to_stderr(&text.stderr);
            }
            printed
        });
        if self.first_failure.is_none() {
            self.first_failure = printed.err();
        }
    }

    pub fn show_progress(&mut self, count: Count) {
        self.progress.set(count);
    }

    /// Keeps a line of text in the place of the bar.
    pub fn show_last_line(&mut self, line: String) {
        let bar = self.progress.bar.get_or_insert_with(|| styled("{wide_msg}", 0));
        bar.set_message(line);
        bar.force_draw();
    }

    /// Fails if anything could not be printed.
    pub fn finish(self) -> Result<()> {
        self.first_failure.map_or(Ok(()), Err)
    }
}
