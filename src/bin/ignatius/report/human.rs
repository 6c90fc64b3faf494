//! Reports for people: a line for each result on stdout, with errors and warnings on stderr.

use super::{Event, Summary, console};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::wording::shown;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use ignatius::counted;

pub(super) fn print(event: &Event<'_>, task: Task) -> Result<()> {
    match *event {
        Event::File(file) => {
            let printed = console::verdict(&outcome(file, task));
            if let (Status::Error, Some(finding)) = (file.status, &file.finding) {
                console::error(finding);
            }
            return printed;
        }
        Event::Removed(path) => {
            return console::verdict(&format!("{:<1$} {2}\n", "removed", width(task), shown(path)));
        }
        Event::Summary(counts) => return console::verdict(&summary(counts, task)),
        Event::Warning(path, message) => console::warning(format!("{}: {message}", shown(path))),
        Event::Ready(note) => console::note(note),
    }
    Ok(())
}

/// The result line, and under it the finding, unless that is an error's.
pub fn outcome(outcome: &Outcome, task: Task) -> String {
    let Outcome { path, status, mazes, finding, time, left_out, .. } = outcome;
    let error_line = finding.as_ref().and_then(|it| it.line).filter(|_| *status == Status::Error);
    let facts: Vec<_> = [
        mazes.map(|mazes| counted(mazes, "maze")),
        left_out.filter(|&mazes| mazes > 0).map(|mazes| format!("{mazes} left out")),
        time.map(|time| format!("{} ms", time.as_millis())),
        error_line.map(|line| format!("line {line}")),
    ]
    .into_iter()
    .flatten()
    .collect();
    let (style, dim) = (style(*status, task), Style::new().dimmed());
    let mut text = format!("{style}{:<1$}{style:#} {2}", status.words(), width(task), shown(path));
    if !facts.is_empty() {
        text += &format!(" {dim}({}){dim:#}", facts.join(", "));
    }
    if let Some(finding) = finding.as_ref().filter(|_| *status != Status::Error) {
        text += &format!("\n    {}", finding.message);
        for line in &finding.detail {
            let style = match line.as_bytes().first() {
                Some(b'-') => AnsiColor::Red.on_default(),
                Some(b'+') => AnsiColor::Green.on_default(),
                _ => dim,
            };
            text += &format!("\n    {style}{line}{style:#}");
        }
        text.extend(finding.hint.iter().map(|hint| format!("\n    {hint}")));
    }
    text + "\n"
}

fn summary(summary: &Summary, task: Task) -> String {
    let total = summary.counts.iter().map(|(_, count)| count).sum();
    let mut text = counted(total, "file");
    for (at, &(status, count)) in summary.counts.iter().filter(|(_, count)| *count > 0).enumerate()
    {
        let (style, mark) = (style(status, task), if at == 0 { ':' } else { ',' });
        text += &format!("{mark} {style}{count} {}{style:#}", status.words());
    }
    if let Some(mazes @ 1..) = summary.left_out {
        let mazes = counted(mazes, "maze");
        text += &format!("; {mazes} left out as not judge-legal (--all judges every maze)");
    }
    text + "\n"
}

fn width(task: Task) -> usize {
    task.statuses().iter().map(|status| status.name().len()).max().unwrap_or(0)
}

fn style(status: Status, task: Task) -> Style {
    match status {
        _ if task.exit(status) != Exit::Success => AnsiColor::Red.on_default().bold(),
        Status::New | Status::Orphan => AnsiColor::Yellow.on_default(),
        Status::Skipped => Style::new().dimmed(),
        _ => AnsiColor::Green.on_default(),
    }
}
