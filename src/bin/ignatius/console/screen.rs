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

fn styled(template: &str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Standard output and standard error, with a progress bar under the text.
pub struct Screen {
    /// What the progress bar counts.
    unit: &'static str,
    began: Instant,
    /// The bar appears only on a terminal, and only once the work has proved long.
    bar: Option<ProgressBar>,
    first_failure: Option<anyhow::Error>,
}

impl Screen {
    pub fn new(unit: &'static str) -> Self {
        Self { unit, began: Instant::now(), bar: None, first_failure: None }
    }

    pub fn print(&mut self, text: &Text) {
        let mut print = || {
            if !text.stdout.is_empty()
                && let Err(error) = streams::print(&text.stdout)
            {
                self.first_failure.get_or_insert(error);
            }
            streams::to_stderr(&text.stderr);
        };
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Moves the bar, or takes it away if all is done.
    pub fn show_progress(&mut self, done: usize, total: usize) {
        if done == total {
            self.bar = None;
        } else if self.began.elapsed() >= DELAY {
            let new_bar = || styled("{bar:30} {pos}/{len} {msg}", total).with_message(self.unit);
            self.bar.get_or_insert_with(new_bar).set_position(done as u64);
        }
    }

    /// Keeps a line of text in the place of the bar.
    pub fn show_last_line(&mut self, line: String) {
        let bar = self.bar.get_or_insert_with(|| styled("{wide_msg}", 0));
        bar.set_message(line);
        bar.force_draw();
    }

    /// Fails if anything could not be printed.
    pub fn finish(self) -> Result<()> {
        self.first_failure.map_or(Ok(()), Err)
    }
}
