//! Starting, measuring and ending somebody's program on Windows.

use crate::sys::Usage;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::io;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use win32job::{ExtendedLimitInfo, Job};
use winsafe::guard::CloseHandleGuard;
use winsafe::{FILETIME, HPROCESS, co};

/// The names that Python 3 may have, the likeliest first. `python3` is often only a link to a shop.
pub const PYTHON_NAMES: &[&str] = &["py", "python", "python3"];

pub const LINK_FLAGS: &[&str] = &[
    // On Windows the size of the stack is written into the program. This gives it 256 MiB.
    "-Wl,--stack,268435456",
    // Another copy of MinGW's DLLs on PATH would break the program.
    "-static",
];

// No crate that we know of wraps this. It takes and gives only flags, so any call is sound.
#[expect(unsafe_code)]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetErrorMode(mode: u32) -> u32;
}

const SEM_FAILCRITICALERRORS: u32 = 1;
const SEM_NOGPFAULTERRORBOX: u32 = 2;

/// Whether the usual C compilers here have AddressSanitizer. MinGW has none.
pub const HAS_SANITIZER: bool = false;

/// Windows has no such limit.
pub fn address_space_limit() -> Option<u64> {
    None
}

/// Where a compiler that runs in `scratch` keeps its temporary files. MinGW gives its linker their
/// full paths, which it cannot open unless they are ASCII.
pub fn folder_for_temporary_files(scratch: &Path) -> PathBuf {
    match std::env::var_os("SystemRoot") {
        Some(windows) if !scratch.as_os_str().is_ascii() => Path::new(&windows).join("Temp"),
        _ => scratch.to_owned(),
    }
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file()
        && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// Keeps the console's Ctrl-C from reaching `command`.
pub fn detach(command: &mut Command, _beside: Option<&Child>) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// A command that starts this program.
pub fn own_program() -> io::Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

/// No program is confined on Windows, so an inherited handle gives it nothing new.
pub fn keep_inheritance_from_children() {}

/// On Windows, the job object of a [`Supervised`] program does the work of a session.
pub fn begin_session() -> io::Result<()> {
    Ok(())
}

/// The system has killed the program already, when it closed its supervisor's job.
pub fn kill_session(_id: u32) {}

/// Whether a program could not be started because a linker or a copy still has it open.
pub fn is_being_written(error: &io::Error) -> bool {
    error.raw_os_error() == Some(super::files::ERROR_SHARING_VIOLATION)
}

/// Windows has no limit on the size of a process's files.
pub fn has_passed_file_limit(_status: ExitStatus) -> bool {
    false
}

/// The two ends of a channel for a program's output. It is a file, because many small writes to a
/// pipe can be so slow here that a right solution passes its time limit.
pub fn output_channel() -> io::Result<(File, File)> {
    let temporary = tempfile::NamedTempFile::new()?;
    let reader = temporary.reopen()?;
    // The file is deleted when both ends are closed.
    Ok((reader, temporary.into_file()))
}

/// Whether more output can still come after a read has given nothing. A file can grow.
pub const OUTPUT_MAY_GROW: bool = true;

/// A running program, with all that it starts. A process can have only one in its life, because it
/// joins the program's job object itself.
pub struct Supervised {
    child: Child,
    job: Job,
    began: Instant,
    /// Every process that was seen in the job, by its id.
    members: HashMap<u32, Member>,
}

struct Member {
    /// While this is open, the process can still be measured after it has ended.
    handle: CloseHandleGuard<HPROCESS>,
    sample: Usage,
}

impl Supervised {
    /// If this process ends in any way, the system closes the job and so kills the program.
    pub fn spawn(
        mut command: Command,
        start: impl FnOnce(&mut Command) -> io::Result<Child>,
        _most_cpu_time: Duration,
        _largest_file: u64,
    ) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // A child is born into its parent's job, so the program is never outside it.
        job.assign_current_process()?;
        // The program inherits this. Without it, a crash would wait for Windows Error Reporting.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        let child = match start(&mut command) {
            Ok(child) => child,
            Err(error) => {
                keep_open(job);
                return Err(error);
            }
        };
        Ok(Self { child, job, began: Instant::now(), members: HashMap::new() })
    }

    /// Windows does not tell.
    pub fn has_work(&self) -> bool {
        false
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// What it has used so far.
    pub fn sample(&mut self) -> Usage {
        let in_job = self.job.query_process_id_list().unwrap_or_default();
        let ids = in_job.into_iter().map(|id| id as u32).chain([self.child.id()]);
        for id in ids.filter(|&id| id != std::process::id()) {
            let access =
                co::PROCESS::QUERY_INFORMATION | co::PROCESS::VM_READ | co::PROCESS::TERMINATE;
            if let Entry::Vacant(entry) = self.members.entry(id)
                && let Ok(handle) = HPROCESS::OpenProcess(access, false, id)
            {
                entry.insert(Member { handle, sample: Usage::default() });
            }
        }
        let mut total = Usage::default();
        for member in self.members.values_mut() {
            member.sample = member.sample.max(measure(&member.handle));
            total.cpu_time += member.sample.cpu_time;
            total.peak_bytes = total.peak_bytes.max(member.sample.peak_bytes);
        }
        // Wine keeps no accounts of a job, and for any process it gives the caller's own CPU time.
        // The wall time is then the nearest true figure.
        let accounts = self.job.query_basic_and_io_accounting_info();
        if !accounts.is_ok_and(|accounts| accounts.total_page_fault_count > 0) {
            total.cpu_time = self.began.elapsed();
        }
        total
    }

    /// A console cannot suspend a program, so this is never needed.
    pub fn set_paused(&mut self, _is_paused: bool) {}

    /// Kills whatever is left of it, and gives its exit status and its use.
    pub fn finish(mut self) -> io::Result<(ExitStatus, Usage)> {
        let sample = self.sample();
        for member in self.members.values() {
            // This fails for a process that has already ended.
            let _ = member.handle.TerminateProcess(1);
        }
        keep_open(self.job);
        let _ = self.child.kill();
        Ok((self.child.wait()?, sample))
    }
}

