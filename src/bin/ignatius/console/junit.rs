//! Reports for CI dashboards. A test case fails exactly where the exit code does.

use super::diagnostic::Diagnostic;
use super::label::{Label, Severity};
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub struct Junit {
    /// GitLab drops test cases whose names repeat, so each command has a class of its own.
    class: String,
    cases: Vec<TestCase>,
}

impl Junit {
    pub fn of_command(command: &str) -> Self {
        Self { class: format!("{}.{command}", env!("CARGO_PKG_NAME")), cases: Vec::new() }
    }

    /// Adds a test case, and gives it back for any further facts.
    pub fn add(&mut self, name: String, label: Label, cause: Option<&Diagnostic>) -> &mut TestCase {
        let mut status = match label.severity {
            Severity::Fine | Severity::Notice => TestCaseStatus::success(),
            Severity::Skipped => TestCaseStatus::skipped(),
            Severity::Failure => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Severity::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        };
        status.set_type(label.name).set_message(label.words());
        if let Some(diagnostic) = cause {
            status.set_message(&diagnostic.message).set_description(diagnostic.plain());
        }
        let mut case = TestCase::new(name, status);
        case.set_classname(&self.class);
        let place = self.cases.len();
        self.cases.push(case);
        &mut self.cases[place]
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut suite = TestSuite::new(self.class);
        suite.add_test_cases(self.cases);
        Ok(Report::new(env!("CARGO_PKG_NAME")).add_test_suite(suite).to_string()?.into_bytes())
    }
}
