//! `grade` and `stress`.

mod classes;
// These need Landlock.
#[cfg(target_os = "linux")]
mod confinement;
mod feedback;
mod grading;
mod hdu;
mod judging;
mod languages;
mod layouts;
// These need a shell, signals and namespaces.
#[cfg(target_os = "linux")]
mod machine;
mod projects;
mod regression;
mod stressing;
