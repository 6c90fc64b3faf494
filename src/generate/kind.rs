//! The families of generated mazes.

use std::fmt;
use std::str::FromStr;

/// A family of mazes. It prints and parses as its [name](Kind::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A fifth traps, a fifth monsters, the rest floor. Some have no route.
    Mixed,
    /// Floor with a few monsters, so that many routes tie.
    Open,
    /// A monster on every cell.
    Dense,
    /// Corridors with dead ends, a few loops and a few monsters.
    Labyrinth,
    /// One corridor to and fro, most often full of the strongest monsters.
    Winding,
    /// One diagonal corridor of the strongest monsters, which fills two thirds of the maze.
    Longest,
    /// The same monster on every cell, so that all direct routes tie.
    Uniform,
    /// A corridor of fights that can each be dodged by a short detour. A first-in first-out queue
    /// improves every cell again for each of them.
    Dodge,
    /// Zigzag walls of the strongest monsters, and then open floor. It has the same effect.
    Zigzag,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Mixed,
        Self::Open,
        Self::Dense,
        Self::Labyrinth,
        Self::Winding,
        Self::Longest,
        Self::Uniform,
        Self::Dodge,
        Self::Zigzag,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Open => "open",
            Self::Dense => "dense",
            Self::Labyrinth => "labyrinth",
            Self::Winding => "winding",
            Self::Longest => "longest",
            Self::Uniform => "uniform",
            Self::Dodge => "dodge",
            Self::Zigzag => "zigzag",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a text is not a [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not the name of a kind of maze, such as `mixed`")]
#[non_exhaustive]
pub struct ParseKindError;

impl FromStr for Kind {
    type Err = ParseKindError;

    fn from_str(name: &str) -> Result<Self, ParseKindError> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name).ok_or(ParseKindError)
    }
}
