//! HDU 1026, "Ignatius and the Princess I": the fastest route through a maze of traps and monsters.
//!
//! This library is the problem alone. It opens no file and prints nothing; the `ignatius` program
//! does that. A [`Reader`] gives mazes, a [`Solver`] their routes, and an [`AnswerWriter`] the
//! judge's text:
//!
//! ```
//! use ignatius::{AnswerWriter, Reader, Solver};
//!
//! let mut reader = Reader::new("1 2\n.1\n".as_bytes());
//! let mut solver = Solver::new();
//! let mut writer = AnswerWriter::new(Vec::new());
//! while let Some(maze) = reader.next_maze()? {
//!     writer.write(solver.solve(maze))?;
//! }
//! let text = writer.finish()?;
//! assert!(text.ends_with(b"1s:(0,0)->(0,1)\n2s:FIGHT AT (0,1)\nFINISH\n"));
//! # Ok::<(), ignatius::InputError>(())
//! ```

/// Runs the example in the README as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod draw;
mod generate;
mod input;
mod maze;
mod shrink;
mod solve;
mod text;
mod transcript;

pub use draw::{Comparison, Drawing, Mistake};
pub use generate::{Generator, Kind, ParseKindError};
pub use input::{InputError, Mazes, ParseMazeError, Reader, Refusal, Warning, resembles_mazes};
pub use maze::cell::Cell;
pub use maze::route::{Route, Step};
pub use maze::size::{ParseSizeError, Position, Size};
pub use maze::{CellCountError, Maze};
pub use shrink::{shrink, shrink_while};
pub use solve::Solver;
#[doc(hidden)]
pub use text::{counted, decoded, printable};
pub use transcript::{AnswerWriter, Checker, Claim, Fault, FaultKind, answers};
