//! The half of the pipeline that writes: a plan of the files that must change, then its commit.

use super::case::{Case, folder_of};
use super::examine::{Exam, check};
use super::names::spellings;
use super::read::{is_absence, read_start};
use super::snapshot::{self, Stored};
use super::staging::Staged;
use crate::finding::{Finding, unwritable};
use crate::outcome::{Outcome, Status, Task};
use crate::wording::shown;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The slow part is done; what is left is renames and removals.
pub(super) enum Action {
    /// Move somebody else's `.out` aside, and say this of it.
    BackUp(PathBuf, String),
    Commit(Staged),
    Remove(PathBuf),
    SyncFolderOf(PathBuf),
}

/// Plans the `.out` and the snapshots for an answer, and marks the outcome if that accepts it.
/// What is planned before an error stands, so trouble with the snapshots does not cost the `.out`.
pub(super) fn plan_answer(
    case: &Case,
    exam: &mut Exam,
    task: Task,
    plan: &mut Vec<Action>,
) -> Result<()> {
    let Exam { outcome, answer: Some(answer), snapshot } = exam else { return Ok(()) };
    let pending = Stored::load(&case.pending())?;
    let has_pending = !matches!(pending, Stored::Absent);
    let accepts = task == Task::Accept && outcome.status != Status::Ok;
    if accepts {
        if !matches!(outcome.status, Status::New | Status::Changed) {
            return Ok(());
        }
        if has_pending && pending.answer() != Some(answer) {
            let hint = format!("look at it again, then accept: {}", case.command("run"));
            let message = "not accepted: the input changed after its pending snapshot was made";
            outcome.finding = Some(Finding::new(message).with_hint(hint));
            return Ok(());
        }
    }
    // The `.out` goes first: if we die in between, it equals the answer and is still ours.
    plan.extend(plan_out(case, answer, [snapshot.answer(), pending.answer()])?);
    if accepts {
        plan.push(Action::Commit(snapshot::stage(&case.snapshot, answer)?.synced()?));
        plan.push(Action::SyncFolderOf(case.snapshot.clone()));
        outcome.status = Status::Accepted;
        outcome.finding = outcome.finding.take().map(|changes| Finding::new(changes.message));
    }
    if accepts || snapshot.answer() == Some(answer) {
        plan.extend(has_pending.then(|| Action::Remove(case.pending())));
    } else if pending.answer() != Some(answer) {
        plan.push(Action::Commit(snapshot::stage(&case.pending(), answer)?));
    }
    Ok(())
}

fn plan_out(case: &Case, answer: &str, earlier: [Option<&str>; 2]) -> Result<Vec<Action>> {
    let (path, mut plan) = (case.out(), Vec::new());
    let longest = earlier.iter().flatten().map(|text| text.len()).fold(answer.len(), usize::max);
    match read_start(&path, longest + 1)? {
        Some(old) if old == answer.as_bytes() => return Ok(plan),
        Some(old) if !earlier.iter().flatten().any(|text| text.as_bytes() == old) => {
            let verdict = match check(case, &path)? {
                Some(fault) => format!("it fails the check: {fault}"),
                None => "it passes the check".to_owned(),
            };
            plan.push(Action::BackUp(path.clone(), verdict));
        }
        _ => {}
    }
    plan.push(Action::Commit(Staged::new(&path, &[answer])?));
    Ok(plan)
}

/// Plans the `.error` file: the diagnostic while the outcome is an error, else none.
pub(super) fn plan_refusal(case: &Case, outcome: &Outcome, task: Task) -> Result<Option<Action>> {
    let path = case.refusal();
    let Some(finding) = outcome.finding.as_ref().filter(|_| outcome.status == Status::Error) else {
        return Ok(is_our_refusal(&path).then_some(Action::Remove(path)));
    };
    let text = anstream::adapter::strip_str(&finding.diagnostic().to_string()).to_string();
    let is_due = task == Task::Run
        && !case.is_gone()
        && read_start(&path, text.len() + 1)?
            .is_none_or(|old| old != text.as_bytes() && is_our_refusal(&path));
    is_due.then(|| Staged::new(&path, &[&text]).map(Action::Commit)).transpose()
}

pub(super) fn is_our_refusal(path: &Path) -> bool {
    let opening = format!("{}: ", Finding::LABEL).into_bytes();
    read_start(path, opening.len()).is_ok_and(|start| start == Some(opening))
}

/// Carries out a plan, and adds a notice for each backup to `outcome`.
pub(super) fn commit(plan: Vec<Action>, outcome: &mut Outcome) -> Result<()> {
    for action in plan {
        match action {
            Action::BackUp(path, verdict) => {
                let [from, to] = [&path, &back_up(&path)?].map(shown);
                outcome.alert = Some(format!("{from} was not ours, so it is now {to}; {verdict}"));
            }
            Action::Commit(staged) => staged.commit()?,
            Action::Remove(path) => remove(&path)?,
            Action::SyncFolderOf(path) => File::open(folder_of(&path))
                .and_then(|folder| folder.sync_all())
                .with_context(|| unwritable(&path))?,
        }
    }
    Ok(())
}

fn back_up(path: &Path) -> Result<PathBuf> {
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        if backup.symlink_metadata().is_err() {
            break;
        }
        backup = path.with_added_extension(format!("bak{number}"));
    }
    fs::rename(path, &backup).with_context(|| unwritable(&backup))?;
    Ok(backup)
}

/// Removes what only made sense while the input existed. Its `.out` and its snapshot stay.
pub fn forget(case: &Case) -> Result<()> {
    if is_our_refusal(&case.refusal()) {
        remove(&case.refusal())?;
    }
    let has_heir = spellings(&case.input).any(|other| other.is_file());
    if !has_heir && snapshot::is_ours(&case.pending())? {
        remove(&case.pending())?;
    }
    Ok(())
}

pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if is_absence(&error) => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", shown(path))),
    }
}
