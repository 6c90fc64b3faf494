//! The real program in scratch folders, a file a topic.

mod corpus;
mod files;
mod harness;
// The examples need a Unix shell.
#[cfg(unix)]
mod manual;
mod mazes;
#[path = "../oracle/mod.rs"]
mod oracle;
mod solutions;
mod watch;
