//! Building Rust. `rustc` finds the modules. We never run `cargo`, which would run a build script.

use super::compiler::{Compiler, executable_name, messages_from};
use super::source::Source;
use super::{doubt, text};
use crate::console::{Diagnostic, excerpt};
use crate::sandbox::launcher::Run;
use anyhow::{Result, bail};
use std::path::PathBuf;

/// The nearest `Cargo.toml` above the program.
fn manifest_of(source: &Source) -> Option<PathBuf> {
    let mut paths = source.home.ancestors().map(|folder| folder.join("Cargo.toml"));
    paths.find(|path| source.project.parts.contains(path))
}

/// One setting of its manifest. If that file is faulty, the build will say what is missing.
pub fn setting(source: &Source, table: &str, key: &str) -> Option<String> {
    let settings: toml::Table = text::read(&manifest_of(source)?).ok()?.parse().ok()?;
    Some(settings.get(table)?.get(key)?.as_str()?.to_owned())
}

pub fn attempt(compiler: &Compiler<'_>, source: &Source) -> Result<Run> {
    // This is the code of the error that both `x.rs` and `x/mod.rs` exist. It names both.
    const TWO_FILES: &str = "error[E0761]";
    let run = build(compiler, source)?;
    if run.stderr.contains(TWO_FILES) {
        let detail = excerpt::quoted(&messages_from(&run, source, |it| it.contains(TWO_FILES)));
        let files = ["two files".to_owned()];
        bail!(Diagnostic { detail, ..doubt::rivals(&files, "could be one module") });
    }
    Ok(run)
}

/// Builds the program alone, and if that fails, with the library of its package.
fn build(compiler: &Compiler<'_>, source: &Source) -> Result<Run> {
    let mut arguments = vec![source.copy.clone(), "-o".to_owned(), executable_name()];
    let alone = compiler.compile(&arguments)?;
    let path = setting(source, "lib", "path").unwrap_or("src/lib.rs".to_owned());
    let library = manifest_of(source).unwrap_or_default().with_file_name(path);
    let name = setting(source, "lib", "name").or(setting(source, "package", "name"));
    let needs_library = !alone.has_succeeded() && source.project.parts.contains(&library);
    let Some(name) = name.filter(|_| needs_library) else { return Ok(alone) };
    let name = name.replace('-', "_");
    let mut kind = "rlib";
    let mut file = "libpart.rlib";
    let mut flags = vec![source.copy_of(&library), format!("--crate-name={name}")];
    // rustc moves an rlib between two folders, which Landlock forbids before Linux 5.19.
    if compiler.workspace.is_confined {
        kind = "dylib";
        file = "libpart.so";
        for list in [&mut flags, &mut arguments] {
            list.extend(["-Cprefer-dynamic", "-Crpath"].map(str::to_owned));
        }
    }
    flags.extend([format!("--crate-type={kind}"), "-o".to_owned(), file.to_owned()]);
    arguments.push(format!("--extern={name}={file}"));
    let run = compiler.compile(&flags)?;
    if run.has_succeeded() { compiler.compile(&arguments) } else { Ok(run) }
}
