//! A source file as people save it, and our copy of it in the form that compilers take.

use super::java;
use super::parts::{MayUse, included_name, parts};
use super::table::{Language, Target};
use super::text::{with_standard_formats, write};
use crate::console::{replace_path, shown};
use crate::disk::folder_of;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Each name that our headers add to a source begins with this, which no user writes.
pub const PREFIX: &str = "ignatius_hdu_";

/// Our copy of a solution's source and its parts, in the folder of the build.
pub struct Source {
    pub language: &'static Language,
    /// The user's own file.
    path: PathBuf,
    /// Our copy in the scratch folder. Some linkers can open only a relative name in ASCII.
    pub copy: String,
    /// The headers that it includes, and that do not lie beside it.
    pub system_headers: Vec<String>,
    /// All its C or C++, with that of the headers beside it.
    pub code: String,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
    /// Whether it names a file beside it that it may not use.
    pub lacks_a_part: bool,
    folder: PathBuf,
}

impl Source {
    /// Writes `text`, which the user knows as `path`, into `folder`.
    pub fn copy(
        text: &str,
        path: &Path,
        language: &'static Language,
        folder: &Path,
        may_use: MayUse<'_>,
    ) -> Result<Self> {
        // No part of a solution is likely to have this name.
        let mut stem = "ignatius-source".to_owned();
        if language.target == Target::JavaClasses {
            stem = java::public_class(text).unwrap_or_else(|| "Main".to_owned());
        }
        let mut source = Self {
            language,
            path: path.to_owned(),
            copy: format!("{stem}.{}", language.extensions[0]),
            system_headers: Vec::new(),
            code: String::new(),
            notes: Vec::new(),
            lacks_a_part: false,
            folder: folder.to_owned(),
        };
        for part in parts(path, text, language, may_use)? {
            let Some(text) = &part.text else {
                source.lacks_a_part = true;
                continue;
            };
            if path.file_name() != Some(part.name.as_os_str()) {
                let verb = if language.target == Target::C { "includes" } else { "needs" };
                let name = shown(&part.name);
                source.notes.push(format!("it {verb} {name}, but HDU takes only one file"));
            }
            source.add(&part.name, text)?;
        }
        source.add(Path::new(&source.copy.clone()), text)?;
        Ok(source)
    }

    fn add(&mut self, name: &Path, text: &str) -> Result<()> {
        let copy = self.folder.join(name);
        match self.language.target {
            Target::C => {}
            Target::Python => return write(&copy, &without_coding_line(text)),
            _ => return write(&copy, text),
        }
        let standard = with_standard_formats(text);
        if standard != text {
            self.notes.push("`%I64d` is for Windows alone; we read it as `%lld`".to_owned());
        }
        for included in text.lines().filter_map(included_name) {
            if !folder_of(&self.path).join(name).with_file_name(included).is_file() {
                self.system_headers.push(included.to_owned());
            }
        }
        self.code += &standard;
        write(&copy, &standard)
    }

    /// Makes a compiler's or a runtime's messages speak of the user's files, and not of our copies.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let messages = messages.replace(&*self.folder.join("").to_string_lossy(), "");
        let messages = messages.replace(&format!("./{}", self.copy), &self.copy);
        replace_path(&messages.replace(PREFIX, ""), &self.copy, &shown(&self.path))
    }
}

/// A comment such as `# coding: gbk` in Python's first two lines would now be false.
fn without_coding_line(text: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "\n";
        }
    }
    lines.concat()
}
