//! Reading what a program prints, as it prints it. Only a bounded part of it is kept.

use super::protocol::{Output, OutputCheck, OutputFault, OutputFaultKind, OutputLimit};
use crate::answers::read_mazes;
use crate::sys::process::OUTPUT_MAY_GROW;
use ignatius::{Checker, Fault, FaultKind};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

/// This holds the whole answer to the hardest judge-legal maze.
const STDOUT_KEPT: usize = 4 << 20;

/// So much is kept of the start of standard error, and so much of its end.
const STDERR_KEPT: usize = 64 << 10;

/// What the threads of a launcher tell each other.
#[derive(Default)]
pub struct Flags {
    pub has_ended: AtomicBool,
    pub is_over_limit: AtomicBool,
}

/// Output that ends soon after the program does, even if a process that we could not kill still
/// holds it open.
pub struct Stream {
    pieces: Receiver<Vec<u8>>,
    piece: Cursor<Vec<u8>>,
    flags: Arc<Flags>,
}

impl Stream {
    pub fn new(source: impl Read + Send + 'static, flags: Arc<Flags>) -> Self {
        let (sender, pieces) = mpsc::sync_channel(64);
        let shared = Arc::clone(&flags);
        std::thread::spawn(move || forward(source, &sender, &shared));
        Self { pieces, piece: Cursor::default(), flags }
    }

    fn next_piece(&self) -> Option<Vec<u8>> {
        loop {
            let had_ended = self.flags.has_ended.load(Ordering::SeqCst);
            match self.pieces.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout) if !had_ended => {}
                received => return received.ok(),
            }
        }
    }
}

/// Sends all that `source` gives, until it ends or nobody receives.
fn forward(mut source: impl Read, sender: &SyncSender<Vec<u8>>, flags: &Flags) {
    let mut buffer = vec![0; 64 << 10];
    loop {
        let had_ended = flags.has_ended.load(Ordering::SeqCst);
        match source.read(&mut buffer) {
            Ok(0) if OUTPUT_MAY_GROW && !had_ended => std::thread::sleep(Duration::from_millis(1)),
            Ok(0) => return,
            Ok(len) => {
                if sender.send(buffer[..len].to_vec()).is_err() {
                    return;
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return,
        }
    }
}

/// Standard output. It is counted, and it ends at the limit.
struct Stdout {
    stream: Stream,
    limit: OutputLimit,
    bytes: u64,
    lines: u64,
    kept: Vec<u8>,
    /// The last byte that was not a CR.
    last_byte: u8,
    has_trailing_space: bool,
}

impl Stdout {
    /// Returns false at the end.
    fn take_piece(&mut self) -> bool {
        if self.stream.flags.is_over_limit.load(Ordering::SeqCst) {
            return false;
        }
        let Some(piece) = self.stream.next_piece() else { return false };
        self.bytes += piece.len() as u64;
        for &byte in piece.iter().filter(|&&byte| byte != b'\r') {
            if byte == b'\n' {
                self.lines += 1;
                self.has_trailing_space |= self.last_byte == b' ';
            }
            self.last_byte = byte;
        }
        if self.bytes > self.limit.bytes || self.lines > self.limit.lines {
            self.stream.flags.is_over_limit.store(true, Ordering::SeqCst);
        }
        let room = STDOUT_KEPT - self.kept.len();
        self.kept.extend(&piece[..piece.len().min(room)]);
        self.stream.piece = Cursor::new(piece);
        true
    }
}

impl Read for Stdout {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.stream.piece.read(buffer)?;
            if len > 0 || buffer.is_empty() || !self.take_piece() {
                return Ok(len);
            }
        }
    }
}

/// Reads standard output to its end, and checks it if there is something to check it against.
pub fn read_stdout(stream: Stream, check: Option<&OutputCheck>) -> io::Result<Output> {
    let limit =
        check.map_or(OutputLimit { bytes: u64::MAX, lines: u64::MAX }, |check| check.output_limit);
    let mut stdout = Stdout {
        stream,
        limit,
        bytes: 0,
        lines: 0,
        kept: Vec::new(),
        last_byte: 0,
        has_trailing_space: false,
    };
    let mut fault = None;
    if let Some(check) = check {
        fault = first_fault(&mut stdout, File::open(&check.input)?)?;
    }
    // The program must be able to go on after a fault, because a crash is the better verdict.
    while stdout.take_piece() {}
    if check.is_some() && fault.is_none() {
        stdout.kept.clear();
    }
    Ok(Output {
        fault,
        text: String::from_utf8_lossy(&stdout.kept).into_owned(),
        has_trailing_space: stdout.has_trailing_space,
    })
}

fn first_fault(stdout: &mut Stdout, mazes: File) -> io::Result<Option<OutputFault>> {
    let mut checker = Checker::new(stdout);
    let reading = read_mazes(mazes, |maze, _| {
        checker.check(maze);
        io::Result::Ok(())
    })?;
    if let Some(error) = reading.error {
        return Err(io::Error::other(error));
    }
    let Some(Fault { maze, line, message, kind, excerpt, caret, .. }) = checker.finish()? else {
        return Ok(None);
    };
    let kind = match kind {
        FaultKind::Empty => OutputFaultKind::Empty,
        FaultKind::Malformed if excerpt.is_some() => OutputFaultKind::Wording,
        FaultKind::Malformed => OutputFaultKind::EndsTooSoon,
        _ if excerpt.is_some() => OutputFaultKind::Numbering,
        _ => OutputFaultKind::Route,
    };
    Ok(Some(OutputFault { maze, line, message, kind, excerpt, caret }))
}

/// Reads standard error to its end, and gives its start and its end.
pub fn read_stderr(stream: &Stream) -> String {
    let mut kept = Vec::new();
    while let Some(piece) = stream.next_piece() {
        kept.extend(piece);
        if kept.len() > 2 * STDERR_KEPT {
            kept.drain(STDERR_KEPT..kept.len() - STDERR_KEPT);
        }
    }
    String::from_utf8_lossy(&kept).into_owned()
}
