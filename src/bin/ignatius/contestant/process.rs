//! Running somebody's program under limits. Whatever it does, this returns in time and leaves
//! nothing of its process group behind.

use super::outputs::Outputs;
use crate::diagnostic::Diagnostic;
use crate::quote::{pasteable, shown};
use crate::sys::signals::{self, Interrupt};
use anyhow::{Context, Result};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// In a group of its own, the program does not get the terminal's Ctrl-C; so we pass that on.
static RUNNING: Mutex<Option<Pid>> = Mutex::new(None);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output: usize,
}

pub enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    OutputLimit,
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// From now on a signal kills the running program, and ends this one with `exit_code(signal)`.
pub fn stop_on_signals(exit: fn(Interrupt)) -> Result<()> {
    signals::on_interrupt(move |interrupt| {
        let running = running();
        running.iter().copied().for_each(kill);
        exit(interrupt);
    })
    .context("cannot listen for signals")
}

/// `stdin` is a file, so that a program that never reads blocks nobody.
pub fn run(program: &OsStr, arguments: &[OsString], stdin: File, limits: Limits) -> Result<Run> {
    let pipe = || io::pipe().context("cannot make a pipe");
    let ((stdout, out), (stderr, err), (exited, alive)) = (pipe()?, pipe()?, pipe()?);
    let mut guard = running();
    let began = Instant::now();
    let mut child = (Command::new(program).args(arguments).process_group(0))
        .stdin(stdin)
        .stdout(out)
        .stderr(err)
        .spawn()
        .map_err(|error| cannot_start(program, &error))?;
    let pid = *guard.insert(Pid::from_child(&child));
    drop(guard);

    // It is not reaped here, so its id stays ours to kill the group by.
    let waiter = std::thread::spawn(move || {
        let _ = retry_on_intr(|| {
            waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)
        });
        let time = began.elapsed();
        drop(alive);
        time
    });
    let mut outputs = Outputs::new([stdout, stderr, exited], limits.output);
    let gathered = outputs.gather(began + limits.time);
    kill(pid);
    let time = waiter.join().unwrap_or(limits.time);
    *running() = None;
    let status = child.wait().context("cannot wait for the solution")?;
    // It may have ended in time, with its last lines still in the pipe.
    let gathered = gathered.and_then(|()| outputs.gather(Instant::now() + limits.time));
    gathered.context("cannot read from the solution")?;
    let [stdout, stderr, _] = outputs.texts;
    let ending = match () {
        () if stdout.len() > limits.output => Ending::OutputLimit,
        () if time >= limits.time => Ending::TimeLimit,
        () => Ending::Exited(status),
    };
    Ok(Run { ending, time, stdout, stderr })
}

fn kill(leader: Pid) {
    // These fail only for what is dead already. The leader may have left its group.
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
}

fn running() -> MutexGuard<'static, Option<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_start(program: &OsStr, error: &io::Error) -> Diagnostic {
    let path = Path::new(program);
    let hint = if !path.is_file() {
        "build it first; no shell is used, so give the program and its arguments as separate words"
            .into()
    } else if error.kind() == io::ErrorKind::NotFound && path.iter().count() == 1 {
        format!("a program in this folder needs its path: {}", pasteable(Path::new(".").join(path)))
    } else {
        "compile it first, or name its interpreter, as in: -- python3 sol.py".into()
    };
    Diagnostic::new(format!("cannot start {}: {error}", shown(program))).with_hint(hint)
}
