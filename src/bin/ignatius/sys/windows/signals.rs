//! Ctrl-C and Ctrl-Break, handled on a thread of their own, where any code may run.

use std::io;

/// A request to end the program, such as Ctrl-C.
#[derive(Clone, Copy)]
pub struct Interrupt;

impl Interrupt {
    /// Ends the program as Ctrl-C would have, had we not caught it.
    pub fn die(self) -> ! {
        const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
    }
}

/// Calls `handle` on each Ctrl-C.
pub fn on_interrupt(mut handle: impl FnMut(Interrupt) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || handle(Interrupt)).map_err(io::Error::other)
}

pub use on_interrupt as on_fatal_signal;

/// A console cannot suspend a program, so `handle` is never called.
pub fn on_suspend(_handle: fn(&dyn Fn())) -> io::Result<()> {
    Ok(())
}

/// Windows has no limit on the size of a process's files.
pub fn survive_file_size_limit() {}

/// Windows has no signals that a child could inherit as ignored.
pub fn restore_for_children() -> io::Result<()> {
    Ok(())
}
