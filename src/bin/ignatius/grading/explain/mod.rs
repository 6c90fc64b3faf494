//! Explaining a run that failed. `failure` shrinks its input, `illustration` draws the mistake, and
//! `found` saves it.

pub mod failure;
pub mod found;
pub mod illustration;
