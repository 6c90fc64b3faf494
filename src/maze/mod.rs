//! The values that everything passes around: a maze, its cells, its size, and a route through it.

pub mod cell;
mod grid;
pub mod route;
pub mod size;

pub use grid::{CellCountError, Maze};
