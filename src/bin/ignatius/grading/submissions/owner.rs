//! Which files are the work of the one who sent a solution. That goes by the disk alone, so it is
//! the same however the class is named.

use super::sent::{Sent, is_built};
use crate::corpus::layout::Ignores;
use crate::disk::{folder_of, real_path};
use crate::grading::compile::{Language, is_header, is_program, project_folder};
use std::path::{Path, PathBuf};

/// All its paths are real ones.
#[derive(Clone, Default)]
pub struct Owner {
    /// The solution itself, which is not followed if it is a link.
    solution: PathBuf,
    /// The student's own folder. All that really lies in it is theirs.
    folder: Option<PathBuf>,
    /// The folder in which they may use code that lies outside their own.
    shared: Option<PathBuf>,
    /// Whether that folder is a class, which also holds other people's code.
    has_classmates: bool,
}

impl Owner {
    /// The owner of a file that is named alone. They own the code of its project.
    pub fn alone(solution: &Path) -> Self {
        Self {
            solution: unfollowed(solution),
            shared: Some(project_folder(solution)),
            ..Self::default()
        }
    }

    /// The owner of a solution that is the `entry` of a class, or lies in it.
    pub fn in_class(solution: &Path, entry: &Path) -> Self {
        let class = real_path(folder_of(entry));
        // The "class" may be one student's project, whose `src` has an `include` beside it.
        let is_spread = class.starts_with(project_folder(solution));
        Self {
            solution: unfollowed(solution),
            folder: (solution != entry).then(|| real_path(entry)),
            shared: is_spread.then_some(class),
            has_classmates: true,
        }
    }

    pub fn owns(&self, file: &Path) -> bool {
        let real = real_path(file);
        if real == self.solution || self.folder.as_ref().is_some_and(|it| real.starts_with(it)) {
            return true;
        }
        let Some(shared) = self.shared.as_ref().filter(|it| real.starts_with(it)) else {
            return false;
        };
        let is_code = is_header(&real) || Language::of(&real).is_some();
        is_code && !(self.has_classmates && self.is_a_classmates(&real, shared))
    }

    /// Whether `file` is a program, is named after another one, or lies in a folder that holds one.
    fn is_a_classmates(&self, file: &Path, class: &Path) -> bool {
        if is_program(file) {
            return true;
        }
        if let Some(entry) = file.ancestors().skip(1).find(|it| it.parent() == Some(class)) {
            let sent = Sent::of(entry, true, &mut Ignores::default());
            return !sent.programs.is_empty() || sent.files.iter().any(|it| is_built(it));
        }
        file.file_stem() != self.solution.file_stem() && has_program_of_its_name(file)
    }
}

/// Whether a program lies beside `file`, and differs from it only in its ending.
pub fn has_program_of_its_name(file: &Path) -> bool {
    let mut namesakes = Language::all_extensions().map(|extension| file.with_extension(extension));
    namesakes.any(|it| it.is_file() && is_program(&it))
}

/// The real path of `path` itself, even if it is a link.
pub fn unfollowed(path: &Path) -> PathBuf {
    match path.file_name() {
        Some(name) => real_path(folder_of(path)).join(name),
        None => real_path(path),
    }
}
