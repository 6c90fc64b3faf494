//! Running somebody's program safely. The `launcher` runs it once, in a `workspace`, under its
//! `limits` and its `confinement`. Nothing here knows of grading.

pub mod confinement;
pub mod launcher;
pub mod limits;
pub mod workspace;
