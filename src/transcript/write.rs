//! From a route to the judge's text. On small mazes this is most of the work, so lines are put
//! together in a byte buffer, without `fmt`.

use super::wording::{FIGHT, FINISH, TOTAL_AFTER, TOTAL_BEFORE, UNREACHABLE};
use crate::maze::route::Route;
use crate::maze::size::Position;
use std::fmt;
use std::io::{self, Write};

const BUFFER: usize = 64 << 10;

/// More than any line needs.
const LINE: usize = 128;

/// More than any position needs.
const PLACE: usize = 24;

/// The digits of each number below 1,000, and in the last byte how many they are.
static SMALL_NUMBERS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < table.len() {
        let hundreds = (number / 100) as u8;
        let tens = (number / 10 % 10) as u8;
        let ones = (number % 10) as u8;
        table[number] = match number {
            0..10 => [b'0' + ones, 0, 0, 1],
            10..100 => [b'0' + tens, b'0' + ones, 0, 2],
            _ => [b'0' + hundreds, b'0' + tens, b'0' + ones, 3],
        };
        number += 1;
    }
    table
};

/// Writes answers in the judge's wording. It buffers, so call [`finish`](Self::finish) or
/// [`flush`](Self::flush) at the end.
///
/// ```
/// let mut writer = ignatius::AnswerWriter::new(Vec::new());
/// writer.write(None)?;
/// let text = writer.finish()?;
/// assert_eq!(text, b"God please help our poor hero.\nFINISH\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct AnswerWriter<W> {
    sink: W,
    buffer: Vec<u8>,
    filled: usize,
}

impl<W: Write> AnswerWriter<W> {
    /// A writer into `sink`.
    pub fn new(sink: W) -> Self {
        Self { sink, buffer: vec![0; BUFFER], filled: 0 }
    }

    /// Writes the answer to one maze: its route, or that it has none.
    ///
    /// # Errors
    ///
    /// If the sink fails.
    pub fn write(&mut self, route: Option<&Route>) -> io::Result<()> {
        if let Some(route) = route {
            self.line(|line| {
                line.text(TOTAL_BEFORE).number(route.seconds() as usize).text(TOTAL_AFTER)
            })?;
            let mut second = 0;
            let mut from = Place::of(Position::default());
            for step in route.steps() {
                let to = Place::of(step.to);
                second += 1;
                self.line(|line| {
                    line.number(second).text("s:").place(&from).text("->").place(&to)
                })?;
                for _ in 0..step.fight {
                    second += 1;
                    self.line(|line| line.number(second).text("s:").text(FIGHT).place(&to))?;
                }
                from = to;
            }
        } else {
            self.line(|line| line.text(UNREACHABLE))?;
        }
        self.line(|line| line.text(FINISH))
    }

    /// Hands all that is buffered to the sink, and flushes that.
    ///
    /// # Errors
    ///
    /// If the sink fails.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer[..std::mem::take(&mut self.filled)])?;
        self.sink.flush()
    }

    /// Flushes, and gives the sink back.
    ///
    /// # Errors
    ///
    /// If the sink fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        Ok(self.sink)
    }

    #[inline(always)]
    fn line(&mut self, compose: impl FnOnce(Line<'_>) -> Line<'_>) -> io::Result<()> {
        if self.filled > BUFFER - LINE {
            self.flush()?;
        }
        let bytes = &mut self.buffer[self.filled..][..LINE];
        self.filled += compose(Line { bytes, len: 0 }).text("\n").len;
        Ok(())
    }
}

impl<W> fmt::Debug for AnswerWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnswerWriter").field("buffered", &self.filled).finish_non_exhaustive()
    }
}

struct Line<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl Line<'_> {
    #[inline(always)]
    fn text(mut self, text: &str) -> Self {
        self.bytes[self.len..][..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len();
        self
    }

    #[inline(always)]
    fn number(self, number: usize) -> Self {
        match number {
            0..1000 => self.small_number(number),
            1000..1_000_000 => self.small_number(number / 1000).three_digits(number % 1000),
            _ => self.text(itoa::Buffer::new().format(number)),
        }
    }

    #[inline(always)]
    fn small_number(mut self, number: usize) -> Self {
        let digits = &SMALL_NUMBERS[number];
        // Copying all four bytes takes one instruction. The text that follows overwrites the extra
        // ones.
        self.bytes[self.len..][..4].copy_from_slice(digits);
        self.len += usize::from(digits[3]);
        self
    }

    #[inline(always)]
    fn three_digits(mut self, number: usize) -> Self {
        let digits = &SMALL_NUMBERS[number];
        let zeros = 3 - usize::from(digits[3]);
        self.bytes[self.len..][..2].copy_from_slice(b"00");
        self.len += zeros;
        self.small_number(number)
    }

    #[inline(always)]
    fn place(mut self, place: &Place) -> Self {
        self.bytes[self.len..][..PLACE].copy_from_slice(&place.bytes);
        self.len += place.len;
        self
    }
}

/// The text of a position. It is put together once, and copied into up to eleven lines.
struct Place {
    bytes: [u8; PLACE],
    len: usize,
}

impl Place {
    #[inline(always)]
    fn of(position: Position) -> Self {
        let mut bytes = [0; PLACE];
        let line = Line { bytes: &mut bytes, len: 0 }.text("(").number(position.row);
        let len = line.text(",").number(position.column).text(")").len;
        Self { bytes, len }
    }
}
