//! The entry point and the parts of Rust.

use super::{Part, Reference};
use crate::grading::compile::text::{read, tokens};
use std::path::Path;

pub fn has_main(text: &str) -> bool {
    tokens(text).windows(3).any(|words| words == ["fn", "main", "("])
}

/// The modules that `part` declares, and the library of its package if it names that. `folder` is
/// that of the program.
pub(super) fn references(part: &Part, folder: &Path) -> Vec<Reference> {
    let tokens = tokens(&part.text);
    let mut references = Vec::new();
    for words in tokens.windows(3) {
        let ["mod", module, ";"] = words else { continue };
        for place in [part.path.with_file_name(module), part.path.with_extension("").join(module)] {
            for path in [place.with_extension("rs"), place.join("mod.rs")] {
                references.push(Reference { paths: vec![path], copy: None, is_unit: false });
            }
        }
    }
    // In a Cargo package, a program lies in `src` or in `src/bin`, beside or below `lib.rs`.
    if let Some(name) = library_name(folder)
        && tokens.windows(2).any(|words| words == [&*name, ":"] || words == ["crate", &*name])
    {
        let paths = vec!["lib.rs".into(), "../lib.rs".into()];
        references.push(Reference { paths, copy: None, is_unit: true });
    }
    references
}

/// The name that the library has in the Cargo package around `folder`.
pub fn library_name(folder: &Path) -> Option<String> {
    let sources = folder.ancestors().take(2).find(|it| it.ends_with("src"))?;
    let manifest = read(&sources.with_file_name("Cargo.toml")).ok()?;
    let name_under = |heading| {
        let lines = manifest.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
        let mut fields =
            lines.take_while(|it| !it.starts_with('[')).flat_map(|it| it.split_once('='));
        let (_, value) = fields.find(|(key, _)| key.trim() == "name")?;
        Some(value.split(['"', '\'']).nth(1)?.replace('-', "_"))
    };
    name_under("[lib]").or_else(|| name_under("[package]"))
}
