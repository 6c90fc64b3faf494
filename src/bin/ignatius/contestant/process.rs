//! Running somebody's program under limits. Whatever it does, this returns in time and leaves
//! nothing of its process group behind.

use crate::finding::Finding;
use crate::signals;
use crate::wording::{pasteable, shown};
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How much of the end of its standard error is kept.
const STDERR_KEPT: usize = 4096;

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
pub fn stop_on_signals(exit_code: fn(i32) -> i32) -> Result<()> {
    signals::on(&[SIGINT, SIGTERM, SIGHUP, SIGQUIT], move |signal| {
        let running = running();
        running.iter().copied().for_each(kill);
        std::process::exit(exit_code(signal));
    })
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
    let gathered = gather([stdout, stderr, exited], began + limits.time, limits.output);
    kill(pid);
    let time = waiter.join().unwrap_or(limits.time);
    *running() = None;
    let status = child.wait().context("cannot wait for the solution")?;
    let [stdout, stderr, _] = gathered.context("cannot read from the solution")?;
    let ending = match () {
        () if stdout.len() > limits.output => Ending::OutputLimit,
        () if time >= limits.time => Ending::TimeLimit,
        () => Ending::Exited(status),
    };
    Ok(Run { ending, time, stdout, stderr })
}

/// Reads standard output and error until the third pipe closes and they are empty, or to a limit.
/// It never waits for them to close, as a child of the program may hold them.
fn gather(pipes: [PipeReader; 3], deadline: Instant, most: usize) -> io::Result<[Vec<u8>; 3]> {
    let (mut texts, mut open) = <([Vec<u8>; 3], Vec<usize>)>::default();
    open.extend(0..3);
    let mut buffer = vec![0; 64 << 10];
    while texts[0].len() <= most
        && let Some(left) = deadline.checked_duration_since(Instant::now())
    {
        let has_exited = !open.contains(&2);
        let wait = Timespec::try_from(if has_exited { Duration::ZERO } else { left }).ok();
        let mut polled: Vec<_> =
            open.iter().map(|&at| PollFd::new(&pipes[at], PollFlags::IN)).collect();
        match poll(&mut polled, wait.as_ref()) {
            Ok(0) if has_exited => break,
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        for (at, _) in
            open.clone().into_iter().zip(polled).filter(|(_, it)| !it.revents().is_empty())
        {
            match (&pipes[at]).read(&mut buffer)? {
                0 => open.retain(|&other| other != at),
                len => texts[at].extend(&buffer[..len]),
            }
        }
        texts[1].drain(..texts[1].len().saturating_sub(STDERR_KEPT));
    }
    Ok(texts)
}

fn kill(leader: Pid) {
    // These fail only for what is dead already. The leader may have left its group.
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
}

fn running() -> MutexGuard<'static, Option<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_start(program: &OsStr, error: &io::Error) -> Finding {
    let path = Path::new(program);
    let hint = if !path.is_file() {
        "build it first; no shell is used, so give the program and its arguments as separate words"
            .into()
    } else if error.kind() == io::ErrorKind::NotFound && path.iter().count() == 1 {
        format!("a program in this folder needs its path: {}", pasteable(Path::new(".").join(path)))
    } else {
        "compile it first, or name its interpreter, as in: -- python3 sol.py".into()
    };
    Finding::new(format!("cannot start {}: {error}", shown(program))).with_hint(hint)
}
