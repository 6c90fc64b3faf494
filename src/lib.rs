//! HDU 1026, "Ignatius and the Princess I": the fastest route through a maze of traps and monsters.
//!
//! This library is the problem alone. It opens no file and prints nothing; the `ignatius` program
//! does that. A [`Reader`] gives mazes, a [`Solver`] their routes, and an [`AnswerWriter`] the
//! judge's text:
//!
//! ```
//! use ignatius::{AnswerWriter, Reader, Solver};
//!
//! let mut text = Vec::new();
//! let mut reader = Reader::new("1 2\n.1\n".as_bytes());
//! let (mut solver, mut writer) = (Solver::new(), AnswerWriter::new(&mut text));
//! while let Some(maze) = reader.next_maze()? {
//!     writer.write(solver.solve(maze))?;
//! }
//! writer.flush()?;
//! assert!(text.ends_with(b"1s:(0,0)->(0,1)\n2s:FIGHT AT (0,1)\nFINISH\n"));
//! # Ok::<(), ignatius::InputError>(())
//! ```

mod draw;
mod generate;
mod input;
mod maze;
mod route;
mod shrink;
mod solve;
mod text;
mod transcript;

pub use draw::Drawing;
pub use generate::{Generator, Kind};
pub use input::{InputError, Reader, Refusal, Warning, resembles_mazes};
pub use maze::{Maze, Position, Size};
pub use route::{Route, Step};
pub use shrink::shrink;
pub use solve::Solver;
pub use text::{counted, printable};
pub use transcript::{AnswerWriter, Checker, Claim, Fault, FaultKind, answers};
