//! Adding an input that a solution fails on to the corpus.

use super::results::Verdict;
use crate::console::{shown, unreadable};
use crate::corpus::layout::{Case, Listings, Root, default_cases};
use crate::disk::{self, Staged};
use anyhow::{Context, Result, bail};

/// Takes the first name that no file of any case has, unless the same input is there already.
pub fn save(text: &str, verdict: Verdict) -> Result<Case> {
    const MOST_NAMES: usize = 10_000;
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
