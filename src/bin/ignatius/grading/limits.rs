//! The flags with which the user limits and confines solutions.

use crate::console::Diagnostic;
use crate::console::values::{memory_size, positive_duration};
use crate::sandbox::limits::Limits;
use crate::sys;
use std::ffi::OsString;
use std::time::Duration;

// The limits that the user has asked for.
#[derive(clap::Args, Clone, Copy)]
pub struct GivenLimits {
    /// Time for one input, such as 500ms: CPU time for a SOLUTION, wall time for a COMMAND
    /// [default: 1s; 2s for a Java source, 5s for a Python source]
    #[arg(long, value_name = "TIME", value_parser = positive_duration)]
    pub time_limit: Option<Duration>,
    /// Peak memory, such as 64MiB [default: none for a COMMAND; 32MiB for a SOLUTION, 64MiB of heap
    /// for Java, 128MiB for Python]
    #[arg(long, value_name = "SIZE", value_parser = memory_size)]
    pub memory_limit: Option<u64>,
    /// Let solutions use your files and the network; only for code that you trust
    #[arg(long)]
    pub unconfined: bool,
}

impl GivenLimits {
    /// Whether solutions are confined. A `command` is the user's own, and never is.
    pub fn confines(self, command: &[OsString]) -> bool {
        !self.unconfined && command.is_empty() && sys::confinement::is_possible(false)
    }

    /// The limits for a ready command, which are on wall time.
    pub fn for_command(self) -> Limits {
        let wall_time = self.time_limit.unwrap_or(Duration::from_secs(1));
        Limits { wall_time, cpu_time: None, memory_bytes: self.memory_limit, children: None }
    }
}

/// The refusal to run other people's code where it cannot be confined.
pub fn refusal(is_command: bool) -> Diagnostic {
    let cause = if is_command {
        "a command of --exec is never confined"
    } else {
        "this system cannot confine them, as that needs Linux with Landlock"
    };
    Diagnostic::new(format!("other people's solutions could read and change your files: {cause}"))
        .with_hint("give --unconfined if you trust them, or have nothing here to lose")
}
