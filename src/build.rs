//! Lists the inputs and expected answers in `cases`, for the program to embed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=cases");
    let mut names = Vec::new();
    collect(Path::new("cases"), "", &mut names)?;
    names.sort();
    let mut code = String::from("&[\n");
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/cases/", {name:?})"#);
        code += &format!("BuiltinFile {{ name: {name:?}, bytes: include_bytes!({path}) }},\n");
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("builtin.rs"), code + "]\n")
}

/// Leaves out what `run` has generated in the checkout, such as `.out` files.
fn collect(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let Ok(name) = entry.file_name().into_string() else { continue };
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{prefix}{name}/"), names)?;
        } else if entry.path().is_file() && (name.ends_with(".in") || name.ends_with(".ans")) {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
