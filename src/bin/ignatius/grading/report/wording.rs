//! A result in words. The screen, feedback and `stress` all put theirs together from these parts.

use crate::console::{Text, shown};
use crate::grading::results::{Cost, Grade, Origin, TestName, TestResult, Verdict};
use crate::grading::suite::LeftOut;
use ignatius::counted;

/// The longest verdict of a test, and that of a solution, are this wide.
const TEST_WIDTH: usize = 12;
pub const GRADE_WIDTH: usize = 13;

const FILES_NAMED: usize = 2;

/// The line of one test, with its diagnostic.
pub fn test(result: &TestResult) -> Text {
    let mut facts = Vec::from_iter(result.mazes.map(|mazes| counted(mazes, "maze")));
    facts.extend(result.cost.into_iter().flat_map(cost));
    let label = result.verdict.label();
    let line = label.headline(TEST_WIDTH, &result.test.path, &facts) + "\n";
    label.with_diagnostic(line, result.diagnostic.as_ref())
}

/// The line of one solution, with its diagnostic.
pub fn grade(grade: &Grade) -> Text {
    let mut facts = Vec::from_iter(grade.failed_test.as_ref().map(on_test));
    facts.extend(score(grade));
    facts.extend(grade.cost.into_iter().flat_map(cost));
    let label = grade.verdict.label();
    let line = label.headline(GRADE_WIDTH, &grade.path, &facts) + "\n";
    label.with_diagnostic(line, grade.diagnostic.as_ref())
}

pub fn on_test(test: &TestName) -> String {
    match test.origin {
        Origin::Builtin => format!("on the built-in test {}", shown(&test.path)),
        Origin::Corpus => format!("on {}", shown(&test.path)),
        Origin::Private => format!("on the private test {}", shown(&test.path)),
    }
}

pub fn score(grade: &Grade) -> Option<String> {
    grade.score().map(|score| format!("{} of {} tests passed", score.passed, score.total))
}

/// The time and the memory.
pub fn cost(cost: Cost) -> [String; 2] {
    let clock = if cost.is_cpu_time { " CPU" } else { "" };
    let mebibytes = cost.peak_bytes as f64 / f64::from(1 << 20);
    [format!("{} ms{clock}", cost.time.as_millis()), format!("{mebibytes:.1} MiB")]
}

/// A line for each of the first `most` tests that a solution has failed, and one for those that were
/// then not run.
pub fn failed_tests<'a>(
    tests: impl Iterator<Item = &'a TestResult> + Clone,
    most: usize,
) -> String {
    let mut text = String::new();
    let failed: Vec<_> = tests.clone().filter(|result| result.verdict.is_failure()).collect();
    for result in failed.iter().take(most) {
        let verdict = result.verdict.label().words();
        text += &format!("    {verdict:<TEST_WIDTH$} {}\n", shown(&result.test.path));
    }
    if failed.len() > most {
        text += &format!("    and {} more\n", failed.len() - most);
    }
    let unrun = tests.filter(|result| result.verdict == Verdict::Skipped).count();
    if unrun > 0 && !text.is_empty() {
        text += &format!("    {} not run, after so many time-outs\n", counted(unrun, "test"));
    }
    text
}

/// What follows the verdict of a solution, to show where it goes wrong.
pub fn explanation(grade: &Grade) -> String {
    let picture = &grade.explanation;
    let Some(diagnostic) = &grade.on_smaller_input else { return picture.clone() };
    let mut text = format!("\nIt fails on this too, the smallest input that was found.\n{picture}");
    if grade.verdict == Verdict::WrongAnswer {
        text += &format!("    {}\n", diagnostic.message);
    }
    text
}

pub const FAILS_ON_EVERYTHING: &str = "it fails even on the simplest mazes";

/// Why a failure with this verdict could not be confirmed.
pub fn reason_for_doubt(verdict: Verdict) -> &'static str {
    if verdict == Verdict::TimeLimit {
        "it ends within twice the time limit, and so might pass on another day"
    } else {
        "it did not fail in the same way on a second try"
    }
}

/// A line for each reason why mazes were left out. It names all their files only if `is_verbose`.
pub fn left_out(all: &[LeftOut], is_verbose: bool) -> String {
    let (repeats, illegal): (Vec<_>, Vec<_>) = all.iter().partition(|file| file.same_as.is_some());
    let names = |files: &[&LeftOut]| {
        let mut names = Vec::new();
        for file in files.iter().take(if is_verbose { files.len() } else { FILES_NAMED }) {
            let same_as = file.same_as.as_ref().map(|first| format!(" (as {})", shown(first)));
            names.push(shown(&file.path) + &same_as.unwrap_or_default());
        }
        if names.len() < files.len() {
            names.push(format!("and {} more", files.len() - names.len()));
        }
        names.join(", ")
    };
    let mut text = String::new();
    if !illegal.is_empty() {
        let mazes = counted(illegal.iter().map(|file| file.mazes).sum(), "maze");
        let files = names(&illegal);
        text += &format!("{mazes} left out as not judge-legal (--all-mazes gives them): {files}\n");
    }
    if !repeats.is_empty() {
        let files = counted(repeats.len(), "file");
        text += &format!("{files} left out as repeated: {}\n", names(&repeats));
    }
    text
}
