//! What can stand at one position of a maze.

use std::fmt;
use std::hint::select_unpredictable;

/// Floor, a trap or a monster.
///
/// ```
/// use ignatius::Cell;
///
/// let monster = Cell::monster(3).unwrap();
/// assert_eq!(monster.fight(), 3);
/// assert_eq!(monster.symbol(), '3');
/// assert_eq!(Cell::monster(10), None);
/// ```
// The number is the seconds that it takes to enter the cell, and 0 for a trap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// A trap, which cannot be entered. It is written `X`.
    pub const TRAP: Self = Self(0);

    /// Floor, which takes one second to enter. It is written `.`.
    pub const FLOOR: Self = Self(1);

    /// A monster that is fought for `seconds`. Gives `None` unless that is from 1 to 9.
    pub fn monster(seconds: u8) -> Option<Self> {
        (1..=9).contains(&seconds).then(|| Self::with_fight(seconds))
    }

    /// The seconds of fighting on entering it. That is 0 for floor and for a trap.
    pub fn fight(self) -> u8 {
        self.0.saturating_sub(1)
    }

    /// The character that stands for it in an input.
    #[inline]
    pub fn symbol(self) -> char {
        // The processor cannot predict the cells of a random maze, so this has no branch.
        let open = select_unpredictable(self == Self::FLOOR, b'.', b'0' + self.fight());
        char::from(select_unpredictable(self == Self::TRAP, b'X', open))
    }

    /// A monster for `seconds` from 1 to 9, and floor for 0.
    pub(crate) const fn with_fight(seconds: u8) -> Self {
        Self(seconds + 1)
    }

    /// The seconds of the step and the fight together. It is 0 for a trap.
    pub(crate) fn seconds(self) -> u8 {
        self.0
    }

    /// This uses `|` and not `||`, so that the compiler can test a whole row at once.
    #[inline]
    pub(crate) fn is_symbol(byte: u8) -> bool {
        const LOWER_CASE: u8 = 0x20;
        byte.is_ascii_digit() | (byte == b'.') | (byte | LOWER_CASE == b'x')
    }

    /// The cell for a byte that passes [`Cell::is_symbol`].
    #[inline]
    pub(crate) fn from_symbol(byte: u8) -> Self {
        // In ASCII, `.` comes before the digits, and `X` and `x` come after them.
        select_unpredictable(byte > b'9', Self::TRAP, Self::with_fight(byte.saturating_sub(b'0')))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cell").field(&self.symbol()).finish()
    }
}
