//! The real program in scratch folders, a file a topic.

mod accepting;
mod archives;
mod changes;
mod chaos;
mod checking;
mod classes;
// These need Landlock.
#[cfg(target_os = "linux")]
mod confinement;
mod coverage;
mod daemon;
mod daemon_faults;
mod feedback;
mod finding;
mod grading;
mod harness;
mod hdu;
mod ignoring;
mod judging;
mod languages;
mod ledger;
// These need a shell, signals and namespaces.
#[cfg(target_os = "linux")]
mod machine;
mod mistakes;
mod naming;
#[path = "../oracle/mod.rs"]
mod oracle;
mod orphans;
mod ownership;
mod proof;
// These run the manual's scripts for Linux hosts.
#[cfg(target_os = "linux")]
mod recipes;
mod regression;
mod reports;
// These need a pseudo-terminal.
#[cfg(unix)]
mod reviewing;
mod running;
mod sharing;
mod starting;
mod streams;
mod stressing;
// These cause their faults with namespaces and `LD_PRELOAD`.
#[cfg(target_os = "linux")]
mod system_faults;
mod validating;
