//! The two places in which we keep the ledger of a folder.

use super::read::{content_hash, folder_of, is_absent, or_here};
use super::real_names::RealNames;
use super::stamp::is_same_file;
use crate::sys;
use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

const HIDDEN_FOLDER: &str = ".ignatius";

static REAL_NAMES: LazyLock<Mutex<RealNames>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The hidden folder `.ignatius`, which only the folders of a corpus get.
    Hidden,
    /// The user's cache, where a file is named after the real path of its folder.
    Cache,
}

impl Place {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Hidden => Self::Cache,
            Self::Cache => Self::Hidden,
        }
    }

    /// The path of the ledger of `folder`. Only a user with no home has none.
    pub(super) fn path(self, folder: &Path) -> Option<PathBuf> {
        if self == Self::Hidden {
            return Some(folder.join(HIDDEN_FOLDER).join("ledger"));
        }
        let hash = content_hash(real_folder(or_here(folder)).as_os_str().as_encoded_bytes());
        Some(cache_folder()?.join("ignatius").join(format!("{hash:016x}.ledger")))
    }

    /// Opens a file of this place to append to it, and makes it if it is missing.
    pub(super) fn open(self, path: &Path) -> io::Result<File> {
        let folder = folder_of(path);
        // An unpacked archive may have left a link here, which would lead to somebody's file.
        if self == Self::Hidden && folder.is_symlink() {
            return Err(io::Error::other("its folder is a link"));
        }
        match path.symlink_metadata() {
            Ok(metadata) if metadata.is_file() => {}
            Ok(_) => return Err(io::Error::other("it is not a regular file")),
            Err(_) if self == Self::Cache => create_cache(folder)?,
            Err(_) => create_hidden_folder(folder)?,
        }
        File::options().read(true).append(true).create(true).open(path)
    }
}

/// Makes our folder in the cache private, also if an earlier version has left it open.
fn create_cache(folder: &Path) -> io::Result<()> {
    let above = folder_of(folder);
    if is_absent(above) {
        create_cache(above)?;
    }
    fs::create_dir_all(folder)?;
    sys::rights::make_private(folder, above);
    Ok(())
}

fn create_hidden_folder(folder: &Path) -> io::Result<()> {
    create_shared_folder(folder)?;
    let ignore_file = File::create_new(folder.join(".gitignore"));
    // This fails if it is there already. Any other cause fails the ledger too.
    let _ = ignore_file.and_then(|mut file| file.write_all(b"*\n"));
    Ok(())
}

/// Makes `folder` and the missing ones above it, each as [`create_shared_folder`] does.
pub(super) fn create_shared_folders(folder: &Path) -> io::Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|it| is_absent(or_here(it))).collect();
    missing.into_iter().rev().try_for_each(create_shared_folder)
}

/// Makes a folder for all who may write beside it. Whoever comes first, even root, must not shut
/// the others out.
fn create_shared_folder(folder: &Path) -> io::Result<()> {
    // Another thread must not make a folder in this one before this one has its rights.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    match fs::create_dir(folder) {
        Ok(()) => sys::rights::share_folder(folder_of(folder), folder),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        Err(error) => return Err(error),
    }
    Ok(())
}

fn cache_folder() -> Option<PathBuf> {
    let given = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    if let Some(folder) = given("XDG_CACHE_HOME").or_else(|| given("LOCALAPPDATA")) {
        return Some(folder);
    }
    let home = env::home_dir().filter(|home| home.is_dir())?;
    Some(home.join(".cache"))
}

fn real_folder(folder: &Path) -> PathBuf {
    let mut real_names = REAL_NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let real = real_names.of_folder(folder);
    if is_same_file(&real, folder) {
        return real;
    }
    // A folder above it has moved since we resolved that.
    *real_names = RealNames::default();
    real_names.of_folder(folder)
}
