//! One snapshot that waits for a decision.

use super::view;
use crate::console::{self, ScreenSize};
use crate::corpus::answer::Answer;
use crate::corpus::layout::Case;
use crate::corpus::report::heading;
use crate::corpus::snapshot::changes::preview;
use crate::corpus::{Outcome, Status, Task};
use crate::disk::Stamp;
use anyhow::Result;

/// A new, changed or orphaned snapshot that `review` will ask about.
pub struct Item {
    /// This is `None` for an orphan.
    pub case: Option<Case>,
    /// What the person is shown, and so what may be stored.
    pub outcome: Outcome,
    /// The snapshot that the decision would replace or delete, as it was then.
    pub snapshot: Option<Stamp>,
    /// To save memory, an item gets its answer only when its turn comes.
    pub answer: Option<Answer>,
}

impl Item {
    pub fn new(case: Option<Case>, outcome: Outcome) -> Self {
        let mut item = Self { case, outcome, snapshot: None, answer: None };
        item.snapshot = item.present_snapshot();
        item
    }

    pub fn present_snapshot(&self) -> Option<Stamp> {
        Stamp::of(self.case.as_ref().map_or(&self.outcome.path, |case| &case.snapshot))
    }

    pub fn has_changed(&self) -> bool {
        self.snapshot != self.present_snapshot()
    }

    /// Regressions come first.
    pub fn rank(&self) -> u8 {
        match self.outcome.status {
            Status::Changed if self.outcome.is_regression() => 0,
            Status::Changed => 1,
            Status::New => 2,
            _ => 3,
        }
    }

    /// What is shown before the question. It lists up to `most` mazes.
    pub fn first_view(&self, most: usize, screen: ScreenSize) -> String {
        let mut text =
            format!("\n{}", heading(&self.outcome, Task::Review.label(self.outcome.status)));
        let (Some(case), Some(answer)) = (&self.case, &self.answer) else {
            return text + "    no input uses it\n";
        };
        let preview = match preview(case, answer, most) {
            Ok(preview) => preview,
            // It has changed since it was compared, so it will not be stored like this.
            Err(error) => return format!("{text}    {error}\n"),
        };
        if preview.is_conflicted {
            text += "    its snapshot holds a merge conflict; these answers would replace it\n";
        }
        let height = screen.height.saturating_sub(screen.height_of(&text));
        text + &view::first_view(&preview, ScreenSize { height, ..screen })
    }

    pub fn show_all_mazes(&self) -> Result<()> {
        let (Some(case), Some(answer)) = (&self.case, &self.answer) else { return Ok(()) };
        match preview(case, answer, usize::MAX) {
            Ok(preview) => view::all_mazes(&preview, console::size().width)
                .try_for_each(|it| console::print_or_stop(&it)),
            Err(error) => console::print_or_stop(&format!("{error}\n")),
        }
    }
}
