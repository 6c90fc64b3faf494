//! The report of `coverage`. What would be missed comes first.

use super::measure::{Coverage, Duplicate, Row};
use crate::console::json::{self, LossyPath};
use crate::console::{Label, Printer, Severity, Tally, Text, shown};
use ignatius::counted;
use std::collections::BTreeMap;
use std::path::Path;

const MISSING: Label = Label { name: "missing", severity: Severity::Failure };
const COVERED: Label = Label { name: "covered", severity: Severity::Fine };
const DUPLICATE: Label = Label { name: "duplicate", severity: Severity::Notice };
const ADDED: Label = Label { name: "added", severity: Severity::Notice };

/// The longest label, and the longest name of an edge case, are this wide.
const LABEL_WIDTH: usize = 9;
const NAME_WIDTH: usize = 20;

pub fn added(path: &Path, printer: &mut Printer) {
    let human = || Text::on_stdout(ADDED.headline(LABEL_WIDTH, path, &[]) + "\n");
    printer.tell(human, json::Added { path: LossyPath(path) });
}

pub fn print(coverage: &Coverage, printer: &mut Printer) {
    let mut rows = coverage.rows.clone();
    rows.sort_by_key(|row| row.cover.is_some());
    let mut tally = Tally::default();
    for row in &rows {
        let label = if row.cover.is_some() { COVERED } else { MISSING };
        tally.add(label);
        print_row(row, label, printer);
    }
    for Duplicate { path, same_as } in &coverage.duplicates {
        let fact = format!("the same mazes as {}", shown(same_as));
        let human = || Text::on_stdout(DUPLICATE.headline(LABEL_WIDTH, path, &[fact]) + "\n");
        printer.tell(human, json::Duplicate { path: LossyPath(path), same_as: LossyPath(same_as) });
    }
    let counts = Vec::from_iter([MISSING, COVERED].into_iter().filter_map(|it| tally.in_words(it)));
    let files = counted(coverage.inputs, "file");
    let line = format!("{} edge cases in {files}: {}", rows.len(), counts.join(", "));
    let other = [("duplicate", coverage.duplicates.len()), ("error", coverage.errors.len())];
    printer.summary(line, tally.json(&[MISSING, COVERED], BTreeMap::from(other)));
}

fn print_row(row: &Row, label: Label, printer: &mut Printer) {
    let name = row.edge_case.name;
    let cover = row.cover.as_ref();
    let remark = match cover {
        Some(cover) => format!("{}, maze {}", shown(&cover.path), cover.maze),
        None => format!("could let through a solution that {}", row.edge_case.mistake),
    };
    let record = json::EdgeCase {
        name,
        status: label.name,
        path: cover.map(|cover| LossyPath(&cover.path)),
        maze: cover.map(|cover| cover.maze),
        message: cover.is_none().then_some(&remark),
    };
    let line = format!("{} {name:<NAME_WIDTH$} {remark}\n", label.padded(LABEL_WIDTH));
    printer.tell(|| Text::on_stdout(line), record);
}
