//! Confining a program with Landlock, which Linux offers to any user with no set-up.
//!
//! Landlock binds the thread that asks for it, and all that this thread then starts. So a thread of
//! its own starts the program, and the rest of the launcher stays free to watch and to kill it.

use super::Access;
use landlock::{ABI, Access as _, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr};
use landlock::{RulesetError, RulesetStatus, Scope, path_beneath_rules};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use std::io;
use std::process::{Child, Command};

/// This is the first version that covers signals. An older kernel enforces as much as it knows.
const VERSION: ABI = ABI::V6;

/// Whether this kernel can confine a program.
pub fn is_possible() -> bool {
    let nothing = Access { writable: Vec::new(), readable: Vec::new() };
    on_confined_thread(&nothing, || Ok(())).is_ok()
}

/// Starts a program that can use only what `access` lists. Any other call fails, and kills nothing.
pub fn spawn(command: &mut Command, access: &Access) -> io::Result<Child> {
    on_confined_thread(access, || command.spawn())
}

fn on_confined_thread<T: Send>(
    access: &Access,
    work: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let confine_and_work = || {
        if restrict_this_thread(access).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
            return Err(io::Error::other("this kernel has no Landlock"));
        }
        give_up_root_powers()?;
        work()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, confine_and_work)?;
        thread.join().map_err(|_| io::Error::other("cannot confine it"))?
    })
}

/// A path that does not exist is passed over. No rule allows any TCP port.
fn restrict_this_thread(access: &Access) -> Result<RulesetStatus, RulesetError> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(&access.writable, AccessFs::from_all(VERSION)))?
        .add_rules(path_beneath_rules(&access.readable, AccessFs::from_read(VERSION)))?
        .restrict_self()?;
    Ok(status.ruleset)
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
