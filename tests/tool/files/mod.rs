//! Whose file is whose, also when the system fails.

mod archives;
mod ledger;
mod ownership;
mod plain;
mod proof;
// These need the ACLs and the namespaces of Linux, or `LD_PRELOAD`.
#[cfg(target_os = "linux")]
mod rights;
#[cfg(target_os = "linux")]
mod system_faults;
#[cfg(target_os = "linux")]
mod users;
