//! All that stands between mazes: sizes, comments, titles, a count of mazes and a closing `0 0`.

use super::error::InputError;
use super::problem::{MOST_TITLES, Problem};
use super::scanner::{LONGEST_WORD, Scanner};
use super::spot::Spot;
use super::words::{LFS_OPENING, is_cells, is_conflict_marker, is_negative, number, words};
use crate::maze::size::Size;
use std::io::Read;

const LONGEST_TITLE: usize = 1024;

#[derive(Default)]
pub(super) struct Sizes {
    pub titles: usize,
    first_title: Option<Spot>,
    count: Option<Count>,
    previous: Option<Size>,
    /// A line such as `123` can be a number or a row of monsters. We first take it as a number. If
    /// no row then fits the size, it was a faulty row, and this is the error to give.
    doubt: Option<InputError>,
}

/// The number of mazes that the first line promises.
struct Count {
    declared: usize,
    spot: Spot,
}

impl Count {
    /// Fails if the input ends too soon, or if it has another maze when it should end.
    fn check(&self, mazes_read: usize, has_another: bool) -> Result<(), InputError> {
        let expects_another = mazes_read < self.declared;
        if has_another == expects_another {
            return Ok(());
        }
        let found = if has_another { None } else { Some(mazes_read) };
        Err(self.spot.clone().refuse(Problem::WrongCount { declared: self.declared, found }))
    }
}

impl Sizes {
    /// The size of the next maze, or `None` where the input rightly ends.
    pub fn next<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<Option<Size>, InputError> {
        let mazes_read = scanner.mazes_read;
        let size = if self.find_size(scanner)? { self.read_size(scanner)? } else { None };
        if let Some(count) = &self.count {
            count.check(mazes_read, size.is_some())?;
        }
        let has_no_maze = size.is_none() && self.previous.is_none();
        if has_no_maze && let Some(title) = self.first_title.take() {
            return Err(title.refuse(Problem::NoMaze));
        }
        self.previous = size;
        Ok(size)
    }

    /// Takes the result of reading a size and its first row, and settles any doubt about the size.
    pub fn confirm<T>(&mut self, result: Result<T, InputError>) -> Result<T, InputError> {
        match self.doubt.take() {
            Some(doubt) if matches!(result, Err(InputError::Refused(_))) => Err(doubt),
            _ => result,
        }
    }

    /// Moves to where a size must begin. Returns false at the end of the input.
    fn find_size<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<bool, InputError> {
        while let Some(byte) = skip_comments(scanner)? {
            match self.previous {
                Some(previous) => return self.expect_no_row(scanner, previous).map(|()| true),
                None if byte.is_ascii_digit() || b"+-".contains(&byte) => return Ok(true),
                None => self.skip_title(scanner)?,
            }
        }
        Ok(false)
    }

    fn skip_title<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<(), InputError> {
        let line = scanner.peek_line(LONGEST_TITLE + 1)?;
        let problem = if line.contains(&0) {
            Problem::Binary
        } else if line.starts_with(LFS_OPENING) {
            Problem::LfsPointer
        } else if is_conflict_marker(line, b"<>") {
            // A row of `=` is left out here, because people underline titles with it.
            Problem::MergeConflict
        } else if words(line).all(is_cells) {
            Problem::MissingSize
        } else if line.len() > LONGEST_TITLE {
            Problem::LongTitle
        } else if self.titles == MOST_TITLES {
            Problem::ManyTitles
        } else {
            self.titles += 1;
            self.first_title.get_or_insert(scanner.spot()?);
            return skip_line(scanner);
        };
        Err(scanner.refuse(problem))
    }

    fn expect_no_row<R: Read>(
        &mut self,
        scanner: &mut Scanner<R>,
        previous: Size,
    ) -> Result<(), InputError> {
        let word = scanner.peek_word()?;
        let len = word.len();
        if number(word).is_some() {
            let row_wide = len > 1 && len == previous.columns.min(LONGEST_WORD);
            if row_wide && (len == LONGEST_WORD || scanner.ends_line(len)?) {
                self.doubt = Some(scanner.refuse(Problem::ExtraRow(previous)));
            }
            return Ok(());
        }
        let problem = if is_cells(word) {
            Problem::ExtraRow(previous)
        } else if is_negative(word) {
            Problem::NegativeSide
        } else if word[0].is_ascii_digit() {
            Problem::NotANumber
        } else {
            Problem::TextAfterMaze
        };
        Err(scanner.refuse(problem))
    }

