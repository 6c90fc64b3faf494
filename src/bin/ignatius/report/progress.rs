//! A progress bar that appears only on a terminal, and only once the work has proved long.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

pub struct Progress {
    unit: &'static str,
    began: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(300);

    pub fn new(unit: &'static str) -> Self {
        Self { unit, began: Instant::now(), bar: None }
    }

    pub fn set(&mut self, done: usize, total: usize) {
        if self.began.elapsed() < Self::DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")
                .expect("the template is valid");
            let bar = ProgressBar::new(total as u64).with_style(style);
            bar.with_message(self.unit).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(done as u64);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&mut self) {
        self.bar = None;
    }
}
