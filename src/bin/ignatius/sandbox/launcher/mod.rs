//! Running somebody's program under limits, and measuring it.
//!
//! The program is not our child. We start a second copy of `ignatius`, the launcher, and that
//! starts the program, watches it and checks its output. There are three reasons:
//!
//! - A child's peak memory counts from its parent's, and a fresh launcher is small.
//! - If we are killed, the launcher's standard input closes, and it kills the program.
//! - If we are suspended or slow, the program's verdict does not change.
//!
//! The launcher begins a session before it starts the program. So the program has no terminal, and
//! if the launcher is killed, its id tells us what is left to kill.

mod client;
mod environment;
mod output;
mod protocol;
mod supervisor;

pub use client::{helper, launch, pause_all_during, stop_all_for_good};
pub use protocol::{
    Ending, LAUNCHER_COMMAND, Launched, OutputCheck, OutputFault, OutputFaultKind, OutputLimit,
    Program, Run, StartError, Surroundings,
};
pub use supervisor::main;
