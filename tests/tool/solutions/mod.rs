//! `grade` and `stress`.

mod classes;
mod classmates;
// These need Landlock.
#[cfg(target_os = "linux")]
mod confinement;
mod feedback;
mod grading;
mod hdu;
mod judging;
mod languages;
mod layouts;
mod leftovers;
// These need a shell, signals and namespaces.
#[cfg(target_os = "linux")]
mod machine;
mod projects;
mod promises;
mod regression;
mod stressing;
