//! The file that a flag such as `--junit` names. It holds the earlier report until the new one is
//! whole, and it is never somebody's other file.

use super::ownership::{ExportKind, may_replace_with_export};
use super::read::folder_of;
use super::write::Staged;
use crate::console::quote::{shown, unwritable};
use crate::sys;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Export {
    path: PathBuf,
    kind: ExportKind,
    method: Method,
}

enum Method {
    Rename,
    /// The file can be written, but its folder takes no temporary file.
    Overwrite,
    /// It is a pipe or a device.
    Stream(File),
}

impl Export {
    /// Checks that `path` can be written, so that a wrong path fails before the long work.
    pub fn prepare(path: &Path, kind: ExportKind) -> Result<Self> {
        let method = choose_method(path, kind)?;
        Ok(Self { path: path.to_owned(), kind, method })
    }

    pub fn save(self, content: &[u8]) -> Result<()> {
        let path = &self.path;
        if let Method::Stream(mut stream) = self.method {
            return stream.write_all(content).with_context(|| unwritable(path));
        }
        ensure_replaceable(path, self.kind)?;
        if let Method::Overwrite = self.method {
            return fs::write(path, content).with_context(|| unwritable(path));
        }
        let staged = Staged::through_links(path, &[content])?;
        if let (Ok(earlier), Some(file)) = (path.metadata(), staged.file()) {
            // The report is worth having even if it cannot keep the earlier one's permissions.
            let _ = file.set_permissions(earlier.permissions());
        }
        staged.commit()
    }
}

fn choose_method(path: &Path, kind: ExportKind) -> Result<Method> {
    let open = || File::options().append(true).open(path).with_context(|| unwritable(path));
    if sys::files::is_stream(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(Method::Stream(open()?));
    }
    ensure_replaceable(path, kind)?;
    folder_of(path).metadata().with_context(|| unwritable(path))?;
    let trial = Staged::through_links(path, &[]);
    if !path.exists() {
        return trial.map(|_| Method::Rename);
    }
    open()?;
    Ok(if trial.is_ok() { Method::Rename } else { Method::Overwrite })
}

fn ensure_replaceable(path: &Path, kind: ExportKind) -> Result<()> {
    ensure!(
        may_replace_with_export(path, kind)?,
        "will not overwrite {}, as it is not {}; give the flag a file of its own",
        shown(path),
        kind.description()
    );
    Ok(())
}
