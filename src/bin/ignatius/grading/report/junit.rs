//! Grades as test cases for a CI dashboard.

use crate::console::{FileError, Junit, shown};
use crate::grading::results::{Grade, Verdict};
use anyhow::Result;

pub fn render(grades: &[Grade], errors: &[FileError]) -> Result<Vec<u8>> {
    let mut junit = Junit::of_command("grade");
    for error in errors {
        junit.add(shown(&error.path), &error.path, Verdict::Error.label(), Some(&error.diagnostic));
    }
    for grade in grades {
        let name = shown(&grade.path);
        let mut diagnostic = grade.diagnostic.clone();
        if grade.tests.is_empty() {
            if let (Some(diagnostic), Some(test)) = (&mut diagnostic, &grade.failed_test) {
                diagnostic.message = format!("on {}: {}", shown(&test.path), diagnostic.message);
            }
            let case =
                junit.add(name.clone(), &grade.path, grade.verdict.label(), diagnostic.as_ref());
            case.set_time(grade.cost.unwrap_or_default().time);
        }
        for result in &grade.tests {
            let name = format!("{name} on {}", shown(&result.test.path));
            let has_built = grade.verdict != Verdict::CompileError;
            let verdict = if has_built { result.verdict } else { grade.verdict };
            let cause = if has_built { &result.diagnostic } else { &grade.diagnostic };
            let case = junit.add(name, &grade.path, verdict.label(), cause.as_ref());
            case.set_time(result.cost.unwrap_or_default().time);
        }
    }
    junit.into_bytes()
}
