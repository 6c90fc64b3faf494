//! Starting Python, which runs in the copy of its project.

use super::compiler::Compiler;
use super::source::{CODE, Source};
use super::{doubt, text};
use crate::console::shown;
use crate::corpus::layout::parent;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The command that runs the program.
pub fn command(compiler: &Compiler<'_>, source: &mut Source) -> Result<Vec<OsString>> {
    ensure_one_file_for_each_import(source)?;
    // Only a run will show whether it needs a part that could not be copied.
    source.notes.extend(source.doubt.take().map(|doubt| doubt.message));
    let name = source.path.file_name().unwrap_or_default();
    let own_name = source.copy_of(&source.home.join(name));
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    // A module may import the program. But a program named `heapq.py` means the library by that.
    if !source.text.lines().flat_map(imported_modules).any(|module| module == stem) {
        text::copy(&source.folder.join(&source.copy), &source.folder.join(own_name))?;
    }
    let mut command = compiler.tools.compiler.clone();
    if !source.project.parts.is_empty() {
        command.extend(["-c".into(), include_str!("start.py").into(), name.to_owned()]);
        command.push(source.folder.join(CODE).into());
    }
    command.push(source.folder.join(&source.copy).into());
    Ok(command)
}

/// The first name of each module that a line imports: `a` and `c` for `import a.b, c as d`, and `a`
/// alone for `from a import b`.
fn imported_modules(line: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for statement in line.split([';', ':']).map(str::trim) {
        if let Some(list) = statement.strip_prefix("import ") {
            names.extend(list.split(','));
        }
        names.extend(statement.strip_prefix("from "));
    }
    names.iter().filter_map(|name| name.trim().split([' ', '.', '#']).next()).collect()
}

/// Fails if the program may import a module that lies in two of the folders which `start.py`
/// searches. A module beside the program comes first, as it does for Python itself.
fn ensure_one_file_for_each_import(source: &Source) -> Result<()> {
    let mut folders = BTreeSet::new();
    for folder in source.home.ancestors().take_while(|it| it.starts_with(&source.project.top)) {
        folders.extend([folder.to_owned(), folder.join("src")]);
    }
    folders.remove(&source.home);
    let mut modules = modules_in(&folders, source);
    modules.extend(modules_in(&BTreeSet::from([source.home.clone()]), source));
    // The program is beside itself.
    modules.remove(Path::new(source.path.file_stem().unwrap_or_default()));
    if modules.values().all(|files| files.len() == 1) {
        return Ok(());
    }
    // A name may also be imported as a text, so any word of a line with an import counts.
    let mut texts = vec![source.text.clone()];
    while let Some(text) = texts.pop() {
        let lines = text.lines().filter(|line| line.contains("import"));
        let words =
            lines.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let words = BTreeSet::from_iter(words.map(OsString::from));
        let is_named = |module: &Path| words.contains(module.file_name().unwrap_or_default());
        for (module, files) in modules.extract_if(.., |module, _| is_named(module)) {
            let [file] = &files[..] else {
                let name = Vec::from_iter(module.iter().map(shown)).join(".");
                let how = format!("could be the module {name}");
                bail!(doubt::rivals(&source.names_of(&files), &how));
            };
            texts.push(text::read(file).unwrap_or_default());
        }
    }
    Ok(())
}

/// The parts that each module could be if these `folders` are searched, by its path from there.
fn modules_in(folders: &BTreeSet<PathBuf>, source: &Source) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let mut modules: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for part in &source.project.parts {
        for below in folders.iter().filter_map(|folder| part.strip_prefix(folder).ok()) {
            let is_package = below.ends_with("__init__.py");
            let module =
                if is_package { parent(below).to_owned() } else { below.with_extension("") };
            if module.file_name().is_some() {
                modules.entry(module).or_default().push(part.clone());
            }
        }
    }
    modules
}
