//! The environment of compilers and solutions. A variable such as `_JAVA_OPTIONS` or `LANG` could
//! change a verdict, so only those that say where tools are installed are passed on.

use crate::sys::process::folder_for_temporary_files;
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

/// Most of these belong to the programs that choose among installed compilers.
const KEPT_PREFIXES: [&str; 8] =
    ["RUSTUP_", "PYENV_", "JENV_", "ASDF_", "MISE_", "NIX_", "PROGRAMFILES", "WINE"];

const FIXED: [[&str; 2]; 4] = [
    ["LC_ALL", "C.UTF-8"],
    ["PYTHONUTF8", "1"],
    ["PYTHONHASHSEED", "0"],
    // A leak is no fault on a judge, and its report would hide the cause of a crash.
    ["ASAN_OPTIONS", "detect_leaks=0"],
];

/// Makes `command` run in the scratch folder, and keep its temporary files there.
pub fn fix(command: &mut Command, folder: &OsStr) {
    command.current_dir(folder).env_clear();
    for (name, value) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if KEPT.contains(&&*upper) || KEPT_PREFIXES.iter().any(|start| upper.starts_with(start)) {
            command.env(name, value);
        }
    }
    for [name, value] in FIXED {
        command.env(name, value);
    }
    for name in ["TMPDIR", "TMP", "TEMP"] {
        command.env(name, folder_for_temporary_files(folder.as_ref()));
    }
}
