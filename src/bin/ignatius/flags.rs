//! The flags, and the kinds of value, that several commands share.

use clap::{Args, ValueEnum};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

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
        self.jobs.map_or_else(cores, usize::from).min(MOST)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[derive(Args)]
pub struct ReportFlags {
    /// How to report; json is one object a line
    #[arg(long, default_value = "human")]
    pub format: Format,
    /// Report only failures and the summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Also list the files that are ok, and repeat the warnings about their form
    #[arg(short, long, conflicts_with = "quiet")]
    pub verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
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
