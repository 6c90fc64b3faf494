//! Times and sizes as people type them.

use std::time::Duration;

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
