//! A source file as people save it, and our copy of it in the form that compilers take.

use super::parts::c::{self, included_name};
use super::parts::{Reach, java, parts, rust};
use super::table::{Language, Target};
use super::text::{with_standard_formats, write};
use crate::console::{replace_path, shown};
use crate::disk::{folder_of, real_path};
use anyhow::Result;
use std::collections::HashSet;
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
    /// The copies of the parts that are compiled by themselves. For Rust, that is its library.
    pub units: Vec<String>,
    /// The folders of the build in which C seeks its headers.
    pub header_folders: Vec<String>,
    /// For Java, the class that has its `main`. For Rust, the name of its library.
    pub name: Option<String>,
    /// The headers that it includes, and that are not its own.
    pub system_headers: Vec<String>,
    /// All its C or C++, with that of its parts.
    pub code: String,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
    /// Whether it names a file that it may not use.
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
        reach: Reach<'_>,
    ) -> Result<Self> {
        let parts = parts(path, text, language, reach)?;
        // The copies lie as the files do, so the source's lies as deep as its parts climb.
        let climbs = |path: &Path| path.iter().take_while(|step| *step == "..").count();
        let depth = parts.all.iter().map(|part| climbs(&part.copy)).max().unwrap_or(0);
        let real_folder = real_path(folder_of(path));
        let steps = Vec::from_iter(real_folder.iter().map(|step| step.to_string_lossy()));
        let steps = &steps[steps.len() - depth..];
        let in_build = |path: &Path| {
            let mut all = steps[..depth.checked_sub(climbs(path))?].to_vec();
            all.extend(
                path.iter().skip(climbs(path)).map(|it| it.to_string_lossy().into_owned().into()),
            );
            Some(all.join("/"))
        };
        // No part of a solution is likely to have this name.
        let mut stem = "ignatius-source".to_owned();
        if language.target == Target::JavaClasses {
            stem = java::public_class(text).unwrap_or_else(|| "Main".to_owned());
        }
        let copy = format!("{stem}.{}", language.extensions[0]);
        let mut source = Self {
            language,
            path: path.to_owned(),
            copy: in_build(copy.as_ref()).unwrap_or(copy),
            units: Vec::new(),
            header_folders: Vec::new(),
            name: None,
            system_headers: Vec::new(),
            code: String::new(),
            notes: Vec::new(),
            lacks_a_part: parts.lacks_one,
            folder: folder.to_owned(),
        };
        let mut names = Vec::new();
        for part in &parts.all {
            let copy = in_build(&part.copy).unwrap_or_default();
            source.add(&copy, &part.text)?;
            source.units.extend(part.is_unit.then_some(copy));
            if path.file_name() != Some(part.path.as_os_str()) {
                names.push(shown(&part.path));
            }
        }
        source.add(&source.copy.clone(), text)?;
        if !names.is_empty() {
            source
                .notes
                .push(format!("it needs {}, but HDU takes only one file", names.join(", ")));
        }
        match language.target {
            Target::C if !parts.all.is_empty() => {
                let own: HashSet<_> = parts.all.iter().map(|part| part.path.file_name()).collect();
                source.system_headers.retain(|name| !own.contains(&Path::new(name).file_name()));
                source.header_folders =
                    c::FOLDERS.iter().flat_map(|it| in_build(it.as_ref())).collect();
            }
            Target::JavaClasses => {
                // A class may inherit its `main` from a part.
                let mut texts = [text].into_iter().chain(parts.all.iter().map(|it| &*it.text));
                source.name = texts.find_map(|text| java::main_class(text, &stem));
            }
            Target::Rust => source.name = rust::library_name(&real_folder),
            Target::C | Target::Python => {}
        }
        Ok(source)
    }

    fn add(&mut self, name: &str, text: &str) -> Result<()> {
        let copy = self.folder.join(name);
        match self.language.target {
            Target::C => {}
            Target::Python => return write(&copy, &without_coding_line(text)),
            _ => return write(&copy, text),
        }
        let standard = with_standard_formats(text);
        let note = "`%I64d` is for Windows alone; we read it as `%lld`".to_owned();
        if standard != text && !self.notes.contains(&note) {
            self.notes.push(note);
        }
        self.system_headers.extend(text.lines().filter_map(included_name).map(str::to_owned));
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
