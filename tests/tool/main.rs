//! The real program in scratch folders, a file a topic.

mod accepting;
mod checking;
mod daemon;
mod daemon_faults;
mod finding;
mod harness;
mod judging;
mod reports;
mod running;
mod streams;
mod stressing;
