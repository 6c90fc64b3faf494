//! Running a solution. `driver` gives a `solution` each test in turn, and `diagnosis` says what
//! each run means.

pub mod diagnosis;
pub mod driver;
pub mod solution;
