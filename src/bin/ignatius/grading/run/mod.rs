//! Running a solution. `driver` gives a `solution` each test in turn. The `launcher` runs it once,
//! in a `workspace`, under its `limits` and its `confinement`.

pub mod confinement;
pub mod driver;
pub mod launcher;
pub mod limits;
pub mod solution;
pub mod workspace;
