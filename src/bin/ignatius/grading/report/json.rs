//! The results of `grade` as JSON records.

use crate::console::Printer;
use crate::console::json::{self, Details, LossyPath};
use crate::grading::results::{Cost, Grade, Origin, Verdict};
use crate::grading::suite::LeftOut;

/// Prints the records of a solution's tests, and then its own. One that was skipped is a warning.
pub fn print_solution(grade: &Grade, printer: &mut Printer) {
    if let Some(reason) = grade.diagnostic.as_ref().filter(|_| grade.verdict == Verdict::Skipped) {
        return printer.alert(&grade.path, &reason.in_one_line());
    }
    for result in &grade.tests {
        printer.json(json::Test {
            path: LossyPath(&grade.path),
            status: result.verdict.label().name,
            case: LossyPath(&result.test.path),
            private: (result.test.origin == Origin::Private).then_some(true),
            mazes: result.mazes,
            cost: result.cost.map(cost),
            message: result.diagnostic.as_ref().map(|it| it.message.as_str()),
            details: result.diagnostic.as_ref().map(Details::of),
        });
    }
    printer.json(json::Solution {
        path: LossyPath(&grade.path),
        status: grade.verdict.label().name,
        case: grade.failed_test.as_ref().map(|test| LossyPath(&test.path)),
        cost: grade.cost.map(cost),
        submission: LossyPath(&grade.submission),
        best: grade.is_best(),
        passed: grade.score().map(|score| score.passed),
        saved: grade.saved.as_deref().map(LossyPath),
        total: grade.score().map(|score| score.total),
        private_passed: grade.private_score().map(|score| score.passed),
        private_total: grade.private_score().map(|score| score.total),
        message: grade.diagnostic.as_ref().map(|it| it.message.as_str()),
        details: grade.diagnostic.as_ref().map(Details::of),
    });
}

pub fn left_out(file: &LeftOut) -> json::LeftOut<'_> {
    json::LeftOut {
        path: LossyPath(&file.path),
        mazes: file.mazes,
        reason: if file.same_as.is_some() { "repeated" } else { "not_judge_legal" },
        same_as: file.same_as.as_deref().map(LossyPath),
    }
}

fn cost(cost: Cost) -> json::Cost {
    json::Cost { seconds: cost.time.as_micros() as f64 / 1e6, memory_kib: cost.peak_bytes / 1024 }
}
