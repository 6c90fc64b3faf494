//! Starting a corpus, and adding inputs to one. This adds files and lines, and never replaces any.

use super::layout::{CASES, Case, Listings, Root, is_cases, parent};
use super::pipeline::create_snapshot;
use crate::console::{shown, unreadable, unwritable};
use crate::{console, disk};
use anyhow::{Context, Result, bail, ensure};
use ignatius::counted;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// What we generate is kept out of git.
const IGNORED: &[&str] = &["/cases/**/*.out", "/cases/**/*.error", "*.snap.new", ".ignatius-*.tmp"];

/// Git must not change line ends in these, whatever `core.autocrlf` is.
const ATTRIBUTES: &[&str] = &["/cases/** -text", "/snapshots/** -text"];

/// No `.gitignore` is this large, and we do not read a huge file whole.
const LARGEST_GIT_FILE: usize = 1 << 20;

/// Writes the built-in cases that `dir` lacks, and returns how many files that took.
pub fn add_cases(dir: &Path, only_small: bool) -> Result<usize> {
    let cases = dir.join(CASES);
    fs::create_dir_all(&cases).with_context(|| format!("cannot create {}", shown(&cases)))?;
    let root = Root::new(&cases, None);
    let mut written = 0;
    for input in builtin_inputs() {
        if only_small && input.path().starts_with("judge") {
            continue;
        }
        written += add_case(input, &root)?;
    }
    Ok(written)
}

/// Writes an input with its expected answer and its snapshot, and returns how many were missing.
fn add_case(input: &BuiltinFile, root: &Root) -> Result<usize> {
    let path = root.path().join(input.path());
    let case = Case::locate(&path, root, &mut Listings::default());
    // Our files must not join a case of the user's, or they could make it fail.
    let has_other_owner = !case.shares_out.is_empty() || !case.shares_snapshot.is_empty();
    let is_free = disk::is_absent(&path) && !has_other_owner;
    let is_ours = disk::holds_exactly(&path, input.bytes)?;
    if !is_free && !is_ours {
        console::warning(format!(
            "{}: a case of yours has this name, so ours is left out",
            shown(&path)
        ));
        return Ok(0);
    }
    let mut written = 0;
    for file in BUILTIN_FILES {
        let path = root.path().join(file.path());
        if path.with_extension("") == case.input.with_extension("") && disk::is_absent(&path) {
            written += usize::from(disk::create(&path, &[file.bytes])?);
        }
    }
    if disk::is_absent(&case.snapshot) {
        written += usize::from(create_snapshot(&case)?);
    }
    Ok(written)
}

/// Writes an input to the first of `paths` whose name no file of any case has. It writes nothing
/// if it meets the same input on the way.
pub fn add_input(root: &Root, paths: impl Iterator<Item = PathBuf>, bytes: &[u8]) -> Result<Case> {
    const MOST_NAMES: usize = 10_000;
    let mut listings = Listings::default();
    for path in paths.take(MOST_NAMES) {
        let folder = disk::folder_of(&path);
        if !disk::is_absent(folder) {
            folder.read_dir().with_context(|| unreadable(folder))?;
        }
        let case = Case::locate(&path, root, &mut listings);
        if disk::holds_exactly(&path, bytes).unwrap_or(false) {
            return Ok(case);
        }
        let own_files = [&path, &case.out(), &case.snapshot, &case.pending()];
        let is_free = !own_files.iter().any(|file| file.symlink_metadata().is_ok())
            && case.expected.is_empty()
            && case.shares_out.is_empty();
        if is_free && disk::create(&path, &[bytes])? {
            return Ok(case);
        }
    }
    bail!("there is no free name for an input in {}", shown(root.path()))
}

/// Makes a folder for inputs. If that makes a `cases`, git is told of it as by `init`.
pub fn create_folder(folder: &Path) -> Result<()> {
    let is_new_cases = |it: &&Path| it.file_name().is_some_and(is_cases) && disk::is_absent(it);
    let new_cases = folder.ancestors().find(is_new_cases);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", shown(folder)))?;
    match new_cases.map(|cases| add_git_settings(parent(cases))) {
        Some(Ok(Some(added))) => console::note(added),
        Some(Err(error)) => console::warning(format!("{error:#}")),
        Some(Ok(None)) | None => {}
    }
    Ok(())
}

/// Adds the lines that git needs and that `dir` lacks. If there were any, it gives a sentence that
/// tells the user.
pub fn add_git_settings(dir: &Path) -> Result<Option<String>> {
    let mut changes = Vec::new();
    for (name, lines) in [(".gitignore", IGNORED), (".gitattributes", ATTRIBUTES)] {
        let path = dir.join(name);
        let added = add_lines(&path, lines)?;
        if added > 0 {
            changes.push(format!("{} to {}", counted(added, "line"), shown(&path)));
        }
    }
    Ok((!changes.is_empty()).then(|| format!("Added {}.", changes.join(" and "))))
}

/// Appends those of `lines` that the file lacks, and returns how many.
fn add_lines(path: &Path, lines: &[&str]) -> Result<usize> {
    // A link in a cloned repository could lead anywhere, and git does not read through one.
    ensure!(!path.is_symlink(), "{}: it is a link", unwritable(path));
    let old = disk::read_start(path, LARGEST_GIT_FILE)?.unwrap_or_default();
    ensure!(old.len() < LARGEST_GIT_FILE, "{}: it is too large", unreadable(path));
    let old = String::from_utf8_lossy(&old);
    let missing: Vec<_> =
        lines.iter().filter(|line| !old.lines().any(|it| it.trim() == **line)).collect();
    if missing.is_empty() {
        return Ok(0);
    }
    let mut text = String::new();
    if !old.is_empty() && !old.ends_with('\n') {
        text.push('\n');
    }
    for line in &missing {
        text += &format!("{line}\n");
    }
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).with_context(|| unwritable(path))?;
    Ok(missing.len())
}

pub struct BuiltinFile {
    /// The file's path in `cases`, with `/` between the parts.
    name: &'static str,
    pub bytes: &'static [u8],
}

impl BuiltinFile {
    /// The file's path in `cases`, in this system's form.
    pub fn path(&self) -> PathBuf {
        self.name.split('/').collect()
    }
}

/// The inputs and expected answers of this repository's `cases`, which `src/build.rs` embeds.
static BUILTIN_FILES: &[BuiltinFile] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

pub fn builtin_inputs() -> impl Iterator<Item = &'static BuiltinFile> {
    BUILTIN_FILES.iter().filter(|file| file.name.ends_with(".in"))
}
