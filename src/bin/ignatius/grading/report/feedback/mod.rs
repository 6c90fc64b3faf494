//! A folder with a text for each solution, which a teacher can hand back as it is.

mod text;

use super::Report;
use crate::console::{FileError, shown, unwritable};
use crate::corpus::find::{Found, walk};
use crate::corpus::layout::{has_extension, natural_key};
use crate::disk::content_hash;
use crate::disk::export::{Export, ExportKind, Gist, subject_of};
use crate::grading::results::Grade;
use crate::grading::submissions::{Submission, Submissions};
use anyhow::{Context, Result, ensure};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

pub const FEEDBACK: ExportKind = ExportKind {
    description: "feedback that ignatius wrote",
    opens_with: |opening| opening.contains(text::OPENING),
};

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

    /// Writes the feedback on one submission.
    pub fn write(&self, submission: &Submission, grade: &Grade, report: &mut Report) {
        let name = &submission.relative;
        // An error about the graded folder itself is nobody's feedback.
        if name.as_os_str().is_empty() {
            return;
        }
        let path = self.path_for(name);
        let text = text::render(name, grade, &self.places);
        let warn = |path: &Path, message: &str| report.printer.alert(path, message);
        let subject = subject_of([&submission.path]);
        let gist = Gist { subject, results: content_hash(grade.result().as_bytes()) };
        let saved = self
            .prepare(&path)
            .and_then(|file| file.save_keeping_edits(text.as_bytes(), self.folder, gist, warn));
        if let Err(error) = saved {
            report.file_error(FileError::new(&path, error));
        }
    }

    fn prepare(&self, path: &Path) -> Result<Export> {
        for step in path.ancestors().take_while(|step| *step != self.folder) {
            ensure!(!step.is_symlink(), "will not write through the link {}", shown(step));
        }
        Export::prepare(path, FEEDBACK)
    }

    /// Names the earlier feedback that is about nothing graded now, so that nobody hands it back.
    pub fn name_old_files(&self, report: &mut Report) {
        let all = self.submissions.all.iter();
        let current: HashSet<_> = all.map(|it| self.path_for(&it.relative)).collect();
        let mut old = Vec::new();
        for found in walk(self.folder) {
            let Found::File(path) = found else { continue };
            let name = path.strip_prefix(self.folder).unwrap_or(&path).with_extension("");
            let is_left = has_extension(&path, "txt") && !current.contains(&path);
            if is_left && self.submissions.would_include(&name) && FEEDBACK.is_kind_of(&path) {
                old.push(path);
            }
        }
        old.sort_by_cached_key(|path| natural_key(path));
        let message = "this earlier feedback is about a file that is gone; do not hand it back";
        old.iter().for_each(|path| report.printer.alert(path, message));
    }
}
