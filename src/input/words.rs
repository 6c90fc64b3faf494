//! What counts as a blank, a word and a number.

use crate::maze::cell::Cell;
use crate::text::{BOM, decoded};
use std::io::{self, Read};

pub(super) const CTRL_Z: u8 = 0x1A;

/// A file that Git LFS has not fetched begins with this.
pub(super) const LFS_OPENING: &[u8] = b"version https://git-lfs.github.com/spec/";

/// The most bytes that one blank takes.
pub(super) const LONGEST_BLANK: usize = 3;

/// The blanks beyond ASCII: no-break spaces, the ideographic space and a joined file's BOM in
/// UTF-8, then the no-break space of Latin-1 and the ideographic space of GBK.
const WIDE_BLANKS: [&[u8]; 7] = [
    "\u{a0}".as_bytes(),
    "\u{2007}".as_bytes(),
    "\u{202f}".as_bytes(),
    "\u{3000}".as_bytes(),
    BOM,
    b"\xa0",
    b"\xa1\xa1",
];

/// The length of the blank that `bytes` begins with, or 0.
pub(super) fn blank_len(bytes: &[u8]) -> usize {
    match bytes.first() {
        Some(b' ' | b'\t' | b',' | b';') => 1,
        Some(0x80..) => {
            WIDE_BLANKS.iter().find(|blank| bytes.starts_with(blank)).map_or(0, |blank| blank.len())
        }
        _ => 0,
    }
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | CTRL_Z)
}

pub(super) fn words(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        while blank_len(line) > 0 {
            line = &line[blank_len(line)..];
        }
        let len = (0..line.len()).take_while(|&at| blank_len(&line[at..]) == 0).count();
        line.split_off(..len).filter(|word| !word.is_empty())
    })
}

pub(super) fn is_cells(word: &[u8]) -> bool {
    word.iter().all(|&byte| Cell::is_symbol(byte))
}

/// Whether `line` begins with one of `signs` seven times, as git marks a merge conflict.
pub(super) fn is_conflict_marker(line: &[u8], signs: &[u8]) -> bool {
    let Some(word) = words(line).next() else { return false };
    // After a rename on both branches, the markers are longer and name a file, as in `HEAD:x.in`.
    let names_a_file = |word: &[u8]| word.contains(&b':') && word.contains(&b'.');
    let has_length = word.len() == 7 || (word.len() > 7 && words(line).skip(1).any(names_a_file));
    has_length && signs.iter().any(|sign| word.iter().all(|byte| byte == sign))
}

/// The value of a word of digits. `usize::MAX` stands for anything larger.
pub(super) fn number(word: &[u8]) -> Option<usize> {
    if word.is_empty() || !word.iter().all(u8::is_ascii_digit) {
        return None;
    }
    Some(str::from_utf8(word).ok()?.parse().unwrap_or(usize::MAX))
}

pub(super) fn is_negative(word: &[u8]) -> bool {
    word.strip_prefix(b"-").and_then(number).is_some()
}

/// Whether a text was meant to hold mazes, however faulty, and is not a note or a README.
///
/// It looks at the first 64 KiB. They must have a line that begins like a size, or all their lines
/// but one must be rows. A Git LFS pointer counts too, as it may stand for mazes.
///
/// # Errors
///
/// If the source fails.
pub fn resembles_mazes(source: impl Read) -> io::Result<bool> {
    let mut text = Vec::new();
    decoded(source).take(64 << 10).read_to_end(&mut text)?;
    let lines: Vec<Vec<&[u8]>> = text
        .split(|&byte| is_line_end(byte))
        .map(|line| words(line).collect())
        .filter(|line: &Vec<_>| !line.is_empty())
        .collect();
    let has_size = (0..lines.len()).any(|at| begins_with_size(&lines[at..]));
    let rows = lines.iter().filter(|line| line.iter().all(|word| is_cells(word))).count();
    Ok(has_size || text.starts_with(LFS_OPENING) || (rows >= 2 && rows + 1 >= lines.len()))
}

/// Whether these lines, each given as its words, begin with two numbers.
fn begins_with_size(lines: &[Vec<&[u8]>]) -> bool {
    let is_side = |word: &[u8]| number(word).is_some() || is_negative(word);
    let first_line = &lines[0];
    if !is_side(first_line[0]) {
        return false;
    }
    match first_line.get(1) {
        Some(columns) => is_side(columns) && first_line.get(2).is_none_or(|row| is_cells(row)),
        None => lines.get(1).is_some_and(|next_line| is_side(next_line[0])),
    }
}
