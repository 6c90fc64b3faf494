//! The files and folders that are no part of a corpus.
//!
//! An ignore file has the syntax of `.gitignore`, and counts for its folder and those below. The
//! nearest one that speaks of a path decides. If none does, our built-in list decides.

use super::names::{Nesting, parent};
use crate::console::{FileError, shown, unreadable};
use crate::{disk, sys};
use anyhow::{Context, Result};
use ignatius::decoded;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

pub const IGNORE_FILE: &str = ".ignatiusignore";

const LARGEST_FILE: u64 = 1 << 20;

static BUILT_IN: LazyLock<Gitignore> = LazyLock::new(|| {
    parse(include_str!("built-in.ignore"), false).expect("its patterns are valid")
});

/// The ignore files that have been read so far.
#[derive(Default)]
pub struct Ignores {
    /// The ignore files that count in each folder, the nearest first.
    by_folder: HashMap<PathBuf, Vec<Rules>>,
    /// The ignore files that cannot be used.
    pub errors: Vec<FileError>,
}

/// One ignore file, as it counts in one folder.
#[derive(Clone)]
struct Rules {
    patterns: Rc<Gitignore>,
    /// The path to that folder from the one that holds the ignore file.
    below: PathBuf,
}

impl Ignores {
    /// Whether a pattern names `path` itself.
    pub fn names(&mut self, path: &Path, is_folder: bool) -> bool {
        let Some(name) = path.file_name() else { return false };
        self.users_word(path, is_folder)
            .unwrap_or_else(|| BUILT_IN.matched(name.to_ascii_lowercase(), is_folder).is_ignore())
    }

    /// Whether the ignore files leave `path` out, if one of them speaks of it.
    pub fn users_word(&mut self, path: &Path, is_folder: bool) -> Option<bool> {
        let name = path.file_name()?;
        for rules in self.rules_in(parent(path)) {
            let found = rules.patterns.matched(rules.below.join(name), is_folder);
            if !found.is_none() {
                return Some(found.is_ignore());
            }
        }
        None
    }

    /// The paths at which an ignore file would count for `folder`, the nearest first.
    pub fn places(folder: &Path) -> Vec<PathBuf> {
        let above = |folder: &PathBuf| Some(Nesting::of(folder)?.above);
        let folders = std::iter::successors(Some(folder.to_owned()), above);
        folders.map(|folder| folder.join(IGNORE_FILE)).collect()
    }

    fn rules_in(&mut self, folder: &Path) -> &[Rules] {
        if !self.by_folder.contains_key(folder) {
            let mut all = Vec::new();
            let path = folder.join(IGNORE_FILE);
            match read(&path) {
                Ok(Some(patterns)) => {
                    all.push(Rules { patterns: Rc::new(patterns), below: PathBuf::new() });
                }
                Ok(None) => {}
                Err(error) => self.errors.push(FileError::new(&path, error)),
            }
            if let Some(Nesting { name, above }) = Nesting::of(folder) {
                for rules in self.rules_in(&above) {
                    all.push(Rules { below: rules.below.join(&name), ..rules.clone() });
                }
            }
            self.by_folder.insert(folder.to_owned(), all);
        }
        &self.by_folder[folder]
    }
}

fn read(path: &Path) -> Result<Option<Gitignore>> {
    // In a folder that may not be entered, each input gets an error of its own.
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let file = disk::open_if_present(path)?.with_context(|| unreadable(path))?;
    let mut bytes = Vec::new();
    decoded(file)
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .with_context(|| unreadable(path))?;
    anyhow::ensure!(bytes.len() as u64 <= LARGEST_FILE, "{} is larger than 1 MiB", shown(path));
    let patterns = parse(&String::from_utf8_lossy(&bytes), sys::NAMES_IGNORE_CASE);
    patterns.map(Some).with_context(|| format!("cannot use {}", shown(path)))
}

fn parse(text: &str, ignores_case: bool) -> Result<Gitignore> {
    let mut builder = GitignoreBuilder::new(".");
    builder.case_insensitive(ignores_case)?;
    for (number, line) in (1..).zip(text.lines()) {
        for pattern in line.split('\r') {
            let added = builder.add_line(None, pattern);
            added
                .map_err(|error| anyhow::anyhow!("line {number}: {}", shown(error.to_string())))?;
        }
    }
    Ok(builder.build()?)
}
