//! The flags, and the kinds of value, that several commands share.

use crate::corpus::layout::Scope;
use crate::grading::GivenLimits;
use crate::sys::parallel::{cores, threads_that_fit};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub struct Paths {
    /// Folders or input files [default: cases, here or in a folder above]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Paths {
    pub fn scope(&self, snapshots: Option<&Path>) -> anyhow::Result<Scope> {
        Scope::new(&self.paths, snapshots)
    }
}

#[derive(Args)]
pub struct CorpusFlags {
    /// Keep the snapshots of the one PATH in this folder
    #[arg(long, value_name = "DIR")]
    pub snapshots: Option<PathBuf>,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Jobs {
    /// Work on this many things at a time [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        // More threads than this only cost memory.
        const MOST: usize = 256;
        self.jobs.map_or_else(cores, usize::from).min(MOST).min(threads_that_fit())
    }
}

#[derive(Args)]
pub struct LimitFlags {
    /// Time for one input, such as 500ms: CPU time for a SOLUTION, wall time for a COMMAND
    /// [default: 1s; 2s for a Java source, 5s for a Python source]
    #[arg(long, value_name = "TIME", value_parser = positive_duration)]
    time_limit: Option<Duration>,
    /// Peak memory, such as 64MiB [default: none for a COMMAND; 32MiB for a SOLUTION, 64MiB of heap
    /// for Java, 128MiB for Python]
    #[arg(long, value_name = "SIZE", value_parser = memory_size)]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    pub fn given(&self) -> GivenLimits {
        GivenLimits { time: self.time_limit, memory_bytes: self.memory_limit }
    }
}

/// A time such as `250ms` or `2s`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    // With this bound, no deadline that is computed from a time can overflow.
    const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    match duration {
        Some(duration) if duration <= LONGEST => Ok(duration),
        _ => Err("give a time of at most a day, such as 250ms or 2s"),
    }
}

pub fn positive_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = duration(text)?;
    if duration.is_zero() { Err("give a time above zero") } else { Ok(duration) }
}

/// A size such as `32MiB` or `32768K`, in bytes. A bare number is MiB. As on judges' pages, `MB`
/// means the same as `MiB`.
pub fn memory_size(text: &str) -> Result<u64, &'static str> {
    const WRONG: &str = "give a size from 1KiB to 1024GiB, such as 32MiB";
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit: u64 = match text[number.len()..].to_lowercase().as_str() {
        "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "" | "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => return Err(WRONG),
    };
    let number: f64 = number.trim().parse().map_err(|_| WRONG)?;
    let bytes = (number * unit as f64) as u64;
    if (1 << 10..=1 << 40).contains(&bytes) { Ok(bytes) } else { Err(WRONG) }
}
