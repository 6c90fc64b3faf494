//! A progress bar that appears only on a terminal, and only once the work has proved long.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub struct Position {
    pub done: usize,
    pub total: usize,
}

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
    pub fn set(&mut self, position: Position) {
        if position.done == position.total {
            self.bar = None;
        } else if self.began.elapsed() >= DELAY {
            let bar = self.bar.get_or_insert_with(|| new_bar(position.total, self.unit));
            bar.set_position(position.done as u64);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn new_bar(total: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(total as u64).with_style(style.expect("the template is valid"));
    bar.with_message(unit).with_finish(ProgressFinish::AndClear)
}
