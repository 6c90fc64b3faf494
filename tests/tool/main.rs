//! The real program in scratch folders, a file a topic.

mod accepting;
mod archives;
mod chaos;
mod checking;
mod daemon;
mod daemon_faults;
mod finding;
mod harness;
mod judging;
mod ownership;
mod reports;
mod running;
mod starting;
mod streams;
mod stressing;
#[cfg(target_os = "linux")]
mod system_faults;
