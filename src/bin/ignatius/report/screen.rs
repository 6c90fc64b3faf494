//! Printing a report's text around its progress bar.

use super::console;
use super::event::Text;
use super::progress::{Position, Progress};
use anyhow::Result;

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
                if text.stdout.is_empty() { Ok(()) } else { console::verdict(&text.stdout) };
            if !text.stderr.is_empty() {
                console::to_stderr(&text.stderr);
            }
            printed
        });
        if self.first_failure.is_none() {
            self.first_failure = printed.err();
        }
    }

    pub fn show_progress(&mut self, position: Position) {
        self.progress.set(position);
    }

    pub fn show_standing(&mut self, line: String) {
        self.progress.show_line(line);
    }

    /// Fails if anything could not be printed.
    pub fn finish(self) -> Result<()> {
        self.first_failure.map_or(Ok(()), Err)
    }
}
