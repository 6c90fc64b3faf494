//! Results as JSON.

use crate::console::{FileError, Json};
use crate::grading::results::{Cost, Grade, Origin, Verdict};
use crate::grading::suite::loader::LeftOut;

/// The line about a file that could not be used.
pub fn file_error(error: &FileError) -> Json {
    Json::of_type("file")
        .with_path("path", &*error.path)
        .with("status", Verdict::Error.label().name)
        .with_diagnostic(Some(&error.diagnostic))
}

/// The lines of a solution's tests, and then its own.
pub fn solution(grade: &Grade) -> Vec<Json> {
    let opening = |kind| Json::of_type(kind).with_path("path", &*grade.path);
    if grade.verdict == Verdict::Skipped {
        let reason = grade.diagnostic.as_ref().map(|it| it.in_one_line());
        return vec![opening("warning").with("message", reason)];
    }
    let mut lines = Vec::new();
    for result in &grade.tests {
        let json = opening("test")
            .with("status", result.verdict.label().name)
            .with_path("case", &*result.test.path)
            .with("private", (result.test.origin == Origin::Private).then_some(true))
            .with("mazes", result.mazes);
        lines.push(with_cost(json, result.cost).with_diagnostic(result.diagnostic.as_ref()));
    }
    let json = opening("solution")
        .with("status", grade.verdict.label().name)
        .with_path("case", grade.failed_test.as_ref().map(|test| &*test.path));
    let json = with_cost(json, grade.cost)
        .with_path("submission", &*grade.submission)
        .with("passed", grade.score().map(|score| score.passed))
        .with_path("saved", grade.saved.as_deref())
        .with("total", grade.score().map(|score| score.total));
    lines.push(json.with_diagnostic(grade.diagnostic.as_ref()));
    lines
}

pub fn left_out(file: &LeftOut) -> Json {
    Json::of_type("left_out")
        .with_path("path", &*file.path)
        .with("mazes", file.mazes)
        .with("reason", if file.same_as.is_some() { "repeated" } else { "not_judge_legal" })
        .with_path("same_as", file.same_as.as_deref())
}

fn with_cost(json: Json, cost: Option<Cost>) -> Json {
    let Some(cost) = cost else { return json };
    json.with("seconds", cost.time.as_micros() as f64 / 1e6)
        .with("memory_kib", cost.peak_bytes / 1024)
}
