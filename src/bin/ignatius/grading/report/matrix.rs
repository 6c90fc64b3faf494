//! For a problem setter: which test catches which solution.

use crate::console::shown;
use crate::grading::results::{Grade, Verdict};
use ignatius::counted;
use unicode_width::UnicodeWidthStr;

const KEY: &str = ". passed  W wrong answer  T time  M memory  O output  C crash  - not run";

/// A row for each test that catches something, and a column for each solution that is caught. It is
/// empty unless several solutions have run on all the tests.
pub fn render(grades: &[Grade], width: usize) -> String {
    let has_run = |grade: &&Grade| grade.cost.is_some() && !grade.tests.is_empty();
    let solutions: Vec<_> = grades.iter().filter(has_run).collect();
    if solutions.len() < 2 {
        return String::new();
    }
    let (passed, caught): (Vec<&Grade>, Vec<&Grade>) =
        solutions.iter().partition(|solution| solution.verdict == Verdict::Accepted);
    let tests = &solutions[0].tests;
    let catches =
        |test: &usize| caught.iter().any(|solution| solution.tests[*test].verdict.is_failure());
    let (rows, idle): (Vec<_>, Vec<_>) = (0..tests.len()).partition(catches);
    let name_width =
        rows.iter().map(|&row| shown(&tests[row].test.path).width()).max().unwrap_or(0);
    let cell_width = caught.len().to_string().len() + 1;
    let columns_per_block = (width.saturating_sub(name_width) / cell_width).max(10);

    let mut text = String::from("\n");
    for first in (0..caught.len()).step_by(columns_per_block) {
        let columns = first..caught.len().min(first + columns_per_block);
        text += &" ".repeat(name_width);
        text.extend(columns.clone().map(|column| format!("{:>cell_width$}", column + 1)));
        for &row in &rows {
            let name = shown(&tests[row].test.path);
            text += &format!("\n{name}{}", " ".repeat(name_width - name.width()));
            for solution in &caught[columns.clone()] {
                text += &format!("{:>cell_width$}", letter(solution.tests[row].verdict));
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
    if !passed.is_empty() {
        let names: Vec<_> = passed.iter().map(|solution| shown(&solution.path)).collect();
        text += &format!("Passed every test: {}\n", names.join(", "));
    }
    let names: Vec<_> = idle.iter().map(|&row| shown(&tests[row].test.path)).collect();
    if !names.is_empty() {
        text += &format!("{} caught nobody: {}\n", counted(names.len(), "test"), names.join(", "));
    }
    text += "`ignatius coverage` names the mistakes that a folder of tests could let through.\n";
    text + "\n"
}

fn letter(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted => ".".to_owned(),
        Verdict::Skipped => "-".to_owned(),
        _ => verdict.label().name[..1].to_uppercase(),
    }
}
