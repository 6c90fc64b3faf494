//! A window onto the input that knows its line and column. It waits for more bytes only when its
//! caller needs them, and what it reports never depends on where reads split the stream.

use super::error::InputError;
use super::problem::Problem;
use super::spot::Spot;
use super::words::{CTRL_Z, LONGEST_BLANK, blank_len, is_line_end};
use crate::maze::cell::Cell;
use crate::text::{BOM, Decoded, decoded};
use std::io::{self, Read};

const WINDOW: usize = 64 << 10;

/// We keep this many bytes of the line on each side of a fault, to cut its excerpt from.
const CONTEXT: usize = 256;

/// Words are looked at up to this length; no size needs more.
pub(super) const LONGEST_WORD: usize = 64;

pub(super) struct Scanner<R> {
    source: Decoded<R>,
    window: Vec<u8>,
    /// The cursor in `window`.
    at: usize,
    filled: usize,
    exhausted: bool,
    line: usize,
    /// The characters, and the bytes, between the start of the line and the cursor.
    column: usize,
    line_bytes: usize,
    line_has_word: bool,
    after_cr: bool,
    /// The reader counts this. It is kept here because every place in an error names its maze.
    pub mazes_read: usize,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: decoded(source),
            window: vec![0; WINDOW],
            at: 0,
            filled: 0,
            exhausted: false,
            line: 1,
            column: 0,
            line_bytes: 0,
            line_has_word: false,
            after_cr: false,
            mazes_read: 0,
        }
    }

    /// Whether only blanks stand before the cursor on its line.
    pub fn at_line_start(&self) -> bool {
        !self.line_has_word
    }

    /// Moves over blanks, and returns the first byte of the next word on this line.
    pub fn next_on_line(&mut self) -> io::Result<Option<u8>> {
        loop {
            let blank = self.blank_at(0)?;
            if blank == 0 {
                break;
            }
            // An editor shows no column for a byte order mark.
            if self.window[self.at..][..blank] != *BOM {
                self.column += 1;
            }
            self.line_bytes += blank;
            self.at += blank;
        }
        Ok(self.byte_at(0)?.filter(|&byte| !is_line_end(byte)))
    }

    /// Moves over blanks and line ends, and returns the first byte of the next word.
    pub fn next_word(&mut self) -> Result<Option<u8>, InputError> {
        let mut end_mark: Option<Spot> = None;
        loop {
            if let Some(byte) = self.next_on_line()? {
                return match end_mark {
                    None => Ok(Some(byte)),
                    Some(_) if byte == 0 => Err(self.refuse(Problem::Binary)),
                    Some(spot) => Err(spot.refuse(Problem::EarlyCtrlZ)),
                };
            }
            match self.byte_at(0)? {
                None => return Ok(None),
                Some(CTRL_Z) => {
                    if end_mark.is_none() {
                        end_mark = Some(self.spot()?);
                    }
                    self.advance(1);
                }
                Some(end) => self.pass_line_end(end),
            }
        }
    }

    /// CR and LF are passed one at a time, so that a CR never waits for the byte after it.
    fn pass_line_end(&mut self, end: u8) {
        let completes_crlf = end == b'\n' && self.after_cr && self.line_bytes == 0;
        if !completes_crlf {
            self.line += 1;
        }
        self.after_cr = end == b'\r';
        self.at += 1;
        self.column = 0;
        self.line_bytes = 0;
        self.line_has_word = false;
    }

    /// Moves over `len` bytes that were looked at, each one character.
    pub fn advance(&mut self, len: usize) {
        self.at += len;
        self.column += len;
        self.line_bytes += len;
        self.line_has_word = true;
    }

    /// The fast path: if this line ends here and the next, already read, is exactly `columns`
    /// cells, moves them into `cells`. Otherwise it does nothing, and returns false.
    #[inline]
    pub fn take_clean_line(&mut self, columns: usize, cells: &mut Vec<Cell>) -> bool {
        let ahead = &self.window[self.at..self.filled];
        let ahead = ahead.strip_prefix(b"\r").unwrap_or(ahead);
        let Some(line) = ahead.strip_prefix(b"\n") else { return false };
        let Some((row, rest)) = line.split_at_checked(columns) else { return false };
        if !self.line_has_word || !matches!(rest.first(), Some(b'\n' | b'\r')) {
            return false;
        }
        // `fold` does not stop early as `all` does, so the compiler can test many bytes at once.
        if !row.iter().fold(true, |is_clean, &byte| is_clean & Cell::is_symbol(byte)) {
            return false;
        }
        if cells.try_reserve(columns).is_err() {
            return false;
        }
        cells.extend(row.iter().map(|&byte| Cell::from_symbol(byte)));
        self.at = self.filled - rest.len();
        self.line += 1;
        self.column = columns;
        self.line_bytes = columns;
        true
    }

    /// Moves up to `most` adjacent cells into `cells`, and returns how many.
    pub fn take_cells(&mut self, most: usize, cells: &mut Vec<Cell>) -> io::Result<usize> {
        let mut taken = 0;
        while taken < most && self.byte_at(0)?.is_some_and(Cell::is_symbol) {
            let ahead = &self.window[self.at..self.filled.min(self.at + most - taken)];
            let run = &ahead[..ahead.iter().take_while(|&&byte| Cell::is_symbol(byte)).count()];
            cells.try_reserve(run.len())?;
            cells.extend(run.iter().map(|&byte| Cell::from_symbol(byte)));
            taken += run.len();
            self.advance(run.len());
        }
        Ok(taken)
    }

    /// The word at the cursor, up to [`LONGEST_WORD`] bytes of it.
    pub fn peek_word(&mut self) -> io::Result<&[u8]> {
        let mut len = 0;
        while len < LONGEST_WORD && !self.ends_word(len)? {
            len += 1;
        }
        Ok(&self.window[self.at..][..len])
    }

    /// The rest of the line, up to `most` bytes of it.
    pub fn peek_line(&mut self, most: usize) -> io::Result<&[u8]> {
        let mut len = 0;
        while len < most && !self.ends_line(len)? {
            len += 1;
        }
        Ok(&self.window[self.at..][..len])
    }

    pub fn ends_line(&mut self, offset: usize) -> io::Result<bool> {
        Ok(self.byte_at(offset)?.is_none_or(is_line_end))
    }

    pub fn ends_word(&mut self, offset: usize) -> io::Result<bool> {
        Ok(self.ends_line(offset)? || self.blank_at(offset)? > 0)
    }

    /// Where the cursor is, with an excerpt of its line.
    pub fn spot(&mut self) -> io::Result<Spot> {
        let mut after = 0;
        while after < CONTEXT && self.byte_at(after)?.is_some_and(|byte| !b"\r\n".contains(&byte)) {
            after += 1;
        }
        let before = self.line_bytes.min(CONTEXT);
        Ok(Spot {
            line: self.line,
            column: self.column + 1,
            maze: self.mazes_read + 1,
            before: self.window[self.at - before..self.at].to_vec(),
            after: self.window[self.at..][..after].to_vec(),
        })
    }

    /// The error for a problem at the cursor.
    #[cold]
    pub fn refuse(&mut self, problem: Problem) -> InputError {
        self.spot().map_or_else(InputError::from, |spot| spot.refuse(problem))
    }

    fn blank_at(&mut self, offset: usize) -> io::Result<usize> {
        if self.byte_at(offset)?.is_some_and(|byte| !byte.is_ascii()) {
            self.byte_at(offset + LONGEST_BLANK - 1)?;
        }
        Ok(blank_len(&self.window[self.at + offset..self.filled]))
    }

    #[inline]
    fn byte_at(&mut self, offset: usize) -> io::Result<Option<u8>> {
        if self.at + offset >= self.filled {
            self.refill(offset)?;
        }
        Ok(self.window[..self.filled].get(self.at + offset).copied())
    }

    #[cold]
    fn refill(&mut self, offset: usize) -> io::Result<()> {
        let stale = self.at.saturating_sub(CONTEXT);
        self.window.copy_within(stale..self.filled, 0);
        self.at -= stale;
        self.filled -= stale;
        while !self.exhausted && self.at + offset >= self.filled {
            match self.source.read(&mut self.window[self.filled..]) {
                Ok(0) => self.exhausted = true,
                Ok(len) => self.filled += len,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
