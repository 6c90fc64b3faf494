//! Adding built-in inputs to a corpus, for the edge cases that it lacks.

use super::measure::Examiner;
use super::table::EdgeCase;
use crate::answers::{count_mazes, read_mazes};
use crate::corpus::layout::Root;
use crate::corpus::start::{BuiltinFile, add_input, builtin_inputs};
use crate::disk::{folder_of, is_absent};
use anyhow::Result;
use ignatius::Solver;
use std::path::PathBuf;

/// The smallest built-in input for each of the `missing` edge cases. Without `all_mazes`, they
/// all pass `validate`.
pub fn choose(
    mut missing: Vec<&'static EdgeCase>,
    all_mazes: bool,
) -> Result<Vec<&'static BuiltinFile>> {
    let mut files = Vec::from_iter(builtin_inputs());
    files.retain(|file| all_mazes || count_mazes(file.bytes).is_ok());
    files.sort_by_key(|file| file.bytes.len());
    let mut solver = Solver::new();
    let mut chosen = Vec::new();
    for file in files {
        let mut examiner = Examiner::new(missing.clone());
        let reading = read_mazes(file.bytes, |maze, number| {
            examiner.add(maze, number, &mut solver);
            anyhow::Ok(())
        })?;
        if reading.error.is_none() && !examiner.covered.is_empty() {
            missing.retain(|edge_case| !examiner.covered.contains_key(edge_case.name));
            chosen.push(file);
        }
    }
    Ok(chosen)
}

/// Writes a file under its built-in name, or else under one such as `monster-2.in`.
pub fn add(file: &BuiltinFile, root: &Root) -> Result<PathBuf> {
    let mut path = root.path().join(file.path());
    let stem = path.file_stem().unwrap_or_default().display().to_string();
    // The name of its folder may be that of a file, or of a link that leads out of the corpus.
    let folder = folder_of(&path);
    if !is_absent(folder) && (folder.is_symlink() || !folder.is_dir()) {
        path = root.path().join(format!("{stem}.in"));
    }
    let numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.in")));
    Ok(add_input(root, std::iter::once(path.clone()).chain(numbered), file.bytes)?.input)
}
