//! What a program may use in one run.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub wall_time: Duration,
    pub cpu_time: Option<Duration>,
    pub memory_bytes: Option<u64>,
    /// How many other processes it may have at once.
    pub children: Option<usize>,
}

impl Limits {
    /// Limits as a judge has them.
    pub fn as_on_a_judge(cpu_time: Duration, memory_bytes: u64) -> Self {
        // The wall time only stops a program that sleeps or waits, so it must be generous.
        let wall_time = 2 * cpu_time + Duration::from_secs(2);
        Self {
            wall_time,
            cpu_time: Some(cpu_time),
            memory_bytes: Some(memory_bytes),
            children: None,
        }
    }

    /// A source can make a compiler run for ever, or fill the memory.
    pub fn for_compiler() -> Self {
        Self::as_on_a_judge(Duration::from_secs(20), 2 << 30)
    }

    /// A run that is still too slow under these limits will not pass the real ones by luck.
    pub fn with_double_time(self) -> Self {
        match self.cpu_time {
            Some(cpu_time) => {
                Self { cpu_time: Some(2 * cpu_time), wall_time: self.wall_time + cpu_time, ..self }
            }
            None => Self { wall_time: 2 * self.wall_time, ..self },
        }
    }

    /// A run that still needs too much memory under these limits is clearly over the real ones.
    pub fn with_spare_memory(self) -> Self {
        Self { memory_bytes: self.memory_bytes.map(|bytes| bytes + bytes / 8), ..self }
    }
}

/// A size in words, such as `32 MiB`.
pub fn size_in_words(bytes: u64) -> String {
    if bytes.is_multiple_of(1 << 20) {
        format!("{} MiB", bytes >> 20)
    } else {
        format!("{} KiB", bytes >> 10)
    }
}
