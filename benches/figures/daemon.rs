//! The daemon: its latency, a flood of files, and its cost when idle. This needs Linux.

use crate::measure::{IGNATIUS, medians, quantile, seconds};
use crate::rivals::earlier_build;
use crate::workloads::{IGNORE_RULES, corpus};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

const SAMPLE: &str = include_str!("../../cases/sample.in");

struct Daemon {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Daemon {
    /// Waits for the end of its first pass.
    fn start(program: &str, folder: &Path, flags: &[&str]) -> Self {
        let mut watch = Command::new(program);
        watch.args(["watch", "--format", "json"]).args(flags).current_dir(folder);
        let mut child = watch.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap().contains("ready")).unwrap().unwrap();
        Self { child, lines }
    }

    fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
    }

    fn cpu_seconds(&self) -> f64 {
        let mut nanoseconds = 0.0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap() {
            let text = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            nanoseconds += text.split(' ').next().unwrap().parse::<f64>().unwrap();
        }
        nanoseconds / 1e9
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// This build, and then the earlier one that `EARLIER` names.
fn programs() -> Vec<String> {
    std::iter::once(IGNATIUS.to_owned()).chain(earlier_build()).collect()
}

pub fn latency() {
    println!("this build with an ignore file, this build without, and any earlier build");
    for others in [0, 10_000] {
        let mut folders = Vec::new();
        let mut daemons = Vec::new();
        for program in std::iter::once(IGNATIUS.to_owned()).chain(programs()) {
            let folder = corpus(std::iter::repeat_n(SAMPLE.to_owned(), others));
            if daemons.is_empty() {
                fs::write(folder.path().join(".ignatiusignore"), IGNORE_RULES).unwrap();
            }
            daemons.push(Daemon::start(&program, folder.path(), &[]));
            folders.push(folder);
        }
        for kind in ["new", "saved again"] {
            let mut times = vec![Vec::new(); folders.len()];
            for number in 0..100 {
                for (folder, times) in folders.iter().zip(&mut times) {
                    times.push(milliseconds_to_answer(folder.path(), number));
                }
            }
            print!("{kind}, beside {others} files, median and 95th percentile:");
            for times in times {
                print!(" {:.2} and {:.2} ms;", quantile(times.clone(), 0.5), quantile(times, 0.95));
            }
            println!();
        }
    }
}

/// Saves an input, and waits for its `.out`.
fn milliseconds_to_answer(folder: &Path, number: usize) -> f64 {
    std::thread::sleep(Duration::from_millis(20));
    let input = folder.join(format!("cases/dropped-{number}.in"));
    let out = input.with_extension("out");
    let size_of_out = || out.metadata().ok().map(|metadata| metadata.len());
    let before = size_of_out();
    // A second save has other content, so that its answer must be written.
    let text = SAMPLE.repeat(if input.exists() { 2 } else { 1 });
    let mut file = File::create(&input).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    1e3 * seconds(|| {
        drop(file);
        while size_of_out() == before {
            std::thread::sleep(Duration::from_micros(50));
        }
    })
}

pub fn flood() {
    const FILES: usize = 20_000;
    // These are kept to the end, because ext4 is slow to make files just after it has deleted many.
    let mut kept = Vec::new();
    let programs = programs();
    let figures = medians(3, || {
        let mut figures = [0.0; 4];
        for (place, program) in programs.iter().enumerate() {
            let folder = corpus([]);
            Command::new("sync").status().unwrap();
            let mut daemon = Daemon::start(program, folder.path(), &[]);
            figures[2 * place] = seconds(|| {
                for number in 0..FILES {
                    fs::write(folder.path().join(format!("cases/{number}.in")), SAMPLE).unwrap();
                }
                daemon.lines.nth(FILES - 1)
            });
            figures[2 * place + 1] = daemon.peak_megabytes();
            kept.push(folder);
        }
        figures
    });
    let [time, memory, earlier_time, earlier_memory] = figures;
    print!("20,000 dropped files: {time:.2} s, {memory:.0} MB");
    if programs.len() > 1 {
        print!(
            "; {:.2}x and {:.2}x the earlier build",
            time / earlier_time,
            memory / earlier_memory
        );
    }
    println!();
}

pub fn idle() {
    // Polling scans so many files about twice a minute, and the time must hold several scans.
    const TIME: Duration = Duration::from_secs(120);
    for flags in [&[][..], &["--poll"]] {
        let folder = corpus(std::iter::repeat_n(SAMPLE.to_owned(), 10_000));
        let start = |program: &String| Daemon::start(program, folder.path(), flags);
        let daemons: Vec<_> = programs().iter().map(start).collect();
        std::thread::sleep(Duration::from_secs(3));
        let before: Vec<_> = daemons.iter().map(Daemon::cpu_seconds).collect();
        std::thread::sleep(TIME);
        print!("idle on 10,000 files {flags:?}, this build and any earlier:");
        for (daemon, before) in daemons.iter().zip(before) {
            print!(" {:.3}%", 100.0 * (daemon.cpu_seconds() - before) / TIME.as_secs_f64());
        }
        println!(" of a core");
    }
}
