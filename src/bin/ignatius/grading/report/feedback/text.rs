//! What a student is told. It has nothing of a private test but its verdict.

use crate::console::{replace_path, shown};
use crate::grading::report::wording;
use crate::grading::results::{Grade, Origin, Standing, Verdict};
use std::path::{Path, PathBuf};

pub const OPENING: &str = "Feedback from ignatius on ";

/// The names of more tests than this would only bury the rest.
const TESTS_NAMED: usize = 5;

/// The feedback on the solution whose path from the graded folder is `name`. Each of the teacher's
/// `places` is called by its last part alone.
pub fn render(name: &Path, grade: &Grade, places: &[PathBuf]) -> String {
    let is_private = grade.has_failed_in_private();
    let mut text = format!("Verdict: {}", grade.verdict.label().words());
    if is_private {
        text += ", on a private test";
    } else if let Some(test) = grade.failed_test.as_ref().filter(|it| it.origin == Origin::Corpus) {
        text += &format!(", {}", wording::on_test(test));
    }
    text.push('\n');
    if grade.verdict == Verdict::Error {
        text += "    It could not be judged. That says nothing about whether it is right.\n";
    }
    // What the student must act on comes first, and the marks after it.
    if !is_private {
        text += &reason(grade);
    }
    text += &grade.compiler_warnings;
    if !is_private {
        text += grade.explanation.trim_end_matches('\n');
        text += if grade.explanation.is_empty() { "" } else { "\n" };
    }
    for note in &grade.notes {
        text += &format!("\nNote: {note}\n");
    }
    if let Some(score) = wording::score(grade) {
        text += &format!("\nMarks: {score}\n{}", private_tests(grade));
    }
    // A student can open neither a private test nor a built-in one.
    let public = grade.tests.iter().filter(|result| result.test.origin == Origin::Corpus);
    let others = public.filter(|result| Some(&result.test) != grade.failed_test.as_ref());
    let failed = wording::failed_tests(others, TESTS_NAMED);
    if !failed.is_empty() {
        text += &format!("It also failed:\n{failed}");
    }
    if let Some(input) = grade.large_input.as_ref().filter(|_| !is_private) {
        text += &format!("\nThe input that it fails on:\n\n{input}");
    }
    let text = anstream::adapter::strip_str(&text).to_string();
    let text = without_places(text, &grade.path, name, places);
    let mut opening = format!("{OPENING}{}\n\n", shown(name));
    if let Standing::Behind(best) = &grade.standing {
        opening += &format!("Your mark comes from {}, and not from this file.\n\n", shown(best));
    }
    opening + &text
}

/// What went wrong. If a smaller input is shown, it is told of that one alone.
fn reason(grade: &Grade) -> String {
    if let Some(diagnostic) = &grade.on_smaller_input {
        return format!(
            "It fails on a smaller input too, which is shown below:\n{}",
            diagnostic.indented()
        );
    }
    let Some(diagnostic) = &grade.diagnostic else { return String::new() };
    let text = diagnostic.indented();
    // The message of a compile error only repeats one of the compiler's lines.
    let is_repeated = grade.verdict == Verdict::CompileError && !diagnostic.detail.is_empty();
    text.split_inclusive('\n').skip(usize::from(is_repeated)).collect()
}

/// A line such as `Private tests: 1 of 2 passed, 1 wrong answer`, if there are any.
fn private_tests(grade: &Grade) -> String {
    let Some(score) = grade.private_score() else { return String::new() };
    let private = grade.tests.iter().filter(|result| result.test.origin == Origin::Private);
    let count = |verdict| private.clone().filter(|result| result.verdict == verdict).count();
    let mut line = format!("Private tests: {} of {} passed", score.passed, score.total);
    for verdict in Verdict::ALL.into_iter().filter(|&it| it != Verdict::Accepted && count(it) > 0) {
        let words =
            if verdict == Verdict::Skipped { "not run".into() } else { verdict.label().words() };
        line += &format!(", {} {words}", count(verdict));
    }
    line + "\n"
}

/// Where things lie on the teacher's disk is the teacher's own business.
fn without_places(mut text: String, solution: &Path, name: &Path, places: &[PathBuf]) -> String {
    let folder_of = |file: &Path| shown(file.with_file_name(""));
    if solution.has_root() && solution.parent().and_then(Path::parent).is_some() {
        text = replace_path(&text, &folder_of(solution), &folder_of(name));
    } else if name.extension().is_some() {
        text = replace_path(&text, &shown(solution), &shown(name));
    }
    for place in places {
        text =
            replace_path(&text, &shown(place), &shown(place.file_name().unwrap_or(".".as_ref())));
    }
    text
}
