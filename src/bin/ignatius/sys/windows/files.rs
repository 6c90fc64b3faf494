//! Identities, renames and syncs of files on Windows.

use file_id::FileId;
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::{File, Metadata, TryLockError};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const ERROR_ACCESS_DENIED: i32 = 5;
pub(super) const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

/// What tells this file from every other, whatever its name is.
pub fn identity(path: &Path, _metadata: &Metadata) -> io::Result<FileId> {
    file_id::get_low_res_file_id(path)
}

/// The standard library does not give the change time on Windows, so it is always zero.
pub fn change_time(_metadata: &Metadata) -> i128 {
    0
}

/// When a file or a folder was made. Where that is not known, as under Wine, the time of the last
/// change is given in its place.
pub fn birth(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok().filter(|&created| metadata.modified().ok() != Some(created))
}

/// A path that every call takes, however long it is. The standard library does this by itself, but
/// `tempfile` does not, and Windows then stops at 260 characters.
pub fn for_any_length(path: &Path) -> Cow<'_, Path> {
    // This leaves room for the name of a temporary file.
    const LONG: usize = 200;
    let full = std::path::absolute(path).unwrap_or_default();
    if full.as_os_str().len() < LONG {
        return path.into();
    }
    // A canonical path begins with `\\?\`, which lifts the limit.
    match (full.parent().map(Path::canonicalize), full.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name).into(),
        _ => path.into(),
    }
}

/// Runs a rename or a removal. Windows refuses both while a reader or a virus scanner has the file
/// open, so this tries again for about two seconds.
pub fn retry_while_held<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const HELD: [i32; 3] = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION];
    let mut pause = Duration::from_millis(1);
    loop {
        let result = change();
        let code = result.as_ref().err().and_then(io::Error::raw_os_error);
        let is_held = code.is_some_and(|code| HELD.contains(&code));
        if !is_held || pause > Duration::from_millis(1024) {
            return result;
        }
        std::thread::sleep(pause);
        pause *= 2;
    }
}

/// Windows cannot exchange two files. It refuses a rename over a file that is being written.
pub fn exchange(_first: &Path, _second: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// On Windows no folder is ever open, so there is nothing to do.
pub fn remove_in(_folder: &File, _name: &OsStr) {}

/// Locks a folder until the result is dropped. Windows cannot lock the folder itself, so we hold a
/// file in it that nobody else can open. The system deletes that file, even if we are killed.
pub fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".ignatius.lock")).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

/// On Windows, only an attempt to make a file would tell that we may not.
pub fn is_writable(_folder: &Path) -> bool {
    true
}

/// On Windows, the standard library removes a tree of any depth, and a read-only folder as it is.
pub fn remove_tree(top: &Path) -> io::Result<()> {
    std::fs::remove_dir_all(top)
}

/// Windows cannot sync a folder. NTFS keeps a journal of its names instead.
pub fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Windows has no way to start writing a file without waiting for it.
pub fn begin_sync(_file: &File) {}

/// Whether a path stands for a device, such as `NUL`, and not for a file.
pub fn is_stream(path: &Path) -> bool {
    let is_device = |full: PathBuf| full.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    std::path::absolute(path).is_ok_and(is_device)
}

/// Windows has no limit on handles that a user could raise.
pub fn is_out_of_handles(_error: &io::Error) -> bool {
    false
}

/// A file name on Windows holds no backslash, so there is nothing to replace.
pub fn replace_backslashes(name: &OsStr, _replacement: &str) -> OsString {
    name.to_owned()
}

/// The path that a program such as git has printed. On Windows it prints UTF-8.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
