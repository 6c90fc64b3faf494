//! Whose file is whose, also when the system fails.

mod archives;
mod ledger;
mod ownership;
mod plain;
mod proof;
// These cause their faults with namespaces and `LD_PRELOAD`.
#[cfg(target_os = "linux")]
mod system_faults;
#[cfg(target_os = "linux")]
mod users;
