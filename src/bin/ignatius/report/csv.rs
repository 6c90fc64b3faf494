//! Grades as a table for a spreadsheet.

use crate::console::quote::shown;
use crate::disk::ownership::CSV_HEADER;
use crate::outcome::{Outcome, Status};
use anyhow::Result;

pub fn render(outcomes: &[Outcome]) -> Result<Vec<u8>> {
    // Excel reads a file as UTF-8 only if it begins with a byte order mark.
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    table.write_record(CSV_HEADER)?;
    for outcome in outcomes {
        let case = outcome.case.as_ref().map(shown);
        let seconds = outcome.usage.map(|usage| format!("{:.3}", usage.cpu_time.as_secs_f64()));
        let memory = outcome.usage.map(|usage| (usage.peak_bytes / 1024).to_string());
        let mut message = outcome.diagnostic.as_ref().map(|diagnostic| diagnostic.message.clone());
        if outcome.status == Status::Skipped {
            message = Some(outcome.reason_and_remedy());
        }
        let marks = outcome.marks();
        table.write_record([
            as_text(shown(&outcome.path)),
            outcome.status.name().to_owned(),
            as_text(case.unwrap_or_default()),
            seconds.unwrap_or_default(),
            memory.unwrap_or_default(),
            as_text(message.unwrap_or_default()),
            marks.map(|marks| marks.passed.to_string()).unwrap_or_default(),
            marks.map(|marks| marks.total.to_string()).unwrap_or_default(),
            as_text(outcome.submission.as_ref().map(shown).unwrap_or_default()),
        ])?;
    }
    Ok(table.into_inner()?)
}

/// A spreadsheet runs a cell as a formula if it begins like one. A leading quote prevents that.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell }
}
