//! Starting Python, which runs in the copy of its project.

use super::compiler::Compiler;
use super::source::{CODE, Source};
use super::text;
use anyhow::Result;
use std::ffi::OsString;

/// The command that runs the program.
pub fn command(compiler: &Compiler<'_>, source: &Source) -> Result<Vec<OsString>> {
    let name = source.path.file_name().unwrap_or_default();
    let own_name = source.copy_of(&source.home.join(name));
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    // A module may import the program. But a program named `heapq.py` means the library by that.
    let is_import = |line: &&str| ["import ", "from "].iter().any(|it| line.trim().starts_with(it));
    let mut words = source.text.lines().filter(is_import).flat_map(|it| it.split([' ', ',', ';']));
    if !words.any(|word| word == stem) {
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
