//! What a program has used, in the same form on every system.

use std::time::Duration;

/// The use of a program and of all that it has started.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu_time: Duration,
    pub peak_bytes: u64,
    /// The part of the memory that is stack, where the system tells.
    pub stack_bytes: u64,
}

impl Sample {
    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu_time: self.cpu_time.max(other.cpu_time),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            stack_bytes: self.stack_bytes.max(other.stack_bytes),
        }
    }
}
