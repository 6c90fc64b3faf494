//! Asking for memory before it is needed. A failed allocation would end the whole program, and
//! under a limit such as `ulimit -v` one large file must fail alone.

use std::io;

/// This much is always left for all the small allocations.
const SPARE: usize = 16 << 20;

/// Fails if `bytes` more could not be had.
pub fn ensure_room(bytes: usize) -> io::Result<()> {
    if bytes < SPARE / 16 {
        return Ok(());
    }
    // Memory that is never touched costs nothing.
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes.saturating_add(SPARE))?;
    std::hint::black_box(trial);
    Ok(())
}
