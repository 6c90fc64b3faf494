//! For a problem setter: which test catches which solution.

use crate::console::quote::shown;
use crate::outcome::{Outcome, Status};
use ignatius::counted;
use unicode_width::UnicodeWidthStr;

const KEY: &str = ". passed  W wrong answer  T time  M memory  O output  C crash  - not run";

/// A row for each test that catches something, and a column for each solution that is caught. It is
/// empty unless several solutions have run on all the tests.
pub fn render(outcomes: &[Outcome], width: usize) -> String {
    let has_run = |outcome: &&Outcome| outcome.usage.is_some() && !outcome.tests.is_empty();
    let solutions: Vec<_> = outcomes.iter().filter(has_run).collect();
    if solutions.len() < 2 {
        return String::new();
    }
    let (passed, caught): (Vec<&Outcome>, Vec<&Outcome>) =
        solutions.iter().partition(|solution| solution.status == Status::Accepted);
    let tests = &solutions[0].tests;
    let catches = |test: &usize| caught.iter().any(|solution| is_failure(&solution.tests[*test]));
    let rows: Vec<_> = (0..tests.len()).filter(catches).collect();
    let name_width = rows.iter().map(|&row| shown(&tests[row].path).width()).max().unwrap_or(0);
    let cell_width = caught.len().to_string().len() + 1;
    let columns_per_block = (width.saturating_sub(name_width) / cell_width).max(10);

    let mut text = String::from("\n");
    for first in (0..caught.len()).step_by(columns_per_block) {
        let columns = first..caught.len().min(first + columns_per_block);
        text += &" ".repeat(name_width);
        text.extend(columns.clone().map(|column| format!("{:>cell_width$}", column + 1)));
        for &row in &rows {
            let name = shown(&tests[row].path);
            text += &format!("\n{name}{}", " ".repeat(name_width - name.width()));
            for solution in &caught[columns.clone()] {
                text += &format!("{:>cell_width$}", letter(solution.tests[row].status));
            }
        }
        text += "\n\n";
    }
    if !caught.is_empty() {
        text += &format!("{KEY}\n");
    }
    for (column, solution) in caught.iter().enumerate() {
        text += &format!("{:>cell_width$} {}\n", column + 1, shown(&solution.path));
    }
    if rows.len() < tests.len() {
        text += &format!("{} caught nothing.\n", counted(tests.len() - rows.len(), "test"));
    }
    if !passed.is_empty() {
        let names: Vec<_> = passed.iter().map(|solution| shown(&solution.path)).collect();
        text += &format!("No test catches: {}\n", names.join(", "));
    }
    text + "\n"
}

fn is_failure(test: &Outcome) -> bool {
    !matches!(test.status, Status::Accepted | Status::Skipped)
}

fn letter(status: Status) -> String {
    match status {
        Status::Accepted => ".".to_owned(),
        Status::Skipped => "-".to_owned(),
        _ => status.name()[..1].to_uppercase(),
    }
}
