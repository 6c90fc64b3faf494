//! Identities, renames and syncs of files on Unix.

use file_id::FileId;
use rustix::fs::{Access, AtFlags, CWD, RenameFlags};
use rustix::io::Errno;
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What tells this file from every other, whatever its name is.
pub fn identity(_path: &Path, metadata: &Metadata) -> io::Result<FileId> {
    Ok(FileId::new_inode(metadata.dev(), metadata.ino()))
}

/// When anything about the file last changed, in nanoseconds. No program can set this time back.
pub fn change_time(metadata: &Metadata) -> i128 {
    i128::from(metadata.ctime()) * 1_000_000_000 + i128::from(metadata.ctime_nsec())
}

/// When a file or a folder was made, if its file system tells.
pub fn birth(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok()
}

/// A path that every call takes, however long it is. On Unix that is the path itself.
pub fn for_any_length(path: &Path) -> Cow<'_, Path> {
    path.into()
}

/// Runs a rename or a removal. Unix allows both while the file is open, so one try is enough.
pub fn retry_while_held<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    change()
}

/// Gives each of two files the name of the other, in one step.
pub fn exchange(first: &Path, second: &Path) -> io::Result<()> {
    Ok(rustix::fs::renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE)?)
}

/// Removes a file from a folder that is open, if it is there.
pub fn remove_in(folder: &File, name: &OsStr) {
    let _ = rustix::fs::unlinkat(folder, name, AtFlags::empty());
}

/// Locks the folder itself, until the result is dropped. Whoever may read the folder can do so.
pub fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    let handle = File::open(folder).map_err(TryLockError::Error)?;
    handle.try_lock()?;
    Ok(handle)
}

/// Whether we may make files in `folder`.
pub fn is_writable(folder: &Path) -> bool {
    rustix::fs::access(folder, Access::WRITE_OK).is_ok()
}

/// Removes `top` with all that is in it, whatever rights its folders have.
///
/// A tree may be deeper than a path can be long, or than we may have folders open. So each folder
/// is moved into `top` before it is emptied.
pub fn remove_tree(top: &Path) -> io::Result<()> {
    let open_up = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(0o700));
    let names = (0_u64..).map(|number| top.join(number.to_string()));
    let mut free_names = names.filter(|name| name.symlink_metadata().is_err());
    let mut waiting = vec![top.to_owned()];
    open_up(top)?;
    while let Some(folder) = waiting.pop() {
        for entry in folder.read_dir()? {
            let entry = entry?;
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            open_up(&path)?;
            if folder != top
                && let Some(name) = free_names.next()
            {
                fs::rename(&path, &name)?;
                path = name;
            }
            waiting.push(path);
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(top)
}

/// Makes the names in a folder survive a power cut.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Some file systems cannot sync a folder, and say so in one of these ways.
    const REFUSALS: [Errno; 6] =
        [Errno::INVAL, Errno::BADF, Errno::NOTSUP, Errno::NOSYS, Errno::ACCESS, Errno::PERM];
    let Err(error) = File::open(folder).and_then(|handle| handle.sync_all()) else {
        return Ok(());
    };
    let is_refusal = Errno::from_io_error(&error).is_some_and(|errno| REFUSALS.contains(&errno));
    if is_refusal { Ok(()) } else { Err(error) }
}

/// Starts writing a file to its disk, and does not wait. Only Linux can.
pub fn begin_sync(_file: &File) {
    // This is only advice, so it may fail.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(_file, 0, None, rustix::fs::Advice::DontNeed);
}

/// Whether a path stands for a stream that is already open, as `/dev/stdout` does.
pub fn is_stream(path: &Path) -> bool {
    let streams = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    streams.iter().any(|stream| path.starts_with(stream))
}

/// Whether an error says that the process may open nothing more.
pub fn is_out_of_handles(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::MFILE)
}

/// A file name with `replacement` in place of each backslash.
pub fn replace_backslashes(name: &OsStr, replacement: &str) -> OsString {
    let parts: Vec<_> = name.as_encoded_bytes().split(|&byte| byte == b'\\').collect();
    OsString::from_vec(parts.join(replacement.as_bytes()))
}

/// The path that a program such as git has printed.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsString::from_vec(bytes.to_owned()).into()
}
