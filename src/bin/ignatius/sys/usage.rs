//! What a program has used, in the same form on every system.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The use of a program and of all that it has started.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub wall_time: Duration,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
    /// The part of the memory that is stack, where the system tells.
    pub stack_bytes: u64,
}

impl Usage {
    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            wall_time: self.wall_time.max(other.wall_time),
            cpu_time: self.cpu_time.max(other.cpu_time),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            stack_bytes: self.stack_bytes.max(other.stack_bytes),
        }
    }
}
