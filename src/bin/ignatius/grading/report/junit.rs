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
            if grade.verdict == Verdict::CompileError {
                junit.add(name, &grade.path, grade.verdict.label(), diagnostic.as_ref());
            } else {
                let case = junit.add(
                    name,
                    &grade.path,
                    result.verdict.label(),
                    result.diagnostic.as_ref(),
                );
                case.set_time(result.cost.unwrap_or_default().time);
            }
        }
    }
    junit.into_bytes()
}
