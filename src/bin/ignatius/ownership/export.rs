//! The file that a flag such as `--junit` names. It holds the earlier report until the new one is
//! whole, and it is never somebody's other file. A report that was edited is moved to a backup.

use super::opening;
use crate::console::{shown, unwritable};
use crate::disk::{self, Staged, content_hash, folder_of, follow_links, mark};
use crate::sys;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The first line of a table of grades.
pub const CSV_HEADER: [&str; 9] = [
    "solution",
    "status",
    "case",
    "seconds",
    "memory_kib",
    "message",
    "passed",
    "total",
    "submission",
];

/// Earlier releases wrote only so many of those columns.
const FIRST_CSV_COLUMNS: usize = 6;

/// Every file of feedback begins with this.
pub const FEEDBACK_OPENING: &str = "Feedback from ignatius on ";

/// What a flag such as `--junit` writes.
#[derive(Clone, Copy)]
pub enum ExportKind {
    Junit,
    Svg,
    Csv,
    Feedback,
}

impl ExportKind {
    fn description(self) -> &'static str {
        match self {
            Self::Junit => "a JUnit report",
            Self::Svg => "a picture that ignatius drew",
            Self::Csv => "a table of grades",
            Self::Feedback => "feedback that ignatius wrote",
        }
    }
}

/// Whether the file is a table of grades or feedback, and so is nobody's submission.
pub fn is_from_grade(path: &Path) -> bool {
    let text = opening(path).unwrap_or_default();
    is_export(&text, ExportKind::Csv) || is_export(&text, ExportKind::Feedback)
}

pub fn is_feedback(path: &Path) -> bool {
    opening(path).is_ok_and(|text| is_export(&text, ExportKind::Feedback))
}

fn is_export(text: &str, kind: ExportKind) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    match kind {
        ExportKind::Junit => without_xml_declaration(text).starts_with("<testsuite"),
        ExportKind::Svg => text.starts_with("<svg ") && text.contains(">maze "),
        // A teacher may add lines and columns, and a spreadsheet may use other separators.
        ExportKind::Csv => text.lines().any(|line| {
            let cells: Vec<_> = line.split([',', ';', '\t', '"']).collect();
            CSV_HEADER[..FIRST_CSV_COLUMNS].iter().all(|name| cells.contains(name))
        }),
        ExportKind::Feedback => text.contains(FEEDBACK_OPENING),
    }
}

fn without_xml_declaration(text: &str) -> &str {
    match text.split_once("?>") {
        Some((declaration, rest)) if declaration.starts_with("<?xml") => rest.trim_start(),
        _ => text,
    }
}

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

    /// The same, for a flag that the user may have left out.
    pub fn prepare_if_given(path: Option<&Path>, kind: ExportKind) -> Result<Option<Self>> {
        path.map(|path| Self::prepare(path, kind)).transpose()
    }

    /// Writes the report, and calls `warn` if it has moved an earlier one.
    pub fn save(self, content: &[u8], warn: impl FnOnce(&Path, &str)) -> Result<()> {
        let path = &self.path;
        if let Method::Stream(mut stream) = self.method {
            return stream.write_all(content).with_context(|| unwritable(path));
        }
        ensure_replaceable(path, self.kind)?;
        let earlier = path.metadata().ok();
        let staged = match self.method {
            Method::Overwrite => None,
            _ => Some(Staged::through_links(path, &[content])?),
        };
        let has_content = earlier.as_ref().is_some_and(|earlier| earlier.len() > 0);
        if has_content && !mark::is_marked(path) && !disk::holds_exactly(path, content)? {
            let backup = shown(disk::back_up(&follow_links(path))?);
            warn(
                path,
                &format!("it may have been edited since we wrote it, so it is now {backup}"),
            );
        }
        let Some(staged) = staged else {
            let mut file = File::create(path).with_context(|| unwritable(path))?;
            mark::set(&file, path, content_hash(content));
            return file.write_all(content).with_context(|| unwritable(path));
        };
        staged.mark(content_hash(content));
        if let (Some(earlier), Some(file)) = (earlier, staged.file()) {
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
    let text = opening(path)?;
    ensure!(
        text.is_empty() || is_export(&text, kind),
        "will not overwrite {}, as it is not {}; give the flag a file of its own",
        shown(path),
        kind.description()
    );
    Ok(())
}
