//! Running a command to its end. One that hangs fails its test, and does not hold up the others.

use std::io::Read;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// A class of projects takes about a minute under Wine.
pub(super) const LONGEST_COMMAND: Duration = Duration::from_secs(300);

/// Runs a command, whatever its exit code is.
#[track_caller]
pub fn output_of(command: &mut Command) -> Output {
    output_within(command.stdout(Stdio::piped()), LONGEST_COMMAND)
}

#[track_caller]
pub(super) fn output_within(command: &mut Command, limit: Duration) -> Output {
    let deadline = Instant::now() + limit;
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let streams = [read_to_end(child.stdout.take()), read_to_end(child.stderr.take())];
    let time_left = || deadline.saturating_duration_since(Instant::now());
    if let [Ok(stdout), Ok(stderr)] = streams.map(|stream| stream.recv_timeout(time_left())) {
        while !time_left().is_zero() {
            if let Some(status) = child.try_wait().unwrap() {
                return Output { status, stdout, stderr };
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    let _ = child.kill();
    let _ = child.wait();
    panic!("this did not end within {limit:?}: {command:?}");
}

fn read_to_end(stream: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(mut stream) = stream {
            stream.read_to_end(&mut bytes).unwrap();
        }
        sender.send(bytes)
    });
    receiver
}

#[test]
#[should_panic(expected = "\"watch\"")]
fn a_command_that_hangs_is_named() {
    let scratch = super::Scratch::with(&[]);
    output_within(scratch.command("watch").stdout(Stdio::piped()), Duration::from_millis(100));
}
