//! Collecting what a program prints. It never waits for the program's pipes to close, as a child
//! of the program may hold them open.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::io::{self, PipeReader, Read};
use std::time::{Duration, Instant};

const STDOUT: usize = 0;
const STDERR: usize = 1;
/// A pipe of our own, which closes when the program ends.
const ALIVE: usize = 2;

/// How much of the end of standard error is kept.
const STDERR_KEPT: usize = 4096;

pub struct Outputs {
    pipes: [PipeReader; 3],
    pub texts: [Vec<u8>; 3],
    open: Vec<usize>,
    stdout_limit: usize,
}

impl Outputs {
    pub fn new(pipes: [PipeReader; 3], stdout_limit: usize) -> Self {
        Self { pipes, texts: Default::default(), open: vec![STDOUT, STDERR, ALIVE], stdout_limit }
    }

    /// Reads until the program has ended and its pipes are empty, or until a limit is passed.
    pub fn gather(&mut self, deadline: Instant) -> io::Result<()> {
        let Self { pipes, texts, open, stdout_limit } = self;
        let mut buffer = vec![0; 64 << 10];
        while texts[STDOUT].len() <= *stdout_limit
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            let has_ended = !open.contains(&ALIVE);
            let wait = Timespec::try_from(if has_ended { Duration::ZERO } else { left }).ok();
            let mut polled: Vec<_> =
                open.iter().map(|&at| PollFd::new(&pipes[at], PollFlags::IN)).collect();
            match poll(&mut polled, wait.as_ref()) {
                Ok(0) if has_ended => break,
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
            texts[STDERR].drain(..texts[STDERR].len().saturating_sub(STDERR_KEPT));
        }
        Ok(())
    }
}
