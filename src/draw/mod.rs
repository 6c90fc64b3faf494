//! Pictures of a maze with a route. Every kind of picture is made from one [`Drawing`].

mod drawing;
mod mistake;
mod svg;
mod terminal;

pub use drawing::Drawing;
pub use mistake::Mistake;
