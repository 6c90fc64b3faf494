//! Grades as a table for a spreadsheet.

use crate::console::shown;
use crate::disk::export::ExportKind;
use crate::grading::results::{Grade, Verdict};
use anyhow::Result;

/// A teacher may add lines and columns, and a spreadsheet may use other separators. So a table is
/// known by the six columns that it has always had.
pub const TABLE: ExportKind = ExportKind {
    description: "a table of grades",
    opens_with: |text| {
        let columns = cells_of(&Grade::default());
        text.lines().any(|line| {
            let words: Vec<_> = line.split([',', ';', '\t', '"']).collect();
            columns[..6].iter().all(|(name, _)| words.contains(name))
        })
    },
};

pub fn render(grades: &[Grade]) -> Result<Vec<u8>> {
    // Excel reads a file as UTF-8 only if it begins with a byte order mark.
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    table.write_record(cells_of(&Grade::default()).map(|(name, _)| name))?;
    for grade in grades {
        table.write_record(cells_of(grade).map(|(_, cell)| as_text(cell.unwrap_or_default())))?;
    }
    Ok(table.into_inner()?)
}

/// The name of each column, with its cell in the row of this grade.
fn cells_of(grade: &Grade) -> [(&'static str, Option<String>); 12] {
    let mut message = grade.diagnostic.as_ref().map(|diagnostic| diagnostic.message.clone());
    if grade.verdict == Verdict::Skipped {
        message = grade.diagnostic.as_ref().map(|reason| reason.in_one_line());
    }
    [
        ("solution", Some(shown(&grade.path))),
        ("status", Some(grade.verdict.label().name.to_owned())),
        ("case", grade.failed_test.as_ref().map(|test| shown(&test.path))),
        ("seconds", grade.cost.map(|cost| format!("{:.3}", cost.time.as_secs_f64()))),
        ("memory_kib", grade.cost.map(|cost| (cost.peak_bytes / 1024).to_string())),
        ("message", message),
        ("passed", grade.score().map(|score| score.passed.to_string())),
        ("total", grade.score().map(|score| score.total.to_string())),
        ("submission", Some(shown(&grade.submission))),
        ("private_passed", grade.private_score().map(|score| score.passed.to_string())),
        ("private_total", grade.private_score().map(|score| score.total.to_string())),
        ("best", Some(grade.is_best().to_string())),
    ]
}

/// A spreadsheet runs a cell as a formula if it begins like one. A leading quote prevents that.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell }
}
