//! What a compiler or a solution inherits. A variable such as `_JAVA_OPTIONS` or `LANG` could change
//! a verdict, and another could hold a password. So only those that say where tools are installed
//! are passed on.

use super::protocol::{Program, Surroundings};
use crate::sys::process::{folder_for_temporary_files, keep_inheritance_from_children};
use std::ffi::OsStr;
use std::process::Command;

const KEPT: [&str; 22] = [
    "PATH",
    "HOME",
    "USER",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "JAVA_HOME",
    "CARGO_HOME",
    "CONDA_PREFIX",
    "SDKROOT",
    "DEVELOPER_DIR",
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "WINDIR",
    "COMSPEC",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "PROGRAMDATA",
    "LIB",
    "INCLUDE",
];

/// Nix's compilers, Windows and Wine each need a family of variables.
const KEPT_PREFIXES: [&str; 6] =
    ["NIX_BINTOOLS", "NIX_CC", "NIX_CFLAGS", "NIX_LD", "PROGRAMFILES", "WINE"];

/// Of a version manager's variables, only those with these endings are kept. Others hold tokens.
const MANAGERS: [&str; 5] = ["RUSTUP_", "PYENV_", "JENV_", "ASDF_", "MISE_"];
const MANAGERS_ENDINGS: [&str; 5] = ["_HOME", "_ROOT", "_DIR", "_VERSION", "_TOOLCHAIN"];

const FIXED: [[&str; 2]; 4] = [
    ["LC_ALL", "C.UTF-8"],
    ["PYTHONUTF8", "1"],
    ["PYTHONHASHSEED", "0"],
    // A leak is no fault on a judge, and its report would hide the cause of a crash.
    ["ASAN_OPTIONS", "detect_leaks=0"],
];

/// Gives `command` the folder and the variables of `program`.
pub fn prepare(command: &mut Command, program: &Program) {
    let scratch = match &program.surroundings {
        Surroundings::Inherited => return,
        Surroundings::Query { folder, scratch } => {
            command.current_dir(folder);
            scratch
        }
        Surroundings::Scratch(scratch) => {
            command.current_dir(scratch).env_clear();
            command.envs(std::env::vars_os().filter(|(name, _)| is_kept(name)));
            for [name, value] in FIXED {
                command.env(name, value);
            }
            if program.access.is_some() {
                command.env("HOME", scratch);
            }
            scratch
        }
    };
    for name in ["TMPDIR", "TMP", "TEMP"] {
        command.env(name, folder_for_temporary_files(scratch.as_ref()));
    }
    keep_inheritance_from_children();
}

fn is_kept(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_uppercase();
    if MANAGERS.iter().any(|start| name.starts_with(start)) {
        return MANAGERS_ENDINGS.iter().any(|ending| name.ends_with(ending));
    }
    KEPT.contains(&&*name) || KEPT_PREFIXES.iter().any(|start| name.starts_with(start))
}
