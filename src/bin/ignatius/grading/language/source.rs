//! A source file as people save it, and our copy of it in the form that compilers take.

use super::java;
use super::table::{Language, Target};
use super::text::with_standard_formats;
use crate::console::{shown, unwritable};
use crate::disk::{self, folder_of};
use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

const LARGEST_SOURCE: usize = 16 << 20;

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
    folder: PathBuf,
}

impl Source {
    /// Writes `text`, which the user knows as `path`, into `folder`.
    pub fn copy(
        text: &str,
        path: &Path,
        language: &'static Language,
        folder: &Path,
    ) -> Result<Self> {
        let mut stem = "solution".to_owned();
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
            folder: folder.to_owned(),
        };
        let copy = folder.join(&source.copy);
        match language.target {
            Target::C => source.copy_with_headers(text)?,
            Target::Python => write(&copy, &without_coding_line(text))?,
            _ => write(&copy, text)?,
        }
        Ok(source)
    }

    fn copy_with_headers(&mut self, text: &str) -> Result<()> {
        let mut seen = HashSet::from([PathBuf::from(&self.copy)]);
        let mut waiting = vec![(PathBuf::from(&self.copy), text.to_owned())];
        while let Some((name, text)) = waiting.pop() {
            let standard = with_standard_formats(&text);
            if standard != text {
                self.notes.push("`%I64d` is for Windows alone; we read it as `%lld`".to_owned());
            }
            write(&self.folder.join(&name), &standard)?;
            self.code += &standard;
            for included in text.lines().filter_map(included_name) {
                let header = name.with_file_name(included);
                let original = folder_of(&self.path).join(&header);
                let is_below = header
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
                if !is_below || !original.is_file() {
                    self.system_headers.push(included.to_owned());
                } else if seen.insert(header.clone()) {
                    let name = shown(&header);
                    self.notes.push(format!("it includes {name}, but HDU takes only one file"));
                    waiting.push((header, read(&original)?));
                }
            }
        }
        Ok(())
    }

    /// Makes a compiler's or a runtime's messages speak of the user's file, and not of our copy.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let full_name = self.folder.join(&self.copy);
        let messages = messages.replace(&*full_name.to_string_lossy(), &self.copy);
        let messages = messages.replace(&format!("./{}", self.copy), &self.copy);
        messages.replace("hdu_", "").replace(&self.copy, &self.path.to_string_lossy())
    }
}

/// The text of a source in any encoding. Left as it is, the last byte of a comment in GBK can be a
/// backslash, and the compiler then drops the next line.
pub fn read(path: &Path) -> Result<String> {
    let bytes = disk::read_start(path, LARGEST_SOURCE + 1)?
        .with_context(|| format!("{} does not exist", shown(path)))?;
    ensure!(
        bytes.len() <= LARGEST_SOURCE,
        "{} is too large for a source: the limit is 16 MiB",
        shown(path)
    );
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    Ok(detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(&bytes).0.into_owned())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let written = fs::create_dir_all(folder_of(path)).and_then(|()| fs::write(path, text));
    written.with_context(|| unwritable(path))
}

/// The name in a line such as `#include <queue>` or `#include "mine.h"`.
fn included_name(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    let quoted = directive.trim_start().strip_prefix("include")?;
    let (name, _) = quoted.trim_start().strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
    Some(name).filter(|name| !name.is_empty())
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
