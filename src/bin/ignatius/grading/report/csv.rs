//! Grades as a table for a spreadsheet.

use crate::console::shown;
use crate::disk::export::ExportKind;
use crate::grading::results::{Grade, Verdict};
use anyhow::Result;

const HEADER: [&str; 12] = [
    "solution",
    "status",
    "case",
    "seconds",
    "memory_kib",
    "message",
    "passed",
    "total",
    "submission",
    "private_passed",
    "private_total",
    "best",
];

/// A teacher may add lines and columns, and a spreadsheet may use other separators. So a table is
/// known by the six columns that it has always had.
pub const TABLE: ExportKind = ExportKind {
    description: "a table of grades",
    opens_with: |text| {
        text.lines().any(|line| {
            let cells: Vec<_> = line.split([',', ';', '\t', '"']).collect();
            HEADER[..6].iter().all(|name| cells.contains(name))
        })
    },
};

pub fn render(grades: &[Grade]) -> Result<Vec<u8>> {
    // Excel reads a file as UTF-8 only if it begins with a byte order mark.
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    table.write_record(HEADER)?;
    for grade in grades {
        let case = grade.failed_test.as_ref().map(|test| shown(&test.path));
        let seconds = grade.cost.map(|cost| format!("{:.3}", cost.time.as_secs_f64()));
        let memory = grade.cost.map(|cost| (cost.peak_bytes / 1024).to_string());
        let mut message = grade.diagnostic.as_ref().map(|diagnostic| diagnostic.message.clone());
        if grade.verdict == Verdict::Skipped {
            message = grade.diagnostic.as_ref().map(|reason| reason.in_one_line());
        }
        let score = grade.score();
        let private = grade.private_score();
        table.write_record([
            as_text(shown(&grade.path)),
            grade.verdict.label().name.to_owned(),
            as_text(case.unwrap_or_default()),
            seconds.unwrap_or_default(),
            memory.unwrap_or_default(),
            as_text(message.unwrap_or_default()),
            score.map(|score| score.passed.to_string()).unwrap_or_default(),
            score.map(|score| score.total.to_string()).unwrap_or_default(),
            as_text(shown(&grade.submission)),
            private.map(|score| score.passed.to_string()).unwrap_or_default(),
            private.map(|score| score.total.to_string()).unwrap_or_default(),
            grade.is_best().to_string(),
        ])?;
    }
    Ok(table.into_inner()?)
}

/// A spreadsheet runs a cell as a formula if it begins like one. A leading quote prevents that.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell }
}
