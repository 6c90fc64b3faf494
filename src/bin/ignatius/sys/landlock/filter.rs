//! The seccomp filter of a solution's run. It refuses what Landlock does not cover, or covers only
//! on newer kernels.
//!
//! A call that is newer than Linux 5.13 fails as it does there. So the calls to think about are a
//! fixed list, and a new kernel opens no new way out.

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition};
use seccompiler::{SeccompFilter, SeccompRule, sock_filter};
use std::collections::BTreeMap;
use std::io;

const LAST_CALL_OF_LINUX_5_13: c_long = SYS_landlock_restrict_self;

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // These change the mode, the owner, the times, the attributes or the length of a file.
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    // These make or name a socket.
    SYS_socket, SYS_bind, SYS_connect,
    // These keep something in the kernel, where it outlives the run or is not measured.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl,
    SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink,
    SYS_add_key, SYS_request_key, SYS_keyctl, SYS_bpf, SYS_memfd_create, SYS_fsopen,
    // These take their orders from memory, which a filter cannot read.
    SYS_openat2, SYS_io_uring_setup, SYS_perf_event_open,
    // These leave the session or the namespaces in which we watch it.
    SYS_setsid, SYS_unshare, SYS_setns,
];

/// Newer architectures have only the forms above.
#[cfg(target_arch = "x86_64")]
const OLDER_FORMS: &[c_long] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// The first argument of these is a process, where 0 means the caller.
const ONLY_ON_ITSELF: [c_long; 6] = [
    SYS_prlimit64,
    SYS_setpgid,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
];

/// With any of these flags, `clone` does what `unshare` does.
const NEW_NAMESPACES: [c_int; 7] = [
    CLONE_NEWCGROUP,
    CLONE_NEWIPC,
    CLONE_NEWNET,
    CLONE_NEWNS,
    CLONE_NEWPID,
    CLONE_NEWUSER,
    CLONE_NEWUTS,
];

const SIGNALS: [c_long; 6] = [
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
    SYS_pidfd_send_signal,
];

/// This stores a hint with the file. The `libc` crate has no name for it, nor for the next two.
const F_SET_RW_HINT: c_int = 1036;
const F_SETOWN_EX: c_int = 15;
const IOPRIO_WHO_PROCESS: c_int = 1;

/// Binds this thread and all that it starts. Where Landlock cannot keep signals inside the run, the
/// filter `refuses_signals` altogether, as it cannot tell whose process a number is.
pub fn apply(refuses_signals: bool) -> io::Result<()> {
    for program in programs(refuses_signals).map_err(io::Error::other)? {
        seccompiler::apply_filter(&program).map_err(io::Error::other)?;
    }
    Ok(())
}

fn programs(refuses_signals: bool) -> Result<Vec<BpfProgram>, BackendError> {
    let mut refused = refused_calls()?;
    let mut programs = Vec::new();
    if refuses_signals {
        SIGNALS.into_iter().for_each(|call| refused.always(call));
        // `abort` signals its own thread. A trap ends the caller just as well, and nobody else.
        let mut aborts = Calls::default();
        aborts.when(SYS_tgkill, 2, Eq, SIGABRT)?;
        aborts.when(SYS_tkill, 1, Eq, SIGABRT)?;
        aborts.when(SYS_kill, 1, Eq, SIGABRT)?;
        programs.push(aborts.program(SeccompAction::Trap)?);
    }
    let refusals = refused.program(SeccompAction::Errno(EPERM as u32))?;
    programs.push([without_newer_calls(), refusals].concat());
    Ok(programs)
}

fn refused_calls() -> Result<Calls, BackendError> {
    let mut calls = Calls::default();
    REFUSED.iter().chain(OLDER_FORMS).for_each(|&call| calls.always(call));
    for call in ONLY_ON_ITSELF {
        calls.when(call, 0, Ne, 0)?;
    }
    for flag in NEW_NAMESPACES {
        calls.when(SYS_clone, 0, MaskedEq(flag as u64), flag)?;
    }
    calls.when(SYS_setpgid, 1, Ne, 0)?;
    calls.when(SYS_setpriority, 0, Ne, PRIO_PROCESS as c_int)?;
    calls.when(SYS_setpriority, 1, Ne, 0)?;
    calls.when(SYS_ioprio_set, 0, Ne, IOPRIO_WHO_PROCESS)?;
    calls.when(SYS_ioprio_set, 1, Ne, 0)?;
    // Linux empties a file even if it is opened for reading, or for neither reading nor writing.
    for access in [O_RDONLY, O_WRONLY | O_RDWR] {
        let mask = MaskedEq((O_TRUNC | O_WRONLY | O_RDWR) as u64);
        #[cfg(target_arch = "x86_64")]
        calls.when(SYS_open, 1, mask.clone(), O_TRUNC | access)?;
        calls.when(SYS_openat, 2, mask, O_TRUNC | access)?;
    }
    // Runtimes use a pair of streams as a pipe. A pair for datagrams could send to any address.
    calls.when(SYS_socketpair, 0, Ne, AF_UNIX)?;
    for kind in [SOCK_DGRAM, SOCK_RAW] {
        calls.when(SYS_socketpair, 1, MaskedEq(0xF), kind)?;
    }
    // Only the requests of terminals and pipes pass. Those of file systems set a file's flags.
    calls.when(SYS_ioctl, 1, Lt, 0x5400)?;
    calls.when(SYS_ioctl, 1, Gt, 0x54FF)?;
    // An owner gets signals, and a lease holds up all who open the file.
    for request in [F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_SET_RW_HINT] {
        calls.when(SYS_fcntl, 1, Eq, request)?;
    }
    Ok(calls)
}

/// Instructions for the start of a program, as `seccompiler` has no rule for a range of calls. They
/// also refuse the calls of the x32 ABI, whose numbers are far higher.
///
/// `clone3` has its flags in memory. If it seems to be missing, the C library uses `clone`.
fn without_newer_calls() -> BpfProgram {
    let instruction = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let is_clone3 = instruction(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone3 as u32);
    let is_newer = instruction(BPF_JMP | BPF_JGT | BPF_K, LAST_CALL_OF_LINUX_5_13 as u32);
    // A test skips `jt` instructions if it is true, and `jf` if it is false.
    vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, std::mem::offset_of!(seccomp_data, nr) as u32),
        sock_filter { jt: 1, ..is_clone3 },
        sock_filter { jf: 1, ..is_newer },
        instruction(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32),
    ]
}

/// The calls that a filter acts on. Any one rule of a call is enough.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<SeccompRule>>);

impl Calls {
    fn always(&mut self, call: c_long) {
        self.0.insert(call, Vec::new());
    }

    /// Adds the call for when one of its arguments, counted from 0, compares so with `value`.
    fn when(
        &mut self,
        call: c_long,
        argument: u8,
        comparison: SeccompCmpOp,
        value: c_int,
    ) -> Result<(), BackendError> {
        // The kernel reads only 32 bits of each of these arguments, so the filter must too.
        let condition =
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value as u64)?;
        self.0.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
        Ok(())
    }

    fn program(self, action: SeccompAction) -> Result<BpfProgram, BackendError> {
        let architecture = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(self.0, SeccompAction::Allow, action, architecture)?.try_into()
    }
}
