//! Identities, locks, marks and syncs of files on Unix.

use file_id::FileId;
use rustix::fs::{CWD, RenameFlags, XattrFlags};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

/// What tells this file from every other, whatever its name is.
pub fn identity(_path: &Path, metadata: &Metadata) -> io::Result<FileId> {
    Ok(FileId::new_inode(metadata.dev(), metadata.ino()))
}

/// When anything about the file last changed, in nanoseconds. No program can set this time back.
pub fn change_time(metadata: &Metadata) -> i128 {
    i128::from(metadata.ctime()) * 1_000_000_000 + i128::from(metadata.ctime_nsec())
}

/// Stores `value` with the file, as an extended attribute.
pub fn set_attribute(file: &File, _path: &Path, name: &str, value: &str) -> io::Result<()> {
    Ok(rustix::fs::fsetxattr(file, format!("user.{name}"), value.as_bytes(), XattrFlags::empty())?)
}

/// The value that is stored with the file, if there is one. Fails where there can be none.
pub fn attribute(path: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
    let mut buffer = [0; 64];
    match rustix::fs::getxattr(path, format!("user.{name}"), &mut buffer) {
        Ok(len) => Ok(Some(buffer[..len].to_vec())),
        Err(error) if [Errno::NOTSUP, Errno::OPNOTSUPP].contains(&error) => Err(error.into()),
        Err(_) => Ok(None),
    }
}

/// Takes the lock that guards renames in `folder`. It is held until the result is dropped.
pub fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    let handle = File::open(folder).map_err(TryLockError::Error)?;
    handle.try_lock()?;
    Ok(handle)
}

/// Shows other processes that a new temporary file is in use, for as long as it is open. Returns
/// false if one of them has already cleared it away.
pub fn claim_temporary(file: &File) -> io::Result<bool> {
    // Where files cannot be locked, nobody clears them away either.
    Ok(file.lock().is_err() || file.metadata()?.nlink() > 0)
}

/// Deletes a temporary file, unless a live process has claimed it.
pub fn remove_unclaimed(path: &Path) -> io::Result<()> {
    // NFS gives an exclusive lock only on a file that is open for writing. Another user's file may
    // allow only reading.
    let file = File::options().write(true).open(path).or_else(|_| File::open(path))?;
    file.try_lock()?;
    fs::remove_file(path)
}

/// Where an open file is now, which differs from where it was made if its folder has moved.
pub fn present_path(file: &File) -> Option<PathBuf> {
    #[cfg(target_os = "macos")]
    {
        let path = rustix::fs::getpath(file).ok()?;
        Some(OsString::from_vec(path.into_bytes()).into())
    }
    #[cfg(not(target_os = "macos"))]
    {
        use std::os::fd::AsRawFd;
        fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()
    }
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

/// Whether some process has the file open for writing. Another user's processes cannot be seen.
/// This is slow.
pub fn has_writer(path: &Path) -> bool {
    if !cfg!(target_os = "linux") {
        let lsof = Command::new("lsof").args(["-F", "a", "--"]).arg(path).output();
        let is_writing = |line: &[u8]| line == b"aw" || line == b"au";
        return lsof.is_ok_and(|it| it.stdout.split(|&byte| byte == b'\n').any(is_writing));
    }
    let Ok(real_path) = path.canonicalize() else { return false };
    let Ok(processes) = fs::read_dir("/proc") else { return false };
    for process in processes.flatten() {
        let Ok(descriptors) = process.path().join("fd").read_dir() else { continue };
        for descriptor in descriptors.flatten() {
            // The permissions of the link show how the file was opened.
            if descriptor.path().read_link().is_ok_and(|target| target == real_path)
                && descriptor.metadata().is_ok_and(|link| !link.permissions().readonly())
            {
                return true;
            }
        }
    }
    false
}

/// Gives us every right to `folder` and the folders in it, so that they can be removed.
pub fn open_up(folder: &Path) {
    let mut waiting = vec![folder.to_owned()];
    while let Some(folder) = waiting.pop() {
        // What fails here shows when the removal fails.
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                waiting.push(entry.path());
            }
        }
    }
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

/// Asks to have up to `wanted` files open at once, and returns how many are allowed.
pub fn allow_open_files(wanted: u64) -> u64 {
    let limit = getrlimit(Resource::Nofile);
    let allowed = limit.current.unwrap_or(u64::MAX);
    let raised = wanted.min(limit.maximum.unwrap_or(u64::MAX));
    let request = Rlimit { current: Some(raised), ..limit };
    if raised > allowed && setrlimit(Resource::Nofile, request).is_ok() { raised } else { allowed }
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