    fn read_size<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<Option<Size>, InputError> {
        let start = if self.previous.is_none() { Some(scanner.spot()?) } else { None };
        let mut rows = Side::take(scanner, 1)?;
        let lone_first = match start {
            Some(spot) if scanner.next_on_line()?.is_none() => Some(spot),
            _ => None,
        };
        // A number alone on the first line may be a count, so it cannot make the size too large
        // yet.
        let mut columns = Side::take(scanner, if lone_first.is_some() { 1 } else { rows.value })?;
        if let Some(spot) = lone_first {
            if self.third_number_follows(scanner, rows.value, columns.value)? {
                self.count = Some(Count { declared: rows.value, spot });
                rows = columns;
                columns = Side::take(scanner, rows.value)?;
            } else if rows.value.saturating_mul(columns.value) > Size::MAX_CELLS {
                return Err(spot.refuse(Problem::TooLarge));
            }
        }
        let is_end_mark = rows.value == 0 && columns.value == 0;
        match rows.zero.or(columns.zero) {
            Some(_) if is_end_mark && skip_comments(scanner)?.is_none() => Ok(None),
            Some(spot) => Err(spot.refuse(Problem::ZeroSide)),
            None => Ok(Some(Size { rows: rows.value, columns: columns.value })),
        }
    }

    /// Whether a third number follows the first two. If so, the first is a count of mazes.
    fn third_number_follows<R: Read>(
        &mut self,
        scanner: &mut Scanner<R>,
        rows: usize,
        columns: usize,
    ) -> Result<bool, InputError> {
        if scanner.next_on_line()?.is_some() {
            return Ok(number(scanner.peek_word()?).is_some());
        }
        if columns == 0 || scanner.next_word()?.is_none() {
            return Ok(false);
        }
        let line: Vec<_> = words(scanner.peek_line(LONGEST_WORD)?).collect();
        let found = match line[..] {
            [word] if number(word).is_some_and(|side| side <= Size::MAX_CELLS) => word.len(),
            _ => return Ok(false),
        };
        if let Some(size) = Size::new(rows, columns).filter(|_| found != columns) {
            self.doubt =
                Some(scanner.refuse(Problem::RowLength { size, row: 1, found, like_size: false }));
        }
        Ok(found != columns)
    }
}

/// One number of a size.
struct Side {
    value: usize,
    /// Its place, if it is 0. That is an error unless it turns out to be part of a closing `0 0`.
    zero: Option<Spot>,
}

impl Side {
    /// Reads the next number, and refuses one that is too large together with the `other` side.
    fn take<R: Read>(scanner: &mut Scanner<R>, other: usize) -> Result<Self, InputError> {
        if skip_comments(scanner)?.is_none() {
            return Err(scanner.refuse(Problem::EndsInSize));
        }
        let word = scanner.peek_word()?;
        let len = word.len();
        let problem = match number(word) {
            Some(value) if len < LONGEST_WORD && value.saturating_mul(other) <= Size::MAX_CELLS => {
                let zero = if value == 0 { Some(scanner.spot()?) } else { None };
                scanner.advance(len);
                return Ok(Self { value, zero });
            }
            Some(_) => Problem::TooLarge,
            None if is_negative(word) => Problem::NegativeSide,
            None => Problem::NotANumber,
        };
        Err(scanner.refuse(problem))
    }
}

/// Moves to the next word outside a comment line, and returns its first byte.
fn skip_comments<R: Read>(scanner: &mut Scanner<R>) -> Result<Option<u8>, InputError> {
    loop {
        match scanner.next_word()? {
            Some(b'#') if scanner.at_line_start() => skip_line(scanner)?,
            next => return Ok(next),
        }
    }
}

fn skip_line<R: Read>(scanner: &mut Scanner<R>) -> Result<(), InputError> {
    loop {
        let text = scanner.peek_line(LONGEST_TITLE)?;
        if text.is_empty() {
            return Ok(());
        }
        let len = text.iter().take_while(|&&byte| byte != 0).count();
        if len == 0 {
            return Err(scanner.refuse(Problem::Binary));
        }
        scanner.advance(len);
    }
}
