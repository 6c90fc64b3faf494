//! How an answer differs from its snapshot, told in mazes. A diff of the whole could take seconds
//! and fill megabytes, so only the start of the first difference is shown.

use crate::finding::Finding;
use crate::wording::clipped;
use ignatius::{Claim, answers, counted};
use similar::{Algorithm, capture_diff_slices};

const MAZES_NAMED: usize = 5;
const LINES_COMPARED: usize = 40;
const LINES_SHOWN: usize = 10;

pub(super) fn describe(old: &str, new: &str) -> Finding {
    let mut changed =
        (1..).zip(answers(old).zip(answers(new))).filter(|(_, (old, new))| old != new);
    let named: Vec<_> = changed.by_ref().take(MAZES_NAMED).collect();
    let mut parts: Vec<_> = named
        .iter()
        .map(|(maze, (old, new))| format!("maze {maze}: {}", change(*old, new.0)))
        .collect();
    if let more @ 1.. = changed.count() {
        parts.push(format!("{more} more changed"));
    }
    let (before, now) = (answers(old).count(), answers(new).count());
    if before != now {
        let verb = if now > before { "added" } else { "removed" };
        parts.push(format!("{} {verb}", counted(now.abs_diff(before), "maze")));
    }
    let first = named.first();
    Finding {
        maze: first.map(|(maze, _)| *maze),
        detail: first.map(|(_, (old, new))| diff(old.1, new.1)).unwrap_or_default(),
        ..Finding::new(parts.join("; "))
    }
}

fn change((old, old_text): (Option<Claim>, &str), new: Option<Claim>) -> String {
    use Claim::{Takes, Unreachable};
    match (old.filter(|_| old_text.ends_with("FINISH\n")), new) {
        (Some(Takes(old)), Some(Takes(new))) if old == new => "same time, another route".into(),
        (Some(Takes(old)), Some(Takes(new))) => format!("{old} s, now {new} s"),
        (Some(Takes(old)), Some(Unreachable)) => format!("now unreachable, was {old} s"),
        (Some(Unreachable), Some(Takes(new))) => format!("unreachable, now {new} s"),
        _ => "the snapshot holds no whole answer".into(),
    }
}

fn diff(old: &str, new: &str) -> Vec<String> {
    let same = old.lines().zip(new.lines()).skip(1).take_while(|(old, new)| old == new).count();
    // The first line has the total; after it, begin one line before the routes part.
    let [old, new] = [old, new].map(|text| {
        let rest = text.lines().skip(same.max(1)).take(LINES_COMPARED);
        text.lines().take(1).chain(rest).collect::<Vec<_>>()
    });
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changes = operations.iter().flat_map(|operation| operation.iter_slices(&old[..], &new[..]));
    let mut lines = Vec::new();
    for (tag, run) in changes {
        // Each side gets its share, or a long removal would push out all that replaces it.
        let shown = if tag == similar::ChangeTag::Equal { 1 } else { 3 };
        lines.extend(run.iter().take(shown).map(|line| format!("{tag} {}", clipped(line))));
        lines.extend((run.len() > shown).then(|| format!("{tag} …")));
    }
    if lines.len() > LINES_SHOWN {
        lines.splice(LINES_SHOWN.., ["  …".to_owned()]);
    }
    lines
}
