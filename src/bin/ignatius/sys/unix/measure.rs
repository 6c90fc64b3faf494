//! Measuring the processes that this one has started.

use crate::sys::Usage;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use rustix::process::{Pid, getpid};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// The exact use of all the children that have ended and been waited for.
pub fn of_ended_children() -> Usage {
    let Ok(usage) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Usage::default() };
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Usage {
        cpu_time: Duration::from_micros(microseconds.unsigned_abs()),
        peak_bytes: usage.max_rss() as u64 * unit,
        ..Usage::default()
    }
}

/// Up to about `most` of our children, their children, and so on. Only Linux tells.
pub fn descendants(most: usize) -> Vec<Pid> {
    let mut found = Vec::new();
    let mut unvisited = vec![getpid()];
    while found.len() < most
        && let Some(process) = unvisited.pop()
    {
        for thread in threads_of(process) {
            let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
            for child in
                list.split_whitespace().filter_map(|word| Pid::from_raw(word.parse().ok()?))
            {
                found.push(child);
                unvisited.push(child);
            }
        }
    }
    found
}

/// Every process on this machine.
pub fn all_processes() -> Vec<Pid> {
    let mut names = Vec::new();
    if cfg!(target_os = "linux") {
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    } else if let Ok(output) = Command::new("/bin/ps").args(["-A", "-o", "pid="]).output() {
        names.extend(String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned));
    }
    names.iter().filter_map(|name| Pid::from_raw(name.trim().parse().ok()?)).collect()
}

/// The use of these running processes, from Linux's `/proc`, if they share so much memory.
pub fn of_running(processes: &[Pid], shared_bytes: u64) -> Usage {
    let mut sample = Usage { processes: processes.len(), ..Usage::default() };
    let mut private_bytes = 0;
    for process in processes {
        let folder = format!("/proc/{}", process.as_raw_nonzero());
        let status = fs::read(format!("{folder}/status")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        sample.peak_bytes = sample.peak_bytes.max(bytes_in(&status, "VmHWM:").unwrap_or(0));
        sample.stack_bytes += bytes_in(&status, "VmStk:").unwrap_or(0);
        private_bytes += bytes_in(&status, "RssAnon:").unwrap_or(0);
        let stat = fs::read(format!("{folder}/stat")).unwrap_or_default();
        sample.cpu_time += cpu_time_in(&String::from_utf8_lossy(&stat));
    }
    sample.peak_bytes = sample.peak_bytes.max(shared_bytes.saturating_add(private_bytes));
    sample
}

/// The size of the memory that these processes have mapped as shared. All of it counts, as its
/// pages stay in memory even when no process is charged for them.
pub fn shared_bytes(processes: &[Pid]) -> u64 {
    let mut size_of_inode = HashMap::<String, u64>::new();
    for process in processes {
        let maps = fs::read(format!("/proc/{}/maps", process.as_raw_nonzero())).unwrap_or_default();
        for line in String::from_utf8_lossy(&maps).lines() {
            let words: Vec<_> = line.split(' ').take(5).collect();
            let [range, rights, offset, _device, inode] = words[..] else { continue };
            // A library may map a cache of the system's, which is only read.
            if !rights.ends_with('s') || !(rights.contains('w') || line.ends_with("(deleted)")) {
                continue;
            }
            let number = |text| u64::from_str_radix(text, 16).unwrap_or(0);
            let (start, end) = range.split_once('-').unwrap_or_default();
            let size = size_of_inode.entry(inode.to_owned()).or_default();
            *size = number(offset).saturating_add(number(end) - number(start)).max(*size);
        }
    }
    size_of_inode.into_values().fold(0, u64::saturating_add)
}

/// Whether a thread of these processes runs or waits for a core, or one of ours that reads their
/// output does.
pub fn has_work(processes: &[Pid]) -> bool {
    let mut threads = threads_of(getpid());
    // That is the one which is asking.
    threads.retain(|thread| !thread.ends_with(getpid().as_raw_nonzero().to_string()));
    threads.extend(processes.iter().copied().flat_map(threads_of));
    threads.iter().any(|thread| {
        let stat = fs::read(thread.join("stat")).unwrap_or_default();
        stat.rsplit(|&byte| byte == b')').next().is_some_and(|fields| fields.starts_with(b" R"))
    })
}

/// The folders in `/proc` of a process's threads.
fn threads_of(process: Pid) -> Vec<PathBuf> {
    let Ok(threads) = fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero())) else {
        return Vec::new();
    };
    threads.flatten().map(|thread| thread.path()).collect()
}

/// Reads a line such as `VmHWM:  3400 kB`.
fn bytes_in(status: &str, name: &str) -> Option<u64> {
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

fn cpu_time_in(stat: &str) -> Duration {
    // After the program's name come 11 other fields, and then four times in ticks of the clock: in
    // the program and in the kernel, for the process and for its ended children.
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let times = after_name.split_whitespace().skip(11).take(4);
    let ticks: u64 = times.filter_map(|word| word.parse::<u64>().ok()).sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
}

/// The use of a process group as `ps` gives it. This is for systems with no `/proc`.
pub fn of_group(group: Pid) -> Usage {
    let mut ps = Command::new("ps");
    ps.args(["-A", "-o", "pgid=", "-o", "rss=", "-o", "time="]).env("LC_ALL", "C");
    let Ok(output) = ps.output() else { return Usage::default() };
    usage_in(&String::from_utf8_lossy(&output.stdout), &group.as_raw_nonzero().to_string())
}

fn usage_in(table: &str, group: &str) -> Usage {
    let mut usage = Usage::default();
    for line in table.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let [id, kib, time] = words[..] else { continue };
        if id != group {
            continue;
        }
        usage.peak_bytes += 1024 * kib.parse().unwrap_or(0);
        // macOS prints minutes and seconds, as in `1:02.50`. Others put the hours in front.
        let mut seconds = 0.0;
        for part in time.split(':') {
            seconds = 60.0 * seconds + part.parse().unwrap_or(0.0);
        }
        usage.cpu_time += Duration::try_from_secs_f64(seconds).unwrap_or_default();
    }
    usage
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_ps_gives_the_time_and_the_memory_of_one_group() {
        let usage = usage_in("  7  1024   1:02.50\n 77 9 0:09.00\n  7  2048 01:00:01\n", "7");
        assert_eq!(usage.cpu_time, Duration::from_millis(3_663_500));
        assert_eq!(usage.peak_bytes, 3 << 20);
        assert!(of_group(rustix::process::getpgrp()).peak_bytes > 0);
    }
}
