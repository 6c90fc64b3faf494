//! Showing full paths as the user typed them. The daemon works with full paths, so that it does not
//! depend on its working folder, and its reports should still read as those of `run` do.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static SPELLINGS: OnceLock<Vec<Spelling>> = OnceLock::new();

/// Two paths of one folder.
pub struct Spelling {
    pub full: PathBuf,
    pub typed: PathBuf,
}

/// From now on, every report shows the paths in these folders as they were typed. The first folder
/// that holds a path counts.
pub fn show_as_typed(spellings: Vec<Spelling>) {
    SPELLINGS.get_or_init(|| spellings);
}

/// The form of `path` that a report shows.
pub fn as_typed(path: &Path) -> Cow<'_, Path> {
    for spelling in SPELLINGS.get().into_iter().flatten() {
        let Ok(below) = path.strip_prefix(&spelling.full) else { continue };
        let typed: PathBuf = spelling.typed.iter().filter(|it| *it != ".").chain(below).collect();
        return if typed.as_os_str().is_empty() { Path::new(".").into() } else { typed.into() };
    }
    path.into()
}
