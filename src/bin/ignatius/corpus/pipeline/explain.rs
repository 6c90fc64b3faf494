//! Putting a decision into words for the report.

use super::changes;
use super::decide::{Action, Decision, Out, Reason};
use super::examine::Examination;
use crate::corpus::layout::Case;
use crate::diagnostic::Diagnostic;
use crate::outcome::Status;
use crate::quote::shown;
use anyhow::Result;

/// The diagnostic that goes with the status of `decision`.
pub fn diagnostic(
    case: &Case,
    answer: &str,
    examination: &Examination,
    decision: &Decision,
) -> Result<Option<Diagnostic>> {
    let problem = match decision.reason {
        Reason::None => None,
        Reason::Snapshot if decision.status != Status::Error => {
            return changes(case, answer, examination, decision.status);
        }
        Reason::Snapshot => examination.snapshot.problem.clone(),
        Reason::Pending => examination.pending.problem.clone(),
        Reason::Out => examination.out.problem.clone(),
        Reason::Expected => examination.expected.problem.clone(),
        Reason::NotSeenYet => Some(
            Diagnostic::new("not accepted: the input changed after its pending snapshot was made")
                .with_hint(format!("look at it again, then accept: {}", case.command("run"))),
        ),
    };
    if decision.status != Status::Disputed {
        return Ok(problem);
    }
    let is_moved = decision.reason == Reason::Out && decision.actions.contains(&Action::BackUpOut);
    let advice = if is_moved { "" } else { "correct or delete it; " };
    Ok(problem.map(|problem| {
        let command = case.show_command(problem.maze.unwrap_or(1));
        problem.with_hint(format!("{advice}to see our route: {command}"))
    }))
}

fn changes(
    case: &Case,
    answer: &str,
    examination: &Examination,
    status: Status,
) -> Result<Option<Diagnostic>> {
    let Some(body) = examination.stored.body() else { return Ok(None) };
    let changes = changes::describe(body, answer)?;
    if status == Status::Accepted {
        return Ok(Some(Diagnostic::new(changes.message)));
    }
    Ok(Some(changes.with_hint(format!("to accept it: {}", case.command("accept")))))
}

/// What is wrong with a `.out` that is not ours. Gives `None` for any other.
pub fn fault_of_out(case: &Case, examination: &Examination) -> Option<String> {
    match examination.out.fact {
        Out::Wrong => Some(format!("it fails the check: {}", examination.out.problem.as_ref()?)),
        Out::NoAnswer => Some(format!("it holds no answer to {}", shown(&case.input))),
        _ => None,
    }
}
