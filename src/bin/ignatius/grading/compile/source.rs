//! A program with the files that it may see, and our copies of them.

use super::table::Language;
use super::text;
use crate::console::{replace_path, shown};
use std::path::{Path, PathBuf};

/// Each name that our headers add to a source begins with this, which no user writes.
pub const PREFIX: &str = "ignatius_hdu_";

/// The copies lie in this folder of the build, so that none takes the name of a file of ours.
pub const CODE: &str = "ignatius-code/";

/// The files that a program may see besides itself. The paths are real ones.
#[derive(Clone, Default)]
pub struct Project {
    /// A folder that holds the program and all its parts.
    pub top: PathBuf,
    /// The nearest come first.
    pub parts: Vec<PathBuf>,
    /// Whether the program has no classmates. Unconfined, it may then include any file.
    pub is_alone: bool,
}

/// One program in the folder of its build. The name of a copy leads from that folder.
#[derive(Default)]
pub struct Source {
    /// The user's own file, and the real path of its folder.
    pub path: PathBuf,
    pub home: PathBuf,
    /// For C and C++, the text of the parts is added as they are copied.
    pub text: String,
    pub project: Project,
    pub folder: PathBuf,
    /// The name of its own copy. Some linkers can open only a relative name in ASCII.
    pub copy: String,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
    /// For C and C++: the flags that name the folders of its headers.
    pub flags: Vec<String>,
    /// For C and C++: the copies of the sources that may be linked, once the parts are copied.
    pub units: Option<Vec<String>>,
}

impl Source {
    /// The name that the copy of a part has, if it lies as the part does.
    pub fn copy_of(&self, part: &Path) -> String {
        let steps = part.strip_prefix(&self.project.top).unwrap_or(part).iter();
        CODE.to_owned() + &Vec::from_iter(steps.map(|step| step.to_string_lossy())).join("/")
    }

    /// Copies every part as it lies. One that cannot be copied may not be needed, so it gets a note.
    pub fn copy_parts(&mut self, language: &Language) {
        for part in &self.project.parts {
            let copy = self.folder.join(self.copy_of(part));
            let copied = if language.takes(part) {
                text::read(part).and_then(|text| text::write(&copy, &language.tidy(&text)))
            } else {
                text::copy(part, &copy)
            };
            self.notes.extend(copied.err().map(|error| format!("{error:#}")));
        }
    }

    /// Adds a note about the parts whose file name `is_used`, and says whether there are any.
    pub fn note_parts(&mut self, is_used: impl Fn(&str) -> bool) -> bool {
        let mut names =
            Vec::from_iter(self.project.parts.iter().flat_map(|it| it.file_name()).map(shown));
        names.retain(|name| is_used(name));
        if !names.is_empty() {
            self.notes.push(format!("it needs {}, but HDU takes only one file", names.join(", ")));
        }
        !names.is_empty()
    }

    /// Makes a compiler's or a runtime's messages speak of the user's files, and not of our copies.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let mut messages = messages.replace(PREFIX, "").replace(&format!("./{CODE}"), CODE);
        for folder in [&self.folder, &self.home].into_iter().filter(|it| it.parent().is_some()) {
            messages = messages.replace(&*folder.join("").to_string_lossy(), "");
        }
        // Java's stack traces give the name of the copy without its folder.
        let name = self.copy.rsplit('/').next().unwrap_or_default();
        messages = messages.replace(&self.copy, name).replace(CODE, "");
        replace_path(&messages, name, &shown(&self.path))
    }
}
