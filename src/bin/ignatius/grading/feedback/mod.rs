//! A folder with a text for each solution, which a teacher can hand back as it is.

mod text;

use super::report::Report;
use super::results::Grade;
use super::submissions::Submissions;
use crate::console::{FileError, shown, unwritable};
use crate::corpus::find::{Found, walk};
use crate::corpus::layout::{has_extension, natural_key};
use crate::disk::{self, folder_of, mark};
use crate::ownership::{Export, ExportKind, is_feedback};
use anyhow::{Context, Result, ensure};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Feedback<'a> {
    folder: &'a Path,
    submissions: &'a Submissions,
    /// The absolute paths that a text must not hold, the longest first.
    places: Vec<PathBuf>,
}

impl<'a> Feedback<'a> {
    /// Makes the folder, so that a wrong path fails before the long work.
    pub fn new(
        folder: &'a Path,
        submissions: &'a Submissions,
        mut places: Vec<PathBuf>,
    ) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| unwritable(folder))?;
        places.extend(std::env::current_dir());
        places.extend(std::env::home_dir());
        places.retain(|place| place.has_root() && place.parent().is_some());
        places.sort_by_key(|place| Reverse(place.as_os_str().len()));
        Ok(Self { folder, submissions, places })
    }

    fn path_for(&self, name: &Path) -> PathBuf {
        self.folder.join(name).with_added_extension("txt")
    }

    /// Writes the feedback on the solution whose path from the graded folder is `name`.
    pub fn write(&self, name: &Path, grade: &Grade, report: &mut Report) {
        // An error about the graded folder itself is nobody's feedback.
        if name.as_os_str().is_empty() {
            return;
        }
        let path = self.path_for(name);
        if let Err(error) = self.save(&path, &text::render(name, grade, &self.places), report) {
            report.file_error(FileError::new(&path, error));
        }
    }

    fn save(&self, path: &Path, text: &str, report: &mut Report) -> Result<()> {
        for step in path.ancestors().take_while(|step| *step != self.folder) {
            ensure!(!step.is_symlink(), "will not write through the link {}", shown(step));
        }
        fs::create_dir_all(folder_of(path)).with_context(|| unwritable(path))?;
        let export = Export::prepare(path, ExportKind::Feedback)?;
        export.save(text.as_bytes(), |path, message| report.printer.alert(path, message))?;
        mark::set_origin(path, &self.submissions.top);
        Ok(())
    }

    /// Removes the feedback on submissions that are gone. It only names what was edited, or what
    /// came from grading another folder.
    pub fn clear_stale(&self, report: &mut Report) {
        let all = self.submissions.all.iter();
        let current: HashSet<_> = all.map(|it| self.path_for(&it.relative)).collect();
        let mut stale = Vec::new();
        for found in walk(self.folder) {
            let Found::File(path) = found else { continue };
            let name = path.strip_prefix(self.folder).unwrap_or(&path).with_extension("");
            let is_left = has_extension(&path, "txt") && !current.contains(&path);
            if is_left && self.submissions.would_include(&name) && is_feedback(&path) {
                stale.push(path);
            }
        }
        stale.sort_by_cached_key(|path| natural_key(path));
        for path in stale {
            let is_ours = mark::is_marked(&path) && mark::has_origin(&path, &self.submissions.top);
            if !is_ours {
                let message = "this earlier feedback is about nothing that was graded now; it is \
                    kept, as it was edited or came from another folder";
                report.printer.alert(&path, message);
            } else if let Err(error) = disk::remove(&path) {
                report.file_error(FileError::new(&path, error));
            } else {
                report.printer.removed(&path);
                disk::remove_emptied(&path, self.folder);
            }
        }
    }
}
