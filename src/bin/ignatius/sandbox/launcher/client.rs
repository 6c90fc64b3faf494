//! Our side of a launcher: starting it, passing signals on to it, and taking its answer.

use super::protocol::{LAUNCHER_COMMAND, Launched, OutputCheck, PAUSE, Program, RESUME, Request};
use crate::console::excerpt;
use crate::console::{Diagnostic, shown};
use crate::sandbox::limits::Limits;
use crate::sys;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A program cannot be started until its linker has closed it.
const LONGEST_WAIT_FOR_A_WRITER: Duration = Duration::from_secs(30);

/// The standard input of each running launcher, by its process id. While somebody holds this lock,
/// no launcher starts and no answer is taken.
static LAUNCHERS: Mutex<BTreeMap<u32, ChildStdin>> = Mutex::new(BTreeMap::new());

/// Runs a program to its end or to a limit. Nothing of it is left running after that.
///
/// The launcher starts in the process group of `beside`, which is another [`helper`]. The inner
/// error says that the program could not be started.
pub fn launch(
    program: &Program,
    limits: Limits,
    check: Option<OutputCheck>,
    beside: &Child,
) -> Result<Launched> {
    let request = Request { program: program.clone(), limits, check };
    let deadline = Instant::now() + LONGEST_WAIT_FOR_A_WRITER;
    loop {
        match launch_once(&request, beside)? {
            Err(error) if error.is_being_written && Instant::now() < deadline => {
                log::debug!("{} is still being written", shown(&program.command[0]));
                std::thread::sleep(Duration::from_millis(100));
            }
            launched => return Ok(launched),
        }
    }
}

fn launch_once(request: &Request, beside: &Child) -> Result<Launched> {
    let launcher = start(request, beside).context("cannot start the launcher")?;
    let id = launcher.id();
    let output = launcher.wait_with_output();
    launchers().remove(&id);
    let output = output.context("cannot wait for the launcher")?;
    if let Ok(answer) = serde_json::from_slice(&output.stdout) {
        return Ok(answer);
    }
    // The launcher has died, and could not kill the program.
    sys::process::kill_session(id);
    let ending = sys::process::describe_failure(output.status);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let detail = excerpt::of_stderr(&stderr);
    bail!(Diagnostic {
        detail,
        ..Diagnostic::new(format!("the launcher, which runs and measures it, failed: {ending}"))
    })
}

/// A second copy of `ignatius` with a hidden command, which outlives us until it has cleaned up.
/// Its standard input closes when we end, in whatever way.
pub fn helper(hidden_command: &str, beside: Option<&Child>) -> io::Result<Command> {
    let mut command = sys::process::own_program()?;
    command.arg(hidden_command).stdin(Stdio::piped());
    sys::process::detach(&mut command, beside);
    Ok(command)
}

fn start(request: &Request, beside: &Child) -> Result<Child> {
    // A process that leads a group of its own cannot begin a session.
    let mut command = helper(LAUNCHER_COMMAND, Some(beside))?;
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let line = serde_json::to_string(request)? + "\n";
    let mut launchers = launchers();
    let mut launcher = command.spawn()?;
    let mut stdin = launcher.stdin.take().context("it has no standard input")?;
    stdin.write_all(line.as_bytes())?;
    launchers.insert(launcher.id(), stdin);
    Ok(launcher)
}

/// Kills every running program. Threads that wait for one, or start another, then wait for ever, so
/// that they report nothing false before we exit.
pub fn stop_all_for_good() {
    let mut launchers = launchers();
    launchers.clear();
    std::mem::forget(launchers);
}

/// Pauses every running program, and its clock, until `suspend` returns.
pub fn pause_all_during(suspend: &dyn Fn()) {
    let launchers = launchers();
    let tell_all = |byte| {
        for mut stdin in launchers.values() {
            // This fails only if that launcher has ended.
            let _ = stdin.write_all(&[byte]);
        }
    };
    tell_all(PAUSE);
    suspend();
    tell_all(RESUME);
}

fn launchers() -> MutexGuard<'static, BTreeMap<u32, ChildStdin>> {
    LAUNCHERS.lock().unwrap_or_else(PoisonError::into_inner)
}
