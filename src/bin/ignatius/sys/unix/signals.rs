//! Signals, handled on a thread of their own, where any code may run.

use signal_hook::consts::{FORBIDDEN, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use std::ffi::c_int;
use std::io;
use std::sync::Arc;

/// A request to end the program, such as Ctrl-C.
#[derive(Clone, Copy)]
pub struct Interrupt(c_int);

impl Interrupt {
    /// Ends the program as the signal would have, had we not caught it. A shell then shows 128
    /// plus its number, and leaves any loop that it is in.
    pub fn die(self) -> ! {
        let _ = emulate_default_handler(self.0);
        std::process::exit(128 + self.0)
    }
}

/// Calls `handle` on each signal that would end the program.
pub fn on_interrupt(mut handle: impl FnMut(Interrupt) + Send + 'static) -> io::Result<()> {
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT];
    if !is_ignored(SIGHUP) {
        signals.push(SIGHUP);
    }
    listen(&signals, move |signal| handle(Interrupt(signal)))
}

/// Like [`on_interrupt`], but a signal that we were started to ignore stays ignored.
pub fn on_fatal_signal(mut handle: impl FnMut(Interrupt) + Send + 'static) -> io::Result<()> {
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT, SIGHUP];
    signals.retain(|&signal| !is_ignored(signal));
    listen(&signals, move |signal| handle(Interrupt(signal)))
}

/// Calls `handle` on Ctrl-Z. It is given a function that suspends the program, and that returns
/// when the user resumes it.
pub fn on_suspend(handle: fn(&dyn Fn())) -> io::Result<()> {
    if is_ignored(SIGTSTP) {
        return Ok(());
    }
    listen(&[SIGTSTP], move |signal| handle(&|| drop(emulate_default_handler(signal))))
}

/// Makes the programs that we start get every signal as usual, whichever our caller has ignored or
/// blocked. An ignored signal stays so in a child, while one that is caught gets its default back.
/// Call this after any other function here, and before any thread that starts programs.
pub fn restore_for_children() -> io::Result<()> {
    let ignored = ignored_signals();
    for signal in 1..=64 {
        // The standard library ignores SIGPIPE, and restores it in a child.
        if ignored & (1 << (signal - 1)) != 0 && signal != SIGPIPE && !FORBIDDEN.contains(&signal) {
            // This fails only for the two signals that the C library keeps for itself.
            let _ = signal_hook::flag::register(signal, Arc::default());
        }
    }
    Ok(nix::sys::signal::SigSet::empty().thread_set_mask()?)
}

/// Makes a write past `ulimit -f` fail as on a full disk. By default it kills the program.
pub fn survive_file_size_limit() {
    // If this fails, the default stays, and there is nothing better to do.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

fn listen(signals: &[c_int], handle: impl FnMut(c_int) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(signals)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(handle))?;
    Ok(())
}

/// Whether we were started with this signal ignored, as `nohup` does.
fn is_ignored(signal: c_int) -> bool {
    ignored_signals() & (1 << (signal - 1)) != 0
}

/// A bit for each signal that is ignored. Only Linux tells.
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let field = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    field.and_then(|digits| u64::from_str_radix(digits.trim(), 16).ok()).unwrap_or(0)
}
