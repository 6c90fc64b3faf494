//! Finding the solutions that the arguments of `grade` name.

use super::language::Language;
use crate::corpus::find::{Found, walk};
use crate::corpus::layout::{Role, natural_key};
use crate::diagnostic::Diagnostic;
use crate::disk;
use crate::outcome::Outcome;
use crate::quote::shown;
use crate::sys::process::is_executable;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Submissions {
    /// In the order of the arguments, and in natural order within a folder.
    pub solutions: Vec<PathBuf>,
    /// The other files in the folders. One of them may be somebody's work, so they are mentioned.
    pub others: Vec<PathBuf>,
    pub errors: Vec<Outcome>,
}

impl Submissions {
    pub fn find(arguments: &[PathBuf]) -> Self {
        let mut submissions = Self::default();
        for argument in arguments {
            if argument.is_dir() {
                submissions.add_folder(argument);
            } else {
                submissions.solutions.push(argument.clone());
            }
        }
        let mut seen = HashSet::new();
        submissions.solutions.retain(|solution| seen.insert(solution.clone()));
        submissions
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut files = Vec::new();
        for found in walk(folder) {
            match found {
                Found::File(path) => files.push(path),
                Found::Folder(_) | Found::FolderLink(_) => {}
                Found::Unreadable(error) => self.errors.push(*error),
            }
        }
        files.sort_by_cached_key(|path| natural_key(path));
        let before = self.solutions.len();
        for file in files {
            if Language::of(&file).is_some() || is_program(&file) {
                self.solutions.push(file);
            } else if matches!(Role::of(&file), Role::Other | Role::Bare)
                || file.extension() == Some("txt".as_ref())
            {
                self.others.push(file);
            }
        }
        if self.solutions.len() == before {
            let diagnostic =
                Diagnostic::new(format!("there are no solutions in {}", shown(folder)))
                    .with_hint("a solution is a source file or an executable");
            self.errors.push(Outcome::error(folder, diagnostic));
        }
    }
}

/// On a USB stick or a share every file may be marked executable, so we look at its first bytes too.
fn is_program(path: &Path) -> bool {
    // These open a script, and a program of Linux, Windows or macOS.
    const OPENINGS: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"];
    let Ok(Some(start)) = disk::read_start(path, 8) else { return false };
    is_executable(path) && OPENINGS.iter().any(|opening| start.starts_with(opening))
}
