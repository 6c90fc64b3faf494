//! The launcher's own `main`: it starts one program, and stops it at the first limit.

use super::environment;
use super::output::{Flags, Stream, read_stderr, read_stdout};
use super::protocol::{Ending, Launched, PAUSE, Request, Run, StartError};
use crate::sandbox::limits::Limits;
use crate::sys::parallel::cores;
use crate::sys::process::{Supervised, describe_failure, output_channel};
use crate::sys::{self, Usage};
use anyhow::{Context, Result, anyhow};
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// The program is looked at often when it starts, and at least this often later.
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

/// A longer time between two looks means that the whole machine stood still, so it is not counted.
const LONGEST_TICK: Duration = Duration::from_millis(250);

/// With a `freopen`, an endless loop would otherwise fill the disk.
const LARGEST_FILE: u64 = 64 << 20;
const LARGEST_FILE_OF_COMPILER: u64 = 1 << 30;

enum Order {
    Pause,
    Resume,
    Stop,
}

/// Reads a request on standard input, and prints the answer as JSON.
pub fn main() -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request: Request =
        serde_json::from_str(&line).context("this command is only for ignatius itself")?;
    let answer = serde_json::to_string(&run(&request)?)?;
    // This fails if we were told to stop, and then nobody wants the answer.
    let _ = writeln!(io::stdout(), "{answer}");
    Ok(())
}

fn run(request: &Request) -> Result<Launched> {
    sys::process::begin_session().context("cannot begin a session")?;
    let orders = listen()?;
    let (stdout, stdout_writer) = output_channel()?;
    let (stderr, stderr_writer) = output_channel()?;
    let command = command(request, stdout_writer.into(), stderr_writer.into())?;
    // Even a program that uses every core cannot reach this before its wall time is up.
    let most_cpu_time = (request.limits.wall_time + Duration::from_secs(1)) * cores() as u32;
    let largest_file = match &request.check {
        Some(check) => LARGEST_FILE.max(check.output_limit.bytes),
        None => LARGEST_FILE_OF_COMPILER,
    };
    let start = |command: &mut Command| match &request.program.access {
        Some(access) => sys::confinement::spawn(command, access),
        None => command.spawn(),
    };
    let began = Instant::now();
    let mut program = match Supervised::spawn(command, start, most_cpu_time, largest_file) {
        Ok(program) => program,
        Err(error) => {
            return Ok(Err(StartError {
                cause: error.to_string(),
                is_not_found: error.kind() == io::ErrorKind::NotFound,
                is_denied: error.kind() == io::ErrorKind::PermissionDenied,
                is_being_written: sys::process::is_being_written(&error),
            }));
        }
    };
    let flags = Arc::new(Flags::default());
    let stdout = Stream::new(stdout, Arc::clone(&flags));
    let stderr = Stream::new(stderr, Arc::clone(&flags));
    std::thread::scope(|scope| {
        let stdout = scope.spawn(|| read_stdout(stdout, request.check.as_ref()));
        let stderr = scope.spawn(move || read_stderr(&stderr));
        let watched = watch(&mut program, request.limits, &orders, &flags, began);
        let finished = program.finish();
        flags.has_ended.store(true, Ordering::SeqCst);
        let (mut status, exact) = finished?;
        if request.program.access.is_some() {
            status = sys::confinement::unfiltered_status(status);
        }
        let output = stdout.join().map_err(|_| anyhow!("cannot check the output"))??;
        let stderr = stderr.join().unwrap_or_default();

        let usage = exact.max(watched.usage);
        // A limit may have been passed after the last look.
        let ending = watched.limit.or_else(|| passed_limit(request.limits, usage, &flags));
        let ending = ending.unwrap_or_else(|| ending_of(status));
        Ok(Ok(Run { ending, usage, output, stderr }))
    })
}

