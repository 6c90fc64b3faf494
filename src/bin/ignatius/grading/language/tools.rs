//! Finding compilers and other programs, as a shell would.

use super::table::{Language, Tool};
use crate::console::{Diagnostic, shown};
use anyhow::{Result, bail};
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// The command for a tool: what its variable says, or else the first of its names on PATH.
pub(super) fn locate(tool: &Tool, language: &Language) -> Result<Vec<OsString>> {
    let hint =
        format!("install {}, or name another in the variable {}", tool.install, tool.variable);
    let chosen = env::var_os(tool.variable).unwrap_or_default();
    // The variable holds a path, which may have spaces in it, or a command such as `ccache g++`.
    let mut command =
        if find_program(&chosen).is_some() { vec![chosen] } else { flags_in(tool.variable) };
    if let Some(name) = command.first_mut() {
        let message = format!("{} names {}, which was not found", tool.variable, shown(&*name));
        *name = find_program(name).ok_or_else(|| Diagnostic::new(message).with_hint(hint))?.into();
        return Ok(command);
    }
    match tool.names.iter().find_map(|name| find_program(name.as_ref())) {
        Some(program) => Ok(vec![program.into()]),
        None => bail!(
            Diagnostic::new(format!(
                "{} needs {}, which was not found",
                language.name, tool.names[0]
            ))
            .with_hint(hint)
        ),
    }
}

/// The words of a variable. No shell is involved, so quotes have no meaning.
pub(super) fn flags_in(variable: &str) -> Vec<OsString> {
    let text = env::var_os(variable).unwrap_or_default();
    text.to_string_lossy().split_whitespace().map(with_full_path).collect()
}

/// A compiler runs in a scratch folder, where a path from the user's folder would lead nowhere.
fn with_full_path(word: &str) -> OsString {
    for flag in ["-I", "-L", "-include", "-isystem", "@", ""] {
        let Some(path) = word.strip_prefix(flag).filter(|path| Path::new(path).exists()) else {
            continue;
        };
        let mut full = OsString::from(flag);
        full.push(std::path::absolute(path).unwrap_or(path.into()));
        return full;
    }
    word.into()
}

/// The full path of the program that a command would start: `name` itself if it has a folder in it,
/// and else the first of that name on PATH. On Windows, `.exe` may be left out.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}
