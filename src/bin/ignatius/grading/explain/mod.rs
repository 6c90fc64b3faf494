//! Explaining a run that failed. `diagnosis` gives its verdict and a hint, with an `excerpt` of its
//! messages. `failure` shrinks its input, `illustration` draws the mistake, and `found` saves it.

pub mod diagnosis;
pub mod excerpt;
pub mod failure;
pub mod found;
pub mod illustration;
