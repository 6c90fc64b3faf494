//! The files beside a source that it needs: headers, modules and classes.

use super::table::{Language, Target};
use super::text::read;
use crate::disk::folder_of;
use anyhow::Result;
use std::path::{Component, Path, PathBuf};

/// A header, a module or a class that lies beside a source, and that the source names.
pub struct Part {
    /// The part's path from the folder of the source.
    pub name: PathBuf,
    /// This is `None` for a file that the solution may not use.
    pub text: Option<String>,
}

/// Says whether a solution may use the file at a path as a part of itself.
pub type MayUse<'a> = &'a dyn Fn(&Path) -> bool;

/// The parts of the source at `path` that has this `text`, with their own parts.
pub fn parts(
    path: &Path,
    text: &str,
    language: &Language,
    may_use: MayUse<'_>,
) -> Result<Vec<Part>> {
    let own_name = Path::new(path.file_name().unwrap_or_default());
    let mut waiting = named_files(own_name, text, language);
    // A source such as `heapq.py` means the library of that name.
    waiting.retain(|name| name != own_name);
    let mut parts: Vec<Part> = Vec::new();
    while let Some(name) = waiting.pop() {
        let is_below =
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let file = folder_of(path).join(&name);
        if is_below && parts.iter().all(|part| part.name != name) && file.is_file() {
            let text = if may_use(&file) { Some(read(&file)?) } else { None };
            waiting.extend(named_files(&name, text.as_deref().unwrap_or_default(), language));
            parts.push(Part { name, text });
        }
    }
    Ok(parts)
}

/// The paths of the parts of a source. It has none if it cannot be read.
pub fn files_beside(path: &Path) -> Vec<PathBuf> {
    let Some(language) = Language::of(path) else { return Vec::new() };
    let parts =
        read(path).and_then(|text| parts(path, &text, language, &|_| true)).unwrap_or_default();
    parts.iter().map(|part| path.with_file_name(&part.name)).collect()
}

/// Every file that the `text` of the file `name` may mean. Most of them do not exist.
fn named_files(name: &Path, text: &str, language: &Language) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for line in text.lines() {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        let words: Vec<_> = line.split(|it| !is_in_word(it)).filter(|it| !it.is_empty()).collect();
        match language.target {
            Target::C => files.extend(included_name(line).map(|it| name.with_file_name(it))),
            Target::Python if words.contains(&"import") => files.extend(modules(name, line)),
            Target::Rust => {
                let [.., "mod", module] = words[..] else { continue };
                for folder in [name.with_file_name(module), name.with_extension("").join(module)] {
                    files.extend([folder.with_extension("rs"), folder.join("mod.rs")]);
                }
            }
            Target::JavaClasses => {
                let is_elsewhere = |word: &&str| {
                    word.starts_with(char::is_uppercase) && !text.contains(&format!("class {word}"))
                };
                let classes = words.into_iter().filter(is_elsewhere);
                files.extend(classes.map(|class| PathBuf::from(format!("{class}.java"))));
            }
            Target::Python => {}
        }
    }
    files
}

/// The files that a line such as `import a.b, c` or `from .a import b` may mean.
fn modules(name: &Path, line: &str) -> Vec<PathBuf> {
    let code = line.split('#').next().unwrap_or_default();
    let words: Vec<_> = code.split([' ', '\t', ',', ';', ':', '(', ')']).collect();
    let path_of = |word: &str| {
        let path: PathBuf = word.split('.').collect();
        if word.starts_with('.') { name.with_file_name("").join(path) } else { path }
    };
    let package = words.iter().skip_while(|word| **word != "from").nth(1);
    let package = path_of(package.unwrap_or(&""));
    let mut files = Vec::new();
    for word in words.iter().skip_while(|word| **word != "import").skip(1) {
        for module in package.join(path_of(word)).ancestors().filter(|it| it.file_name().is_some())
        {
            files.extend([module.with_extension("py"), module.join("__init__.py")]);
        }
    }
    files
}

/// The name in a line such as `#include <queue>` or `#include "mine.h"`.
pub fn included_name(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    let quoted = directive.trim_start().strip_prefix("include")?;
    let (name, _) = quoted.trim_start().strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
    Some(name).filter(|name| !name.is_empty())
}
