//! Reports for programs: one object a line. Its fields are a contract; add, but never rename.

use super::event::{Event, Summary};
use crate::console::diagnostic::Diagnostic;
use crate::console::screen::Text;
use crate::outcome::{Marks, Outcome, Status, Task};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Line<'a> {
    File(Fields<'a>),
    Solution(Fields<'a>),
    Test(Fields<'a>),
    Warning { path: Cow<'a, str>, message: &'a str },
    Removed { path: Cow<'a, str> },
    Summary(BTreeMap<&'a str, usize>),
    Ready,
}

#[derive(Serialize)]
struct Fields<'a> {
    path: Cow<'a, str>,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mazes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_kib: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    agrees_with: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_from: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    submission: Option<Cow<'a, str>>,
    #[serde(flatten)]
    marks: Option<Marks>,
    #[serde(flatten)]
    diagnostic: Option<&'a Diagnostic>,
}

pub fn render(event: &Event<'_>, task: Task) -> Text {
    let line = match *event {
        Event::Outcome(outcome) if task == Task::Grade => return Text::on_stdout(graded(outcome)),
        Event::Outcome(outcome) => Line::File(fields(outcome, task)),
        Event::Warning { path, message } => Line::Warning { path: path.to_string_lossy(), message },
        Event::Removed(path) => Line::Removed { path: path.to_string_lossy() },
        Event::Summary(summary) => Line::Summary(counts(summary)),
        Event::Ready(_) => Line::Ready,
        Event::Note(_) => return Text::default(),
    };
    Text::on_stdout(text_of(&line))
}

/// The lines of a solution's tests, and then its own.
fn graded(outcome: &Outcome) -> String {
    let path = outcome.path.to_string_lossy();
    if outcome.status == Status::Skipped {
        return text_of(&Line::Warning { path, message: &outcome.reason_and_remedy() });
    }
    let mut text = String::new();
    for test in &outcome.tests {
        let case = Some(test.path.to_string_lossy());
        text +=
            &text_of(&Line::Test(Fields { path: path.clone(), case, ..fields(test, Task::Grade) }));
    }
    text + &text_of(&Line::Solution(fields(outcome, Task::Grade)))
}

fn text_of(line: &Line<'_>) -> String {
    let json = serde_json::to_string(line).expect("every key is a string");
    let mut text = String::new();
    for character in json.chars() {
        match character {
            // JSON allows these control characters bare, but a terminal would obey them.
            '\x7f'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(character)),
            _ => text.push(character),
        }
    }
    text + "\n"
}

fn fields(outcome: &Outcome, task: Task) -> Fields<'_> {
    // Each command reports the time that its limit is on.
    let time = outcome.usage.map(|it| if task == Task::Grade { it.cpu_time } else { it.wall_time });
    Fields {
        path: outcome.path.to_string_lossy(),
        status: outcome.status.name(),
        case: outcome.case.as_ref().map(|case| case.to_string_lossy()),
        mazes: outcome.mazes,
        left_out: outcome.left_out,
        seconds: time.map(whole_microseconds),
        memory_kib: outcome.usage.map(|usage| usage.peak_bytes / 1024),
        agrees_with: outcome.agrees_with.iter().map(|path| path.to_string_lossy()).collect(),
        renamed_from: outcome.renamed_from.as_ref().map(|path| path.to_string_lossy()),
        submission: outcome.submission.as_ref().map(|path| path.to_string_lossy()),
        marks: outcome.marks(),
        diagnostic: outcome.diagnostic.as_ref(),
    }
}

fn whole_microseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn counts(summary: &Summary) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for count in &summary.counts {
        counts.insert(count.status.name(), count.files);
    }
    if let Some(files) = summary.removed {
        counts.insert("removed", files);
    }
    if let Some(mazes) = summary.left_out {
        counts.insert("left_out", mazes);
    }
    counts
}
