//! Building Rust. `rustc` finds the modules. We never run `cargo`, which would run a build script.

use super::compiler::{Compiler, executable_name};
use super::source::Source;
use super::table::Dialect;
use super::text;
use crate::sandbox::launcher::Run;
use anyhow::Result;
use std::path::PathBuf;

/// The nearest `Cargo.toml` above a program. If there is none, it says nothing.
pub struct Manifest {
    folder: PathBuf,
    settings: toml::Table,
}

impl Manifest {
    pub fn of(source: &Source) -> Self {
        let mut paths = source.home.ancestors().map(|folder| folder.join("Cargo.toml"));
        let path = paths.find(|path| source.project.parts.contains(path)).unwrap_or_default();
        // If it is faulty, the build says which library is missing.
        let settings = text::read(&path).unwrap_or_default().parse().unwrap_or_default();
        Self { folder: path.with_file_name(""), settings }
    }

    pub fn get(&self, table: &str, key: &str) -> Option<&str> {
        self.settings.get(table)?.get(key)?.as_str()
    }

    /// Builds the program alone, and if that fails, with the library of its package.
    pub fn attempt(
        &self,
        compiler: &Compiler<'_>,
        dialect: &Dialect,
        source: &Source,
    ) -> Result<Run> {
        let mut arguments = vec![source.copy.clone(), "-o".to_owned(), executable_name()];
        let alone = compiler.compile(dialect, &arguments)?;
        let library = self.folder.join(self.get("lib", "path").unwrap_or("src/lib.rs"));
        let name = self.get("lib", "name").or(self.get("package", "name"));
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
        let run = compiler.compile(dialect, &flags)?;
        if run.has_succeeded() { compiler.compile(dialect, &arguments) } else { Ok(run) }
    }
}
