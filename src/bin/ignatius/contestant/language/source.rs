//! A source file as people save it, turned into what compilers take.

use super::table::{Language, Target};
use crate::disk;
use crate::quote::shown;
use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, GB18030};
use std::path::Path;

const LARGEST_SOURCE: usize = 16 << 20;

/// The text of a source in UTF-8, with no byte order mark.
///
/// A file that is not Unicode is read as GBK, as Chinese Windows saves it. Left as it is, the last
/// byte of a GBK comment can be a backslash, and the compiler then drops the next line.
pub fn read(path: &Path, language: &Language) -> Result<Vec<u8>> {
    let bytes = disk::read_start(path, LARGEST_SOURCE + 1)?
        .with_context(|| format!("{} does not exist", shown(path)))?;
    ensure!(
        bytes.len() <= LARGEST_SOURCE,
        "{} is too large for a source: the limit is 16 MiB",
        shown(path)
    );
    let text = if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        encoding.decode_with_bom_removal(&bytes).0
    } else if str::from_utf8(&bytes).is_ok() {
        return Ok(bytes);
    } else {
        GB18030.decode_without_bom_handling(&bytes).0
    };
    if language.target == Target::Python {
        return Ok(without_coding_line(&text).into_bytes());
    }
    Ok(text.into_owned().into_bytes())
}

/// A comment such as `# coding: gbk` in Python's first two lines would now be false.
fn without_coding_line(text: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "\n";
        }
    }
    lines.concat()
}
