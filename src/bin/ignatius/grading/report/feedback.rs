//! A text for each solution, which a teacher can hand back as it is.

use super::wording;
use crate::console::{Diagnostic, FileError, shown, unwritable};
use crate::disk::folder_of;
use crate::grading::results::{Grade, Verdict};
use crate::ownership::{Export, ExportKind, FEEDBACK_OPENING};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub struct Feedback {
    folder: PathBuf,
    /// One file that cannot be written must not cost the others.
    errors: Mutex<Vec<FileError>>,
}

impl Feedback {
    /// Makes the folder, so that a wrong path fails before the long work.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| unwritable(folder))?;
        Ok(Self { folder: folder.to_owned(), errors: Mutex::default() })
    }

    /// Writes the feedback on the solution whose path from the graded folder is `name`.
    pub fn write(&self, name: &Path, grade: &Grade) {
        // An error about the graded folder itself is nobody's feedback.
        if name.as_os_str().is_empty() {
            return;
        }
        let mut path = self.folder.join(name).into_os_string();
        path.push(".txt");
        let path = PathBuf::from(path);
        if let Err(error) = self.save(&path, &render(name, grade)) {
            let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
            errors.push(FileError::new(&path, error));
        }
    }

    fn save(&self, path: &Path, text: &str) -> Result<()> {
        for step in path.ancestors().take_while(|step| *step != self.folder) {
            ensure!(!step.is_symlink(), "will not write through the link {}", shown(step));
        }
        fs::create_dir_all(folder_of(path)).with_context(|| unwritable(path))?;
        Export::prepare(path, ExportKind::Feedback)?.save(text.as_bytes())
    }

    pub fn into_errors(self) -> Vec<FileError> {
        let mut errors = self.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
        errors.sort_by(|first, second| first.path.cmp(&second.path));
        errors
    }
}

fn render(name: &Path, grade: &Grade) -> String {
    let mut text = format!("Verdict: {}", grade.verdict.label().words());
    if let Some(test) = &grade.failed_test {
        text += &format!(", {}", wording::on_test(test));
    }
    text.push('\n');
    if grade.verdict == Verdict::Error {
        text += "    It could not be judged. That says nothing about whether it is right.\n";
    }
    text.extend(grade.diagnostic.iter().map(Diagnostic::indented));
    if let Some(score) = wording::score(grade) {
        text += &format!("\nMarks: {score}\n");
    }
    for note in &grade.notes {
        text += &format!("\nNote: {note}\n");
    }
    text += &grade.explanation;
    let failed = wording::failed_tests(grade);
    if !failed.is_empty() {
        text += &format!("\nThe tests that it did not pass:\n{failed}");
    }
    if let Some(input) = &grade.large_input {
        text += &format!("\nThe input that it fails on:\n\n{input}");
    }
    // The rest of the path is the teacher's own business.
    if name.extension().is_some() {
        text = text.replace(&shown(&grade.path), &shown(name));
    }
    let text = format!("{FEEDBACK_OPENING}{}\n\n{text}", shown(name));
    anstream::adapter::strip_str(&text).to_string()
}
