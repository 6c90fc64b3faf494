//! Finding the inputs of a corpus, running and accepting them, and the reports.

mod accepting;
mod changes;
mod cloning;
mod finding;
mod hooks;
mod ignoring;
mod naming;
mod orphans;
mod reports;
// These need a pseudo-terminal.
#[cfg(unix)]
mod reviewing;
mod running;
mod sharing;
mod starting;
