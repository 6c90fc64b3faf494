//! A program that goes on running while a test acts.

use super::scratch::{Scratch, gist, with_slashes};
use super::{DEADLINE, eventually, is_wine};
use serde_json::Value;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

#[cfg(unix)]
pub use rustix::process::Signal;

impl Scratch {
    /// Starts the daemon, and waits for its first pass.
    pub fn watch(&self, flags: &str) -> Running {
        let daemon = Running::start(&mut self.command(&format!("watch --format json {flags}")));
        daemon.until("ready");
        daemon
    }

    /// Like [`Scratch::watch`], for a test that needs changes in subfolders to be noticed at once.
    pub fn watch_subfolders(&self, flags: &str) -> Running {
        // Wine gives no events from subfolders.
        let must_poll = is_wine() && !flags.contains("--poll");
        self.watch(&format!("{flags} {}", if must_poll { "--poll=20ms" } else { "" }))
    }
}

/// It is killed when this is dropped, and the test then fails if it has panicked.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
    stderr: File,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut running = Self::start_unread(command);
        running.begin_reading();
        running
    }

    /// Starts it with an output that nobody reads.
    pub fn start_unread(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        // With a shared handle, each of our reads would move the place at which the program writes.
        let reader = log.reopen().unwrap();
        let mut running = Self::start_into(command, Stdio::piped(), log.into_file());
        running.stderr = reader;
        running
    }

    /// Starts it with these outputs. `stderr` must be open for reading too.
    pub fn start_into(command: &mut Command, stdout: Stdio, stderr: File) -> Self {
        command.stdout(stdout).stderr(stderr.try_clone().unwrap());
        Self { child: command.spawn().unwrap(), lines: mpsc::channel().1, stderr }
    }

    pub fn begin_reading(&mut self) {
        let stdout = BufReader::new(self.child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        let forward =
            move || stdout.lines().map_while(Result::ok).try_for_each(|it| sender.send(it));
        std::thread::spawn(forward);
        self.lines = lines;
    }

    #[track_caller]
    pub fn line(&self) -> String {
        with_slashes(&self.lines.recv_timeout(DEADLINE).expect("a line"))
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    /// The gist of the next JSON line.
    #[track_caller]
    pub fn next(&self) -> String {
        gist(&self.json())
    }

    /// Asserts the gist of the very next JSON line.
    #[track_caller]
    pub fn next_is(&self, expected: &str) -> Value {
        let line = self.json();
        assert_eq!(gist(&line), expected, "{line}");
        line
    }

    /// Waits for a JSON line with this gist, and gives the gists of those before it.
    #[track_caller]
    pub fn until(&self, expected: &str) -> Vec<String> {
        let mut before = Vec::new();
        loop {
            let gist = self.next();
            if gist == expected {
                return before;
            }
            before.push(gist);
        }
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        let pid = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(pid, signal).unwrap();
    }

    /// Stops a daemon, which must end cleanly. On Windows a test cannot send Ctrl-C to one process,
    /// so there it is killed.
    pub fn stop(&mut self) {
        #[cfg(unix)]
        self.signal(Signal::TERM);
        #[cfg(windows)]
        self.child.kill().unwrap();
        assert_eq!(self.exit_code() == Some(0), cfg!(unix));
    }

    /// All that it has printed on standard error so far.
    pub fn stderr(&mut self) -> String {
        let mut text = Vec::new();
        self.stderr.rewind().and_then(|()| self.stderr.read_to_end(&mut text)).unwrap();
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Waits for its end, and gives the signal that it died of.
    #[cfg(unix)]
    pub fn fatal_signal(&mut self) -> Option<Signal> {
        use std::os::unix::process::ExitStatusExt;
        self.exit_code();
        Signal::from_named_raw(self.child.wait().unwrap().signal()?)
    }

    /// Waits until it says that it waits for a lock.
    #[track_caller]
    pub fn until_it_waits(&mut self) {
        eventually(|| self.stderr().contains("Waiting for another ignatius"));
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
        // A panic in a worker is caught, so the exit code does not show it.
        let text = self.stderr();
        assert!(std::thread::panicking() || !text.contains("panicked"), "{text}");
    }
}
