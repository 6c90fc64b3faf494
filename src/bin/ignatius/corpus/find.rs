//! Finding the inputs under the PATHs, and all else that a report must mention.

use super::case::{Case, folder_of};
use super::names::{Role, is_passed_over, natural_key};
use super::orphans;
use super::read::{is_absence, is_absent, is_misnamed_input};
use super::root::{CASES, Root, or_here};
use super::staging::clear_if_dead;
use super::update::{is_our_refusal, remove};
use crate::finding::{Finding, unreadable};
use crate::outcome::{Outcome, Task};
use crate::wording::{pasteable, shown};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// One line of the coming report.
pub enum Entry {
    Case(Case),
    /// An orphan, or an error that the walk met.
    Known(Outcome),
}

impl Entry {
    pub fn path(&self) -> &Path {
        match self {
            Self::Case(case) => &case.input,
            Self::Known(outcome) => &outcome.path,
        }
    }
}

#[derive(Default)]
pub struct Survey {
    /// In natural order.
    pub entries: Vec<Entry>,
    /// Files that hold mazes but are not named as inputs.
    pub misnamed: Vec<PathBuf>,
    /// Temporary files, and what belonged to inputs that are gone.
    pub(super) litter: Vec<PathBuf>,
    /// Nothing was hidden from the walk, so what it did not find is absent.
    pub complete: bool,
}

impl Survey {
    pub fn of(roots: &[Root], task: Task) -> Self {
        let mut survey = Self { complete: true, ..Self::default() };
        for root in roots {
            survey.add(root, task);
        }
        survey.entries.sort_by_cached_key(|entry| natural_key(entry.path()));
        survey.misnamed.sort_by_cached_key(|path| natural_key(path));
        if roots.len() > 1 {
            survey.drop_repeats();
        }
        survey.mark_twins();
        survey
    }

    /// Clears the litter. What cannot be removed is harmless, and is tried again next time.
    pub fn sweep(&self) {
        for path in &self.litter {
            match Role::of(path) {
                Role::Temporary => clear_if_dead(path),
                _ if self.complete => drop(remove(path)),
                _ => {}
            }
        }
    }

    pub(super) fn add_error(&mut self, outcome: Outcome) {
        self.complete = false;
        self.entries.push(Entry::Known(outcome));
    }

    fn add(&mut self, root: &Root, task: Task) {
        let path = or_here(&root.path);
        if !path.is_dir() {
            return match check_named(path) {
                Ok(()) => self.entries.push(Entry::Case(root.case(path))),
                Err(finding) => self.add_error(Outcome::error(path, *finding)),
            };
        }
        let mut stores = vec![root.snapshots.clone()];
        for found in walk(&root.path) {
            match found {
                Ok((path, Some(Role::Input))) => self.entries.push(Entry::Case(root.case(&path))),
                Ok((path, Some(Role::Temporary))) => self.litter.push(path),
                Ok((path, Some(Role::Refusal))) => {
                    if is_absent(&path.with_extension("")) && is_our_refusal(&path) {
                        self.litter.push(path);
                    }
                }
                Ok((path, Some(Role::Other))) if is_misnamed_input(&path) => {
                    self.misnamed.push(path)
                }
                Ok((path, None)) if path.ends_with(CASES) => stores.push(root.mirror(&path)),
                Ok(_) => {}
                Err(outcome) => self.add_error(*outcome),
            }
        }
        if task != Task::Judge {
            orphans::add(self, root, stores);
        }
    }

    /// PATHs may overlap, under any of their names.
    fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        self.entries.retain(|entry| {
            let (path, folder) = (entry.path(), folder_of(entry.path()));
            let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
            seen.insert((folder, path.file_name().map(ToOwned::to_owned)))
        });
    }

    fn mark_twins(&mut self) {
        let mut first_owners: HashMap<_, &mut Case> = HashMap::new();
        for entry in &mut self.entries {
            let Entry::Case(case) = entry else { continue };
            match first_owners.get_mut(case.snapshot.as_os_str()) {
                // Within one folder they share the `.out` too, which the pipeline finds.
                Some(first) if first.input.parent() == case.input.parent() => {}
                Some(first) => {
                    (first.twin, case.twin) = (Some(case.input.clone()), Some(first.input.clone()));
                }
                None => drop(first_owners.insert(case.snapshot.clone().into_os_string(), case)),
            }
        }
    }
}

fn check_named(path: &Path) -> Result<(), Box<Finding>> {
    let finding = match path.metadata() {
        Ok(metadata) if metadata.is_file() && Role::of(path) == Role::Input => return Ok(()),
        Ok(_) => Finding::new(format!("{} is not a folder or a *.in or *.txt file", shown(path)))
            .with_hint(format!(
                "rename it, or print its answer: ignatius solve {}",
                pasteable(path)
            )),
        Err(error) if is_absence(&error) => Finding::new(format!("{} does not exist", shown(path)))
            .with_hint("name a folder of *.in files, or one such file; the default is ./cases"),
        Err(error) => Finding::new(format!("{}: {error}", unreadable(path))),
    };
    Err(Box::new(finding))
}

/// The files below `folder` with their roles, and the folders with none. Links to files count, and
/// a link that leads nowhere too, so that it is reported.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<(PathBuf, Option<Role>), Box<Outcome>>> {
    let entries = WalkDir::new(or_here(folder)).min_depth(1).into_iter().filter_entry(|entry| {
        !is_passed_over(entry.file_name())
            || (entry.file_type().is_file() && Role::of(entry.path()) == Role::Temporary)
    });
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            let (path, kind) = (folder.join(entry.relative_path()), entry.file_type());
            let is_file = kind.is_file()
                || (kind.is_symlink() && path.metadata().map_or(true, |target| target.is_file()));
            let role = is_file.then(|| Role::of(&path));
            (is_file || kind.is_dir()).then_some(Ok((path, role)))
        }
        Err(error) => {
            let path = error.path().unwrap_or(folder);
            let cause = error.io_error().filter(|cause| !is_absence(cause))?;
            let finding = Finding::new(format!("{}: {cause}", unreadable(path)));
            Some(Err(Box::new(Outcome::error(path, finding))))
        }
    })
}
