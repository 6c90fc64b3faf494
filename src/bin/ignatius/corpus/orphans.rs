//! Snapshots whose input is gone. `accept --prune` deletes them, so every doubt counts against.

use super::find::{Entry, Survey, walk};
use super::names::{Role, spellings};
use super::read::is_absent;
use super::root::Root;
use super::snapshot;
use crate::outcome::{Outcome, Status};
use std::collections::HashSet;
use std::path::PathBuf;

/// Adds the orphans in `stores`, the folders of snapshots within `root`, and the litter there.
pub(super) fn add(survey: &mut Survey, root: &Root, mut stores: Vec<PathBuf>) {
    stores.sort();
    stores.dedup_by(|inner, outer| inner.starts_with(outer));
    let claimed: HashSet<_> = (survey.entries.iter())
        .filter_map(|entry| match entry {
            Entry::Case(case) => Some(case.snapshot.clone()),
            Entry::Known(_) => None,
        })
        .collect();
    let is_abandoned = |snapshot: &PathBuf| {
        !claimed.contains(snapshot)
            && root.mirrored(snapshot).all(|it| spellings(&it).all(|input| is_absent(&input)))
    };
    for found in stores.iter().flat_map(|store| walk(store)) {
        match found {
            Ok((path, Some(Role::Temporary))) => survey.litter.push(path),
            Ok((path, Some(Role::Pending))) if is_abandoned(&path.with_extension("")) => {
                survey.litter.extend(snapshot::is_ours(&path).unwrap_or(false).then_some(path));
            }
            Ok((path, Some(Role::Snapshot))) if is_abandoned(&path) => {
                match snapshot::is_ours(&path) {
                    Ok(true) => {
                        survey.entries.push(Entry::Known(Outcome::new(&path, Status::Orphan)))
                    }
                    Ok(false) => {}
                    Err(error) => survey.add_error(Outcome::error(&path, error)),
                }
            }
            Ok(_) => {}
            Err(outcome) => survey.add_error(*outcome),
        }
    }
}
