//! Identities, locks, marks and syncs of files on Windows.

use file_id::FileId;
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Read};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

/// What tells this file from every other, whatever its name is.
pub fn identity(path: &Path, _metadata: &Metadata) -> io::Result<FileId> {
    file_id::get_low_res_file_id(path)
}

/// The standard library does not give the change time on Windows, so it is always zero.
pub fn change_time(_metadata: &Metadata) -> i128 {
    0
}

/// Stores `value` with the file, in an alternate data stream.
pub fn set_attribute(_file: &File, path: &Path, name: &str, value: &str) -> io::Result<()> {
    let stream = stream_of(path, name);
    fs::write(&stream, value)?;
    // Some file systems have no streams, and have just made a second file with a colon in its name.
    if file_id::get_low_res_file_id(&stream).ok() != file_id::get_low_res_file_id(path).ok() {
        fs::remove_file(&stream)?;
    }
    Ok(())
}

/// The value that is stored with the file, if there is one. Fails where there can be none.
pub fn attribute(path: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
    let Ok(stream) = File::open(stream_of(path, name)) else {
        // A file system with streams also knows the content by this name.
        let mut content = path.as_os_str().to_owned();
        content.push("::$DATA");
        return File::open(content).map(|_| None);
    };
    let mut value = Vec::new();
    stream.take(64).read_to_end(&mut value)?;
    Ok(Some(value))
}

fn stream_of(path: &Path, name: &str) -> OsString {
    let mut stream = path.as_os_str().to_owned();
    stream.push(format!(":{name}"));
    stream
}

/// Takes the lock that guards renames in `folder`. It is held until the result is dropped.
///
/// Windows cannot lock a folder. The lock is a file that only one process can have open, and that
/// the system deletes when it is closed.
pub fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    let path = folder.join(".ignatius-lock.tmp");
    let mut denials = 0;
    loop {
        let error = match alone_and_deleting().create(true).open(&path) {
            Ok(lock) => return Ok(lock),
            Err(error) => error,
        };
        match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => return Err(TryLockError::WouldBlock),
            // Access is denied for a moment while the last holder's file is being deleted.
            Some(ERROR_ACCESS_DENIED) if denials < 20 => denials += 1,
            _ => return Err(TryLockError::Error(error)),
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// On Windows, having a file open is already a claim on it.
pub fn claim_temporary(_file: &File) -> io::Result<bool> {
    Ok(true)
}

/// Deletes a temporary file, unless a live process has it open.
pub fn remove_unclaimed(path: &Path) -> io::Result<()> {
    alone_and_deleting().open(path).map(drop)
}

fn alone_and_deleting() -> OpenOptions {
    let mut options = File::options();
    options.write(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options
}

/// Windows does not move a folder while a file in it is open, so there is never another path.
pub fn present_path(_file: &File) -> Option<PathBuf> {
    None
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

/// Whether some process has the file open for writing.
pub fn has_writer(path: &Path) -> bool {
    const SHARE_ALL_BUT_WRITING: u32 = 5;
    let opened = File::options().read(true).share_mode(SHARE_ALL_BUT_WRITING).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}

/// On Windows, the standard library removes a read-only folder as it is.
pub fn open_up(_folder: &Path) {}

/// Windows cannot sync a folder. NTFS keeps a journal of its names instead.
pub fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Windows has no way to start writing a file without waiting for it.
pub fn begin_sync(_file: &File) {}

/// Windows has no limit on open files that matters here.
pub fn allow_open_files(wanted: u64) -> u64 {
    wanted
}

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
