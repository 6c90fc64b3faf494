//! Reports for CI dashboards: a test case for each file, failing exactly where the exit code does.

use crate::corpus::create_export;
use crate::finding::unwritable;
use crate::outcome::{Exit, Outcome, Status};
use crate::wording::shown;
use anyhow::{Context, Result};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

const NAME: &str = env!("CARGO_PKG_NAME");

pub(super) struct Junit {
    path: PathBuf,
    file: File,
    suite: TestSuite,
}

impl Junit {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), file: create_export(path)?, suite: TestSuite::new(NAME) })
    }

    pub fn add(&mut self, outcome: &Outcome, exit: Exit) {
        let mut status = match exit {
            Exit::Success if outcome.status == Status::Skipped => TestCaseStatus::skipped(),
            Exit::Success => TestCaseStatus::success(),
            Exit::Failure => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Exit::Trouble => TestCaseStatus::non_success(NonSuccessKind::Error),
        };
        status.set_type(outcome.status.name()).set_message(outcome.status.words());
        if let Some(finding) = &outcome.finding {
            status.set_message(&finding.message).set_description(finding.diagnostic().to_string());
        }
        let mut case = TestCase::new(shown(&outcome.path), status);
        case.set_classname(NAME).time = outcome.time;
        self.suite.add_test_case(case);
    }

    pub fn save(mut self) -> Result<()> {
        let xml = Report::new(NAME).add_test_suite(self.suite).to_string()?;
        self.file.write_all(xml.as_bytes()).with_context(|| unwritable(&self.path))
    }
}
