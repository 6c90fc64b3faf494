//! Times, sizes and paths as people type them.

use clap::builder::{PathBufValueParser, TypedValueParser};
use std::path::PathBuf;
use std::time::Duration;

/// The path of a report. Standard output holds the usual report, so `-` cannot mean that.
pub fn report_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" { Err("give a path, as this is not printed") } else { Ok(path) }
    })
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
    let units = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
    match units.parse_size(text) {
        Ok(bytes) if (1 << 10..=1 << 40).contains(&bytes) => Ok(bytes),
        _ => Err("give a size from 1KiB to 1024GiB, such as 32MiB"),
    }
}

#[cfg(test)]
mod tests {
    use super::memory_size;

    #[test]
    fn every_unit_of_memory_is_binary_and_a_bare_number_is_mib() {
        for text in ["32", "32M", "32 MB", "32mib", "32768K", "33554432b", "0.03125GiB"] {
            assert_eq!(memory_size(text), Ok(32 << 20), "{text}");
        }
        for text in ["", "0", "-1", "1b", "2T", "32 apples"] {
            assert!(memory_size(text).is_err(), "{text}");
        }
    }
}
