//! Reading files that may be absent, huge, or not files at all.

use crate::console::unreadable;
use anyhow::{Context, Result};
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

/// We write the current folder as the empty path, which means nothing to the system.
pub fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// The folder that holds `file`, in a form that the system accepts.
pub fn folder_of(file: &Path) -> &Path {
    or_here(file.parent().unwrap_or(file))
}

/// The full path with no links in it. Its last parts need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let full = std::path::absolute(or_here(path)).unwrap_or_default();
    for existing in full.ancestors() {
        if let (Ok(real), Ok(rest)) = (existing.canonicalize(), full.strip_prefix(existing)) {
            return real.components().chain(rest.components()).collect();
        }
    }
    full
}

/// The real path of `path` itself, even if it is a link.
pub fn unfollowed(path: &Path) -> PathBuf {
    match path.file_name() {
        Some(name) => real_path(folder_of(path)).join(name),
        None => real_path(path),
    }
}

/// Opens a regular file. It looks before it opens, because opening a pipe would wait for ever.
pub fn open_if_present(path: &Path) -> Result<Option<File>> {
    let opened = match path.metadata() {
        Ok(metadata) if metadata.is_file() => File::open(path),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(error) => Err(error),
    };
    match opened {
        Ok(file) => Ok(Some(file)),
        Err(error) if is_absence(&error) => Ok(None),
        Err(error) => Err(error).with_context(|| unreadable(path)),
    }
}

/// The first `most` bytes of a file, or `None` if the file is absent.
pub fn read_start(path: &Path, most: usize) -> Result<Option<Vec<u8>>> {
    let Some(file) = open_if_present(path)? else { return Ok(None) };
    let mut bytes = Vec::with_capacity(most.min(64 << 10));
    file.take(most as u64).read_to_end(&mut bytes).with_context(|| unreadable(path))?;
    Ok(Some(bytes))
}

/// Enough of the start of a file to tell its kind, with LF line ends. An absent file gives nothing.
pub fn read_opening(path: &Path) -> Result<String> {
    let bytes = read_start(path, 16 << 10)?.unwrap_or_default();
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

/// Whether a file exists and holds exactly `bytes`.
pub fn holds_exactly(path: &Path, bytes: &[u8]) -> Result<bool> {
    let Some(file) = open_if_present(path)? else { return Ok(false) };
    has_same_bytes(BufReader::new(file), bytes).with_context(|| unreadable(path))
}

/// Whether what is left of `source` is exactly `bytes`. It holds only a little of it at a time.
pub fn has_same_bytes(mut source: impl BufRead, bytes: &[u8]) -> io::Result<bool> {
    let mut expected = bytes;
    loop {
        let found = source.fill_buf()?;
        if found.is_empty() {
            return Ok(expected.is_empty());
        }
        let Some(rest) = expected.strip_prefix(found) else { return Ok(false) };
        source.consume(expected.len() - rest.len());
        expected = rest;
    }
}

/// The hash that ledgers hold. It is stored on users' disks, so it must never change.
pub fn content_hash(content: &[u8]) -> u64 {
    XxHash3_64::oneshot(content)
}

/// The [`content_hash`] of a file.
pub fn file_hash(path: &Path) -> Result<u64> {
    let file = open_if_present(path)?.with_context(|| unreadable(path))?;
    let mut file = BufReader::with_capacity(64 << 10, file);
    let mut hasher = XxHash3_64::new();
    loop {
        let bytes = file.fill_buf().with_context(|| unreadable(path))?;
        if bytes.is_empty() {
            return Ok(hasher.finish());
        }
        hasher.write(bytes);
        let len = bytes.len();
        file.consume(len);
    }
}

/// Whether the system confirms that nothing has this name.
pub fn is_absent(path: &Path) -> bool {
    path.symlink_metadata().is_err_and(|error| is_absence(&error))
}

/// Whether something has this name, and yet no file can be opened there.
pub fn is_unreadable(path: &Path) -> bool {
    match open_if_present(path) {
        Ok(Some(_)) => false,
        Ok(None) => path.is_symlink(),
        Err(_) => true,
    }
}

/// Whether an error means that there is no such file, and not that it is hidden from us.
pub fn is_absence(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename)
}
