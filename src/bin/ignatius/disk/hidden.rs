//! The hidden folder `.ignatius`, which holds the lock and the ledger of the folder that it lies
//! in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const FOLDER: &str = ".ignatius";

/// The path of the file `name` in the hidden folder of `folder`.
pub fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(FOLDER).join(name)
}

/// Opens that file to append to it, and makes it if it is missing.
pub fn open(folder: &Path, name: &str) -> io::Result<File> {
    let hidden = folder.join(FOLDER);
    let path = hidden.join(name);
    // An unpacked archive may have left a link here, which would lead to somebody's file.
    if hidden.is_symlink() {
        return Err(io::Error::other("it is a link"));
    }
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_file() => {}
        Ok(_) => return Err(io::Error::other("it is not a regular file")),
        Err(_) => {
            // These fail if they are there already. Any other cause fails the last step too.
            let _ = fs::create_dir(&hidden);
            let ignore_file = File::create_new(hidden.join(".gitignore"));
            let _ = ignore_file.and_then(|mut file| file.write_all(b"*\n"));
        }
    }
    File::options().read(true).append(true).create(true).open(path)
}
