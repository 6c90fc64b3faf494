//! The real program in scratch folders, a file a topic.

mod corpus;
mod files;
mod harness;
mod mazes;
#[path = "../oracle/mod.rs"]
mod oracle;
mod solutions;
mod watch;
