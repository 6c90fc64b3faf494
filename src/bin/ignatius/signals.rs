//! Signals, handled on a thread of their own, where any code may run.

use anyhow::{Context, Result};
use signal_hook::iterator::Signals;
use std::ffi::c_int;

pub fn on(signals: &[c_int], handle: impl FnMut(c_int) + Send + 'static) -> Result<()> {
    Signals::new(signals)
        .and_then(|mut signals| {
            std::thread::Builder::new().spawn(move || signals.forever().for_each(handle))
        })
        .map(drop)
        .context("cannot listen for signals")
}
