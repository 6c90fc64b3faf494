//! Pictures of a maze with a route. Every kind of picture is made from one [`Drawing`].

mod comparison;
mod drawing;
mod mistake;
mod screen;
mod svg;
mod terminal;

pub use comparison::Comparison;
pub use drawing::Drawing;
pub use mistake::Mistake;
