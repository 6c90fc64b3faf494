//! Choosing the tests that every solution is given. `selection` says which files they come from,
//! and `loader` turns each file into an `input` in the judge's clean form.

pub mod input;
pub mod loader;
pub mod selection;
