//! Adding an input that a solution fails on to the corpus.

use super::driver::judge_mazes;
use super::failure::Failure;
use super::results::Verdict;
use super::solution::Solution;
use crate::console::{shown, unreadable};
use crate::corpus::layout::{Case, Listings, Root, default_cases};
use crate::disk::{self, Staged};
use anyhow::{Context, Result, bail};
use std::time::Duration;

/// An input that will be kept is worth this much shrinking.
pub const SHRINK_TIME: Duration = Duration::from_secs(15);

/// An input proves nothing about a command that cannot answer any.
pub fn fails_on_everything(solution: &mut Solution<'_>) -> Result<bool> {
    for simplest in ["2 2\n..\n..\n", "2 2\n.X\nX.\n"] {
        if judge_mazes(solution, &[simplest.parse()?])?.verdict == Verdict::Accepted {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Takes the first name that no file of any case has, unless the same input is there already.
pub fn save(failure: &Failure) -> Result<Case> {
    const MOST_NAMES: usize = 10_000;
    let text = failure.input_text();
    let verdict = failure.result.verdict;
    let root = Root::new(&default_cases(), None);
    let folder = root.path().join("found");
    if !disk::is_absent(&folder) {
        folder.read_dir().with_context(|| unreadable(&folder))?;
    }
    let mut listings = Listings::default();
    for number in 1..=MOST_NAMES {
        let name = format!("{}-{number}.in", verdict.label().name.replace('_', "-"));
        let case = Case::locate(&folder.join(name), &root, &mut listings);
        if disk::holds_exactly(&case.input, text.as_bytes()).unwrap_or(false) {
            return Ok(case);
        }
        let own_files = [&case.input, &case.out(), &case.snapshot, &case.pending()];
        let is_free = !own_files.iter().any(|path| path.symlink_metadata().is_ok())
            && case.expected.is_empty()
            && case.shares_out.is_empty();
        if is_free && Staged::through_links(&case.input, &[text.as_bytes()])?.commit_new()? {
            return Ok(case);
        }
    }
    bail!("there is no free name in {}", shown(&folder))
}
