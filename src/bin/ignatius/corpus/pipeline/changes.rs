//! How an answer differs from its snapshot, told in mazes. A diff of the whole could take seconds
//! and fill megabytes, so only the start of the first difference is shown.

use super::snapshot::Body;
use crate::diagnostic::Diagnostic;
use crate::quote::clipped;
use anyhow::Result;
use ignatius::{Claim, answers, counted};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

const MAZES_NAMED: usize = 5;
const LINES_COMPARED: usize = 40;
const LINES_SHOWN: usize = 10;

pub fn describe(snapshot: &Body, answer: &str) -> Result<Diagnostic> {
    let mut diagnostic = Diagnostic::default();
    let mut parts = Vec::new();
    let mut old_answers = snapshot.answers()?;
    let mut new_answers = answers(answer);
    let mut number = 0;
    let mut changed = 0;
    let mut removed = 0;
    while let Some(old) = old_answers.next()? {
        number += 1;
        let Some((new_claim, new)) = new_answers.next() else {
            removed += 1;
            continue;
        };
        if old == new {
            continue;
        }
        changed += 1;
        if changed == 1 {
            diagnostic.maze = Some(number);
            diagnostic.detail = diff(&old, new);
        }
        if changed <= MAZES_NAMED {
            parts.push(format!("maze {number}: {}", change(&old, new_claim)));
        }
    }
    if changed > MAZES_NAMED {
        parts.push(format!("{} more changed", changed - MAZES_NAMED));
    }
    let added = new_answers.count();
    if added > 0 {
        parts.push(format!("{} added", counted(added, "maze")));
    }
    if removed > 0 {
        parts.push(format!("{} removed", counted(removed, "maze")));
    }
    diagnostic.message = parts.join("; ");
    Ok(diagnostic)
}

fn change(old_text: &str, new_claim: Option<Claim>) -> String {
    use Claim::{Takes, Unreachable};
    let whole_answer = answers(old_text).next().filter(|_| old_text.ends_with("FINISH\n"));
    let old_claim = whole_answer.and_then(|(claim, _)| claim);
    match (old_claim, new_claim) {
        (Some(Takes(old)), Some(Takes(new))) if old == new => "same time, another route".into(),
        (Some(Takes(old)), Some(Takes(new))) => format!("{old} s, now {new} s"),
        (Some(Takes(old)), Some(Unreachable)) => format!("now unreachable, was {old} s"),
        (Some(Unreachable), Some(Takes(new))) => format!("unreachable, now {new} s"),
        _ => "the snapshot holds no whole answer".into(),
    }
}

fn diff(old: &str, new: &str) -> Vec<String> {
    let pairs_of_steps = old.lines().zip(new.lines()).skip(1);
    let same_steps = pairs_of_steps.take_while(|(old, new)| old == new).count();
    let old = lines_to_compare(old, same_steps);
    let new = lines_to_compare(new, same_steps);
    let mut lines = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        for (tag, run) in operation.iter_slices(&old[..], &new[..]) {
            // Each side gets its share, or a long removal would push out all that replaces it.
            let share = if tag == ChangeTag::Equal { 1 } else { 3 };
            for line in run.iter().take(share) {
                lines.push(format!("{tag} {}", clipped(line)));
            }
            if run.len() > share {
                lines.push(format!("{tag} …"));
            }
        }
    }
    if lines.len() > LINES_SHOWN {
        lines.truncate(LINES_SHOWN);
        lines.push("  …".to_owned());
    }
    lines
}

/// The first line, which has the total, and then the lines from just before the routes part.
fn lines_to_compare(answer: &str, same_steps: usize) -> Vec<&str> {
    let steps = answer.lines().skip(same_steps.max(1)).take(LINES_COMPARED);
    answer.lines().take(1).chain(steps).collect()
}