/// Turns the bytes on standard input, its end, and any signal into orders.
fn listen() -> io::Result<Receiver<Order>> {
    let (sender, orders) = mpsc::channel();
    let on_signal = sender.clone();
    sys::signals::on_interrupt(move |_| drop(on_signal.send(Order::Stop)))?;
    std::thread::spawn(move || {
        for byte in io::stdin().lock().bytes().map_while(Result::ok) {
            let _ = sender.send(if byte == PAUSE { Order::Pause } else { Order::Resume });
        }
        let _ = sender.send(Order::Stop);
    });
    Ok(orders)
}

fn command(request: &Request, stdout: Stdio, stderr: Stdio) -> Result<Command> {
    let program = &request.program;
    let (name, arguments) = program.command.split_first().context("no command is given")?;
    let stdin = match &request.check {
        Some(check) => File::open(&check.input)?.into(),
        None => Stdio::null(),
    };
    let mut command = Command::new(name);
    command.args(arguments).stdin(stdin).stdout(stdout).stderr(stderr);
    environment::prepare(&mut command, program);
    Ok(command)
}

struct Watched {
    /// The limit at which the program must be stopped. It is `None` if there is no need.
    limit: Option<Ending>,
    /// The wall time in which it was paused is not counted.
    usage: Usage,
}

/// Returns when the program has ended, has passed a limit, or must stop.
fn watch(
    program: &mut Supervised,
    limits: Limits,
    orders: &Receiver<Order>,
    flags: &Flags,
    began: Instant,
) -> Watched {
    let mut watched = Watched { limit: None, usage: Usage::default() };
    let mut last_look = began;
    let mut time_with_work = Duration::ZERO;
    loop {
        let now = Instant::now();
        let tick = (now - last_look).min(LONGEST_TICK);
        watched.usage.wall_time += tick;
        last_look = now;
        if program.has_ended() {
            return watched;
        }
        watched.usage = watched.usage.max(program.sample());
        if program.has_work() {
            time_with_work += tick;
        }
        watched.limit = passed_limit(limits, watched.usage, flags);
        if watched.limit.is_none() && is_overdue(limits, watched.usage, time_with_work) {
            watched.limit = Some(Ending::WallTimeLimit);
        }
        if watched.limit.is_some() {
            return watched;
        }
        let pause = (watched.usage.wall_time / 8).clamp(Duration::from_micros(200), LONGEST_PAUSE);
        match orders.recv_timeout(pause) {
            Ok(Order::Stop) => return watched,
            Ok(Order::Pause) => {
                program.set_paused(true);
                if !matches!(orders.recv(), Ok(Order::Resume)) {
                    return watched;
                }
                program.set_paused(false);
                last_look = Instant::now();
            }
            Ok(Order::Resume) | Err(_) => {}
        }
    }
}

fn is_overdue(limits: Limits, usage: Usage, time_with_work: Duration) -> bool {
    if limits.cpu_time.is_none() {
        return usage.wall_time >= limits.wall_time;
    }
    // Beside a limit on CPU time, the wall time is only meant to stop a program that sleeps. One
    // that waits for a core on a busy machine is not at fault.
    let time_waited = time_with_work.saturating_sub(usage.cpu_time);
    usage.wall_time >= limits.wall_time + time_waited
}

fn passed_limit(limits: Limits, usage: Usage, flags: &Flags) -> Option<Ending> {
    if flags.is_over_limit.load(Ordering::SeqCst) {
        Some(Ending::OutputLimit)
    } else if limits.children.is_some_and(|limit| usage.processes > 1 + limit) {
        Some(Ending::ProcessLimit)
    } else if limits.memory_bytes.is_some_and(|limit| usage.peak_bytes > limit) {
        Some(Ending::MemoryLimit)
    } else if limits.cpu_time.is_some_and(|limit| usage.cpu_time > limit) {
        Some(Ending::CpuTimeLimit)
    } else {
        None
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    if status.success() {
        return Ending::Success;
    }
    if sys::process::has_passed_file_limit(status) {
        return Ending::OutputLimit;
    }
    // Windows reports a crash as an exit code, which is then negative.
    let has_exit_code = status.code().is_some_and(|code| code > 0);
    Ending::Failure { description: describe_failure(status), has_exit_code }
}
