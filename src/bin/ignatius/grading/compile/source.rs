//! A program with the files that it may see, and our copies of them.

use super::table::Language;
use super::{doubt, text};
use crate::console::{Diagnostic, replace_path, shown};
use crate::corpus::layout::parent;
use std::path::{Path, PathBuf};

/// Each name that our headers add to a source begins with this, which no user writes.
pub const PREFIX: &str = "ignatius_hdu_";

/// The copies lie in this folder of the build, so that none takes the name of a file of ours.
pub const CODE: &str = "ignatius-code/";

/// The headers in these folders lead to the copies that an `#include` names in quotes, and in angle
/// brackets.
pub const QUOTED: &str = "ignatius-quoted/";
pub const ANGLED: &str = "ignatius-angled/";

/// No step of a build compiles more sources than this.
const MOST_SOURCES: usize = 100;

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
    pub text: String,
    pub project: Project,
    pub folder: PathBuf,
    /// The name of its own copy. Some linkers can open only a relative name in ASCII.
    pub copy: String,
    pub are_parts_copied: bool,
    /// The parts that went into the last build.
    pub used: Vec<PathBuf>,
    /// Why it may not be the program's own fault if no build succeeds.
    pub doubt: Option<Diagnostic>,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
}

impl Source {
    /// The name that the copy of a part has, if it lies as the part does.
    pub fn copy_of(&self, part: &Path) -> String {
        let steps = part.strip_prefix(&self.project.top).unwrap_or(part).iter();
        CODE.to_owned() + &Vec::from_iter(steps.map(|step| step.to_string_lossy())).join("/")
    }

    /// The name of a copy, as a message gives it.
    pub fn name_of(&self, copy: &str) -> String {
        if copy == self.copy { shown(&self.path) } else { shown(copy.trim_start_matches(CODE)) }
    }

    pub fn names_of(&self, parts: &[PathBuf]) -> Vec<String> {
        parts.iter().map(|part| self.name_of(&self.copy_of(part))).collect()
    }

    /// The name of its own copy, less the folders.
    pub fn file_name_of_copy(&self) -> &str {
        self.copy.rsplit('/').next().unwrap_or_default()
    }

    /// Copies every part as it lies. One that cannot be copied matters only if the build fails.
    pub fn copy_parts(&mut self, language: &Language) {
        self.are_parts_copied = true;
        for part in &self.project.parts {
            let copy = self.folder.join(self.copy_of(part));
            let copied = if language.takes(part) {
                text::read(part).and_then(|text| text::write(&copy, &language.tidy(&text)))
            } else {
                text::copy(part, &copy)
            };
            if let Err(error) = copied {
                self.doubt.get_or_insert(error.into());
            }
        }
    }

    /// The other sources for each step after the program has failed alone: those of its own folder,
    /// and then those of its whole project, less the folders of tests.
    pub fn steps(&mut self, may_join: impl Fn(&Path) -> bool) -> Vec<Vec<PathBuf>> {
        let is_in_tests = |part: &Path| {
            let mut folders = parent(part).ancestors().take_while(|it| !self.home.starts_with(it));
            folders.any(|folder| {
                let name = folder.file_name().unwrap_or_default();
                name.eq_ignore_ascii_case("test") || name.eq_ignore_ascii_case("tests")
            })
        };
        let mut all = self.project.parts.clone();
        all.retain(|part| Language::of(part).is_some() && !is_in_tests(part) && may_join(part));
        let mut beside = all.clone();
        beside.retain(|part| parent(part) == self.home);
        let mut steps = vec![beside, all];
        steps.dedup();
        if steps.iter().any(|step| step.len() > MOST_SOURCES) {
            self.doubt.get_or_insert(doubt::too_many(MOST_SOURCES));
        }
        steps.retain(|step| (1..=MOST_SOURCES).contains(&step.len()));
        steps
    }

    /// Makes a compiler's or a runtime's messages speak of the user's files, and not of our copies.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let mut messages = messages.replace(&format!("./{CODE}"), CODE);
        for ours in [PREFIX, QUOTED, ANGLED] {
            messages = messages.replace(ours, "");
        }
        for folder in [&self.folder, &self.home].into_iter().filter(|it| it.parent().is_some()) {
            messages = messages.replace(&*folder.join("").to_string_lossy(), "");
        }
        // Java's stack traces give the name of the copy without its folder.
        let name = self.file_name_of_copy();
        messages = messages.replace(&self.copy, name).replace(CODE, "");
        replace_path(&messages, name, &shown(&self.path))
    }
}
