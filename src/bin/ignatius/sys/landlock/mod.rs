//! Confining a program with Landlock and seccomp, which Linux offers to any user with no set-up.
//!
//! Both bind the thread that asks for them, and all that this thread then starts. So a thread of
//! its own starts the program, and the rest of the launcher stays free to watch and to kill it.

#[cfg_attr(
    not(all(
        target_endian = "little",
        any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")
    )),
    path = "no_filter.rs"
)]
mod filter;

use super::Access;
use landlock::{ABI, Access as _, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr};
use landlock::{LandlockStatus, RulesetError, Scope, path_beneath_rules};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

/// This is the first version that covers signals. An older kernel enforces as much as it knows.
const VERSION: ABI = ABI::V6;

/// Whether this system can confine a program, with the filter or without it.
pub fn is_possible(is_filtered: bool) -> bool {
    let nothing = Access { writable: Vec::new(), readable: Vec::new(), is_filtered };
    on_confined_thread(&nothing, || Ok(())).is_ok()
}

/// Starts a program that can use only what `access` lists. Any other call fails, and kills nothing.
pub fn spawn(command: &mut Command, access: &Access) -> io::Result<Child> {
    on_confined_thread(access, || command.spawn())
}

/// How a program would have ended without the filter, whose trap may stand in for an `abort`.
pub fn unfiltered_status(status: ExitStatus) -> ExitStatus {
    if status.signal() == Some(libc::SIGSYS) { ExitStatus::from_raw(libc::SIGABRT) } else { status }
}

fn on_confined_thread<T: Send>(
    access: &Access,
    work: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let confine_and_work = || {
        let status = restrict_this_thread(access).map_err(io::Error::other)?;
        let LandlockStatus::Available { effective_abi, .. } = status else {
            return Err(io::Error::other("this kernel has no Landlock"));
        };
        give_up_root_powers()?;
        if access.is_filtered {
            filter::apply(effective_abi < VERSION)?;
        }
        work()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, confine_and_work)?;
        thread.join().map_err(|_| io::Error::other("cannot confine it"))?
    })
}

/// A path that does not exist is passed over. No rule allows any TCP port.
fn restrict_this_thread(access: &Access) -> Result<LandlockStatus, RulesetError> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(&access.writable, AccessFs::from_all(VERSION)))?
        .add_rules(path_beneath_rules(&access.readable, AccessFs::from_read(VERSION)))?
        .restrict_self()?;
    Ok(status.landlock)
}

/// In a container, a solution often runs as root, who could read the secrets in the environment of
/// other processes. It keeps only the power to pass over the permissions of files.
fn give_up_root_powers() -> io::Result<()> {
    let mut powers = capabilities(None)?;
    powers.effective &= CapabilitySet::DAC_OVERRIDE;
    powers.permitted &= CapabilitySet::DAC_OVERRIDE;
    powers.inheritable &= CapabilitySet::DAC_OVERRIDE;
    Ok(set_capabilities(None, powers)?)
}
