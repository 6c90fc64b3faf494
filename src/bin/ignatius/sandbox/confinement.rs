//! What a solution and its compiler may use of the machine, and when `grade` refuses to start.
//!
//! A confined program may write in its scratch folder and to `/dev/null`. It may read its build,
//! its input, the system's folders and the installations of its tools. A solution's calls to the
//! system are filtered too. `sys::confinement` enforces it.

use crate::console::{Diagnostic, shown};
use crate::disk::{self, real_path};
use crate::sys::{self, Access};
use anyhow::{Result, bail};
use std::env;
use std::path::{Path, PathBuf};

pub const HINT: &str = "it is confined: it can use no file outside its own folder, no network and \
    no other process; --unconfined lifts that, for code that you trust";

const HINT_FOR_A_MODULE: &str = "it is confined, so it finds only its own modules and those of \
    Python's installation or virtual environment, and none from `pip install --user`; --unconfined \
    lifts that, for code that you trust";

const HINT_FOR_A_LIBRARY: &str = "it is confined, so it finds only the system's libraries and those \
    in the folders of LD_LIBRARY_PATH; --unconfined lifts that, for code that you trust";

pub const WITHOUT_FILTER: &str = "this system cannot filter a solution's calls. So we cannot stop \
    it from changing the modes, times and attributes of your files, from opening sockets or from \
    leaving data for a later run, nor on an older kernel from emptying files or sending signals";

pub const MOST_CHILDREN: usize = 64;

const SYSTEM: &str = "/usr /lib /lib32 /lib64 /bin /sbin /etc /opt /nix/store /proc /sys \
    /dev/zero /dev/random /dev/urandom";

/// These variables list the folders in which programs and libraries are sought.
const SEARCH_PATHS: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH"];

/// These folders in a user's home have a `bin`, and yet hold the user's own files and passwords.
const PERSONAL_FOLDERS: [&str; 2] = [".local", ".cargo"];

/// What a program may use if it runs in `folder`, and needs its `own` paths beside the system's.
pub fn access(folder: &Path, own: &[PathBuf], is_filtered: bool) -> Access {
    Access {
        is_filtered,
        writable: vec![folder.into(), "/dev/null".into()],
        readable: readable_with(own).into_iter().map(PathBuf::into_os_string).collect(),
    }
}

fn readable_with(own: &[PathBuf]) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(SYSTEM.split(' ').map(PathBuf::from));
    for list in SEARCH_PATHS.iter().filter_map(env::var_os) {
        // A relative folder is sought from the scratch folder.
        paths.extend(env::split_paths(&list).filter(|folder| folder.is_absolute()));
    }
    paths.extend_from_slice(own);
    paths
}

/// A program with the folder that it is installed in, which is the one above its `bin`. If the
/// program is a link, the one behind the link counts too.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    for file in [program.to_owned(), real_path(program)] {
        let Some(folder) = file.parent() else { continue };
        if folder.ends_with("bin") || folder.ends_with("shims") {
            paths.extend(folder.parent().filter(|it| !is_personal(it)).map(Path::to_owned));
        }
    }
    paths
}

/// What may be read of a path that a tool says it needs. Of a folder that also holds the user's
/// own files, that is only the libraries.
pub fn tools_part(path: &Path) -> Vec<PathBuf> {
    if is_personal(path) { vec![path.join("lib"), path.join("lib64")] } else { vec![path.into()] }
}

fn is_personal(folder: &Path) -> bool {
    let home = real_path(&env::home_dir().unwrap_or_default());
    let holds_home = folder.parent().is_none() || home.starts_with(real_path(folder));
    holds_home || PERSONAL_FOLDERS.iter().any(|name| folder.ends_with(name))
}

/// Fails if a confined solution with these `tools` could read one of the `secrets`.
pub fn ensure_out_of_reach(secrets: &[&Path], tools: &[PathBuf]) -> Result<()> {
    let mut readable = readable_with(tools);
    readable.retain(|folder| folder.exists());
    let readable = Vec::from_iter(readable.iter().map(|folder| real_path(folder)));
    // A pipe such as `/dev/stdout` leads into `/proc`, and keeps nothing there.
    for secret in secrets.iter().filter(|secret| !sys::files::is_stream(secret)) {
        let real = real_path(secret);
        if let Some(folder) = readable.iter().find(|folder| real.starts_with(folder)) {
            let message =
                format!("solutions could read {}, as it lies in {}", shown(secret), shown(folder));
            bail!(Diagnostic::new(message).with_hint(
                "they may read the system's folders, those on PATH and those of their tools; move \
                 it elsewhere, or give --unconfined for code that you trust"
            ));
        }
    }
    Ok(())
}

/// Whether the filter would kill this program at its first call, as one for 32 bits.
pub fn is_32_bit(program: &Path) -> bool {
    disk::read_start(program, 5).is_ok_and(|start| start.as_deref() == Some(b"\x7fELF\x01"))
}

/// The hint for a confined program whose messages say that it was denied something.
pub fn hint_for(messages: &str) -> Option<&'static str> {
    const SIGNS: [&str; 3] = ["Permission denied", "Operation not permitted", "AccessDenied"];
    if messages.contains("ModuleNotFoundError") {
        return Some(HINT_FOR_A_MODULE);
    }
    if messages.contains("loading shared librar") {
        return Some(HINT_FOR_A_LIBRARY);
    }
    SIGNS.iter().any(|sign| messages.contains(sign)).then_some(HINT)
}
