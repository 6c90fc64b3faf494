//! Reports for programs: one object a line. Its fields are a contract; add, but never rename.

use super::{Event, console};
use crate::finding::Finding;
use anyhow::Result;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Line<'a> {
    File {
        path: Cow<'a, str>,
        status: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        mazes: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        left_out: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        seconds: Option<f64>,
        #[serde(flatten)]
        finding: Option<&'a Finding>,
    },
    Warning {
        path: Cow<'a, str>,
        message: &'a str,
    },
    Removed {
        path: Cow<'a, str>,
    },
    Summary(BTreeMap<&'a str, usize>),
    Ready,
}

pub(super) fn print(event: &Event<'_>) -> Result<()> {
    let line = match *event {
        Event::File(outcome) => Line::File {
            path: outcome.path.to_string_lossy(),
            status: outcome.status.name(),
            mazes: outcome.mazes,
            left_out: outcome.left_out,
            seconds: outcome.time.map(|time| time.as_micros() as f64 / 1e6),
            finding: outcome.finding.as_ref(),
        },
        Event::Warning(path, message) => Line::Warning { path: path.to_string_lossy(), message },
        Event::Removed(path) => Line::Removed { path: path.to_string_lossy() },
        Event::Summary(summary) => {
            let counts = summary.counts.iter().map(|&(status, count)| (status.name(), count));
            Line::Summary(counts.chain(summary.left_out.map(|mazes| ("left_out", mazes))).collect())
        }
        Event::Ready(_) => Line::Ready,
    };
    // JSON allows these controls bare, but a terminal would obey them.
    let mut text = String::new();
    for character in serde_json::to_string(&line)?.chars() {
        match character {
            '\x7f'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(character)),
            _ => text.push(character),
        }
    }
    console::verdict(&(text + "\n"))
}
