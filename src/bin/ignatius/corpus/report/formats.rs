//! One outcome in each format.

use crate::console::json::{self, Details, LossyPath};
use crate::console::{Diagnostic, Junit, Label, Text, shown};
use crate::corpus::outcome::{Cause, Outcome, Status};
use anstyle::AnsiColor;
use ignatius::counted;
use std::path::PathBuf;

/// The longest status is this wide.
const STATUS_WIDTH: usize = 8;

pub fn human(outcome: &Outcome, label: Label) -> Text {
    label.with_diagnostic(heading(outcome, label), outcome.diagnostic.as_ref())
}

/// The lines about an outcome, less its diagnostic.
pub fn heading(outcome: &Outcome, label: Label) -> String {
    let mut facts = Vec::from_iter(outcome.mazes.map(|mazes| counted(mazes, "maze")));
    if outcome.cause == Some(Cause::InputEdited) {
        facts.push(Cause::InputEdited.words().to_owned());
    }
    facts.extend(agreement(outcome));
    if outcome.status == Status::Error {
        facts.extend(outcome.diagnostic.as_ref().and_then(Diagnostic::line_in_words));
    }
    let mut text = label.headline(STATUS_WIDTH, &outcome.path, &facts);
    if outcome.is_regression() {
        let loud = AnsiColor::Red.on_default().bold().invert();
        text += &format!(" {loud}REGRESSION{loud:#}: {}", Cause::AnswerChanged.words());
    }
    if let Some(question) = question_of_rename(outcome) {
        text += &format!("\n    {question}");
    }
    text + "\n"
}

pub fn json(outcome: &Outcome) -> json::File<'_> {
    let diagnostic = outcome.diagnostic.as_ref();
    json::File {
        path: LossyPath(&outcome.path),
        status: outcome.status.name(),
        mazes: outcome.mazes,
        agrees_with: outcome.agrees_with.iter().map(|path| LossyPath(path)).collect(),
        renamed_from: outcome.renamed_from.as_deref().map(LossyPath),
        message: diagnostic.map(|it| it.message.as_str()),
        cause: outcome.cause.map(Cause::name),
        details: diagnostic.map(Details::of),
    }
}

pub fn add_to_junit(outcome: &Outcome, label: Label, junit: &mut Junit) {
    let mut diagnostic = outcome.diagnostic.clone().or_else(|| usual_diagnostic(outcome));
    if let Some(Diagnostic { message, .. }) = &mut diagnostic {
        if let Some(cause) = outcome.cause {
            *message = format!("{}: {message}", cause.words());
        }
        if let Some(question) = question_of_rename(outcome) {
            *message += &format!(", and {question}");
        }
    }
    let case = junit.add(shown(&outcome.path), &outcome.path, label, diagnostic.as_ref());
    case.set_time(outcome.time);
    case.system_out = agreement(outcome).map(Into::into);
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

fn agreement(outcome: &Outcome) -> Option<String> {
    let beside = |path: &PathBuf| match path.file_name() {
        Some(name) if path.parent() == outcome.path.parent() => shown(name),
        _ => shown(path),
    };
    let names: Vec<_> = outcome.agrees_with.iter().map(beside).collect();
    (!names.is_empty()).then(|| format!("agrees with {}", names.join(" and ")))
}

fn question_of_rename(outcome: &Outcome) -> Option<String> {
    let orphan = shown(outcome.renamed_from.as_ref()?);
    Some(format!("the same answer as the orphan {orphan}; renamed?"))
}