/// Closing the job would kill this process too. The system closes it when this process ends.
fn keep_open(job: Job) {
    job.into_handle();
}

fn measure(process: &HPROCESS) -> Usage {
    let mut sample = Usage::default();
    if let Ok((_, _, in_kernel, in_program)) = process.GetProcessTimes() {
        sample.cpu_time = duration(in_kernel) + duration(in_program);
    }
    if let Ok(counters) = process.GetProcessMemoryInfo() {
        sample.peak_bytes = counters.PeakWorkingSetSize as u64;
    }
    sample
}

fn duration(time: FILETIME) -> Duration {
    const NANOSECONDS_PER_TICK: u64 = 100;
    let ticks = u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(ticks.saturating_mul(NANOSECONDS_PER_TICK))
}

/// How a program that failed has ended, in words.
pub fn describe_failure(status: ExitStatus) -> String {
    let code = status.code().unwrap_or_default();
    let cause = match code.cast_unsigned() {
        0xC000_0005 => "access violation",
        0xC000_0017 => "out of memory",
        0xC000_001D | 0xC000_0096 => "illegal instruction",
        0xC000_008C => "array index out of bounds",
        0xC000_008E | 0xC000_0094 => "division by zero",
        0xC000_0095 => "integer overflow",
        0xC000_00FD => "stack overflow",
        0xC000_0135 | 0xC000_0139 | 0xC000_007B => "a DLL that it needs is missing or does not fit",
        0xC000_0374 => "heap corruption",
        0xC000_0409 | 0x4000_0015 => "it aborted, or overran a buffer on the stack",
        0x8000_0003 => "breakpoint",
        0xE06D_7363 | 0x2047_4343 => "uncaught C++ exception",
        0xC000_0000..0xD000_0000 => "unnamed exception",
        _ => return format!("exited with code {code}"),
    };
    format!("crashed: {cause} ({code:#010X})")
}
