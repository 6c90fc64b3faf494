//! Reports for CI dashboards: a test case for each file, failing exactly where the exit code does.

use crate::console::diagnostic::Diagnostic;
use crate::console::quote::shown;
use crate::outcome::{Exit, Outcome, Status, Task};
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub fn render(outcomes: &[Outcome], task: Task) -> Result<Vec<u8>> {
    // GitLab drops test cases whose names repeat, so each command has a name of its own.
    let name = format!("{}.{}", env!("CARGO_PKG_NAME"), task.name());
    let mut suite = TestSuite::new(&name);
    for outcome in outcomes {
        let mut case = TestCase::new(shown(&outcome.path), status(outcome, task));
        case.set_classname(&name);
        case.time = outcome.usage.map(|usage| usage.wall_time);
        if let Some(agreement) = outcome.agreement() {
            case.set_system_out(agreement);
        }
        suite.add_test_case(case);
    }
    Ok(Report::new(env!("CARGO_PKG_NAME")).add_test_suite(suite).to_string()?.into_bytes())
}

fn status(outcome: &Outcome, task: Task) -> TestCaseStatus {
    let mut status = match task.exit(outcome.status) {
        Exit::Success if outcome.status == Status::Skipped => TestCaseStatus::skipped(),
        Exit::Success => TestCaseStatus::success(),
        Exit::Failure => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Exit::Trouble => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_type(outcome.status.name()).set_message(outcome.status.words());
    if let Some(mut diagnostic) = outcome.diagnostic.clone().or_else(|| usual_diagnostic(outcome)) {
        if let Some(cause) = diagnostic.cause {
            diagnostic.message = format!("{}: {}", cause.words(), diagnostic.message);
        }
        if let Some(question) = outcome.question_of_rename() {
            diagnostic.message += &format!(", and {question}");
        }
        status.set_message(&diagnostic.message).set_description(diagnostic.plain());
    }
    status
}

/// Other reports explain these statuses once, after the summary. A dashboard has no such place.
fn usual_diagnostic(outcome: &Outcome) -> Option<Diagnostic> {
    let path = shown(&outcome.path);
    match outcome.status {
        Status::New => Some(
            Diagnostic::new(format!("{path} has no snapshot yet"))
                .with_hint("store its answer with `ignatius review`, and commit the snapshot"),
        ),
        Status::Orphan => Some(
            Diagnostic::new(format!("no input uses {path}"))
                .with_hint("restore the input, or delete the snapshot with `ignatius prune`"),
        ),
        _ => None,
    }
}
