//! The lines at which two answers to one maze begin to differ. A diff of the whole could take
//! seconds and fill megabytes.

use crate::console::clipped;
use similar::{Algorithm, ChangeTag, capture_diff_slices};

const LINES_COMPARED: usize = 40;

/// This stands where lines are left out.
const GAP: &str = "…";

/// At most `most` lines, each opening with `-`, `+` or a space.
pub fn diff(old: &str, new: &str, most: usize) -> Vec<String> {
    let pairs_of_steps = old.lines().zip(new.lines()).skip(1);
    let same_steps = pairs_of_steps.take_while(|(old, new)| old == new).count();
    // The first line has the total. After it comes the last line before the routes part.
    let mut lines = compare(old, new, 0, 1);
    if same_steps > 1 {
        lines.push(format!("  {GAP}"));
    }
    let resume_at = same_steps.max(1);
    lines.extend(compare(old, new, resume_at, LINES_COMPARED));
    let goes_on = |answer: &str| answer.lines().nth(resume_at + LINES_COMPARED).is_some();
    if goes_on(old) || goes_on(new) || lines.len() > most {
        lines.truncate(most.saturating_sub(1));
        if !lines.last().is_some_and(|line| line.ends_with(GAP)) {
            lines.push(format!("  {GAP}"));
        }
    }
    lines
}

fn compare(old: &str, new: &str, first: usize, count: usize) -> Vec<String> {
    let old: Vec<_> = old.lines().skip(first).take(count).collect();
    let new: Vec<_> = new.lines().skip(first).take(count).collect();
    let mut lines = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        for (tag, run) in operation.iter_slices(&old[..], &new[..]) {
            // Each side gets its share, or a long removal would push out all that replaces it.
            let share = if tag == ChangeTag::Equal { 1 } else { 2 };
            let shown = if run.len() > share + 1 { share } else { run.len() };
            for line in &run[..shown] {
                lines.push(format!("{tag} {}", clipped(line)));
            }
            if shown < run.len() {
                lines.push(format!("{tag} {GAP}"));
            }
        }
    }
    lines
}
