//! The file that a flag such as `--junit` names. It holds the earlier report until the new one is
//! whole. A file that holds anything but such a report is refused.
//!
//! People write in some reports, so an edited one can stay for as long as its results do. It
//! gets a backup when they change.

use super::{Lock, Place, Staged, content_hash, follow_links, ledger, read_opening};
use crate::console::{shown, unwritable};
use crate::{disk, sys};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Nobody writes more than this into a report.
const LONGEST_EDITS: usize = 1 << 20;

/// A kind of report, such as `--junit` writes.
#[derive(Clone, Copy)]
pub struct ExportKind {
    /// This follows "it is not".
    pub description: &'static str,
    /// Whether a file that begins with this text is such a report.
    pub opens_with: fn(&str) -> bool,
}

impl ExportKind {
    pub const JUNIT: Self = Self {
        description: "a JUnit report that ignatius wrote",
        opens_with: |text| {
            without_xml_declaration(text).starts_with("<testsuites name=\"ignatius\"")
        },
    };

    pub const SVG: Self = Self {
        description: "a picture that ignatius drew",
        opens_with: |text| {
            // That is the colour of our floor.
            text.starts_with("<svg ") && text.contains(">maze ") && text.contains("#faf7f0")
        },
    };

    pub fn is_kind_of(self, path: &Path) -> bool {
        read_opening(path).is_ok_and(|text| self.is_kind_of_text(&text))
    }

    fn is_kind_of_text(self, opening: &str) -> bool {
        (self.opens_with)(opening.trim_start_matches('\u{feff}'))
    }
}

fn without_xml_declaration(text: &str) -> &str {
    match text.split_once("?>") {
        Some((declaration, rest)) if declaration.starts_with("<?xml") => rest.trim_start(),
        _ => text,
    }
}

/// A report's file that has been tried, and can be written once the work is done.
pub struct Export {
    pub path: PathBuf,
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
    /// Makes the folder of `path`, and tries it, so that a wrong path fails before the long work.
    pub fn prepare(path: &Path, kind: ExportKind) -> Result<Self> {
        let method = choose_method(path, kind)?;
        Ok(Self { path: path.to_owned(), kind, method })
    }

    /// Like [`Export::prepare`], for a flag that the user may have left out.
    pub fn prepare_if_given(path: Option<&Path>, kind: ExportKind) -> Result<Option<Self>> {
        path.map(|path| Self::prepare(path, kind)).transpose()
    }

    /// Writes the report in place of any earlier one.
    pub fn save(self, content: &[u8]) -> Result<()> {
        let path = &self.path;
        if let Method::Stream(mut stream) = self.method {
            return stream.write_all(content).with_context(|| unwritable(path));
        }
        ensure_replaceable(path, self.kind)?;
        if let Method::Overwrite = self.method {
            return fs::write(path, content).with_context(|| unwritable(path));
        }
        Staged::new(&follow_links(path), &[content])?.commit()
    }

    /// Like [`Export::save`], but nothing that a person wrote in the earlier report is lost. The
    /// ledger of `top` tells what that report was. If it needs a backup, `warn` is told.
    pub fn save_keeping_edits(
        self,
        content: &[u8],
        top: &Path,
        Gist { subject, results }: Gist,
        warn: impl FnOnce(&Path, &str),
    ) -> Result<()> {
        if let Method::Stream(_) = self.method {
            return self.save(content);
        }
        let path = &self.path;
        let mut lock = Lock::take(top, Place::Cache);
        ensure_replaceable(path, self.kind)?;
        // The ledger has the subject, and the content and the results each together with it.
        let mut hashes = vec![content_hash(content) ^ subject, results ^ subject, subject];
        let is_recorded = |hash| ledger::has(top, path, hash);
        if path.metadata().is_ok_and(|earlier| earlier.len() > 0) {
            let earlier = disk::file_hash(path)? ^ subject;
            if earlier == hashes[0] || is_recorded(earlier) {
                hashes.push(earlier);
            } else if is_recorded(results ^ subject) {
                return Ok(());
            } else if !ledger::knows(top, path) && has_every_line(path, content)? {
                // With no ledger, as on another machine, the text alone must tell.
                lock.record(path, &hashes);
                return Ok(());
            } else {
                let cause = if is_recorded(subject) {
                    "it was edited, and its results have changed"
                } else {
                    "we have no record of writing it about these solutions"
                };
                // The new report takes its rights from the earlier one, while that has the name.
                let staged = Staged::new(&follow_links(path), &[content])?;
                let backup = shown(disk::back_up(&staged.target)?);
                warn(path, &format!("{cause}, so it is now {backup}"));
                lock.record(path, &hashes);
                return staged.commit();
            }
        }
        lock.record(path, &hashes);
        self.save(content)
    }
}

/// What a report says, less what differs from run to run.
#[derive(Clone, Copy)]
pub struct Gist {
    /// This is from [`subject_of`].
    pub subject: u64,
    /// A hash of the verdicts and their reasons.
    pub results: u64,
}

/// Whether the file holds each line of `content` in its order, whatever was written around them.
fn has_every_line(path: &Path, content: &[u8]) -> Result<bool> {
    let text = disk::read_start(path, content.len() + LONGEST_EDITS)?.unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let mut lines = text.lines();
    let content = String::from_utf8_lossy(content);
    Ok(content.lines().all(|wanted| wanted.is_empty() || lines.any(|line| line.contains(wanted))))
}

/// What a report is about: a hash of the paths that were graded, however they were spelled.
pub fn subject_of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> u64 {
    let mut real_paths = BTreeSet::new();
    for path in paths {
        let path = path.as_ref();
        real_paths.insert(shown(path.canonicalize().unwrap_or_else(|_| path.to_owned())));
    }
    content_hash(Vec::from_iter(real_paths).join("\n").as_bytes())
}

fn choose_method(path: &Path, kind: ExportKind) -> Result<Method> {
    let open = || File::options().append(true).open(path).with_context(|| unwritable(path));
    if sys::files::is_stream(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(Method::Stream(open()?));
    }
    ensure_replaceable(path, kind)?;
    fs::create_dir_all(disk::folder_of(path)).with_context(|| unwritable(path))?;
    let trial = Staged::new(&follow_links(path), &[]);
    if !path.exists() {
        return trial.map(|_| Method::Rename);
    }
    open()?;
    Ok(if trial.is_ok() { Method::Rename } else { Method::Overwrite })
}

fn ensure_replaceable(path: &Path, kind: ExportKind) -> Result<()> {
    let opening = read_opening(path)?;
    ensure!(
        opening.is_empty() || kind.is_kind_of_text(&opening),
        "will not overwrite {}, as it is not {}; give the flag a file of its own",
        shown(path),
        kind.description
    );
    Ok(())
}
