//! Reports for CI dashboards. A test case fails exactly where the exit code does.

use super::diagnostic::Diagnostic;
use super::label::{Label, Severity};
use super::quote::shown;
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

pub struct Junit {
    /// GitLab drops test cases whose names repeat. So each command has a class of its own, and a
    /// name that comes again gets a number.
    class: String,
    uses_of_name: HashMap<String, usize>,
    cases: Vec<TestCase>,
}

impl Junit {
    pub fn of_command(command: &str) -> Self {
        Self {
            class: format!("{}.{command}", env!("CARGO_PKG_NAME")),
            uses_of_name: HashMap::new(),
            cases: Vec::new(),
        }
    }

    /// Adds a test case, and gives it back for any further facts.
    pub fn add(
        &mut self,
        name: String,
        file: &Path,
        label: Label,
        cause: Option<&Diagnostic>,
    ) -> &mut TestCase {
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
        let uses = self.uses_of_name.entry(name.clone()).or_default();
        *uses += 1;
        let name = if *uses > 1 { format!("{name} ({uses})") } else { name };
        let mut case = TestCase::new(name, status);
        case.set_classname(&self.class).set_time(Duration::ZERO);
        case.extra.insert("file".into(), shown(file).into());
        let place = self.cases.len();
        self.cases.push(case);
        &mut self.cases[place]
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut suite = TestSuite::new(self.class);
        let time = self.cases.iter().filter_map(|case| case.time).sum();
        suite.set_time(time).add_test_cases(self.cases);
        let mut report = Report::new(env!("CARGO_PKG_NAME"));
        Ok(report.set_time(time).add_test_suite(suite).to_string()?.into_bytes())
    }
}
