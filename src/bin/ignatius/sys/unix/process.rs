//! Starting, measuring and ending somebody's program on Unix.

use super::measure;
use crate::sys::Usage;
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
use rustix::process::{getrlimit, kill_process, kill_process_group, setrlimit, waitid};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// The names that Python 3 may have, the likeliest first.
pub const PYTHON_NAMES: &[&str] = &["python3", "python"];

/// On Unix the stack is set when a program starts, so a C compiler needs no flag for it.
pub const LINK_FLAGS: &[&str] = &[];

/// Whether the usual C compilers here have AddressSanitizer.
pub const HAS_SANITIZER: bool = true;

/// In a user namespace, this stands for a group that has no number there and cannot be named.
const UNMAPPED_GROUP: u32 = 65_534;

const STACK_BYTES: u64 = 256 << 20;

/// Finding a program's own children is slow, so it is done only this often.
const SEARCH_INTERVAL: Duration = Duration::from_millis(25);

/// A search ends after so many processes, as it would never catch up with a fork bomb.
const MOST_SEARCHED: usize = 256;

/// The bytes of address space that this process may take, if that is limited.
pub fn address_space_limit() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
}

/// Where a program that runs in `scratch` keeps its temporary files.
pub fn folder_for_temporary_files(scratch: &Path) -> PathBuf {
    scratch.to_owned()
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// Keeps the terminal's signals, and a kill of our process group, from reaching `command`. It joins
/// the group of `beside`, or else leads a new one.
pub fn detach(command: &mut Command, beside: Option<&Child>) {
    command.process_group(beside.map_or(0, |leader| leader.id().cast_signed()));
}

/// A command that starts this very program. On Linux it does so even after an upgrade.
pub fn own_program() -> io::Result<Command> {
    let name = std::env::current_exe()?;
    let mut command = Command::new(if cfg!(target_os = "linux") {
        "/proc/self/exe".as_ref()
    } else {
        name.as_path()
    });
    command.arg0(name);
    Ok(command)
}

/// Keeps the files that our caller left open, and its umask, from the programs that we start.
pub fn keep_inheritance_from_children() {
    const FIRST_AFTER_THE_STREAMS: i32 = 3;
    close_fds::set_fds_cloexec_threadsafe(FIRST_AFTER_THE_STREAMS, &[]);
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
}

/// Begins a session that has our id, and that all our children will be in.
pub fn begin_session() -> io::Result<()> {
    rustix::process::setsid()?;
    Ok(())
}

/// Kills every process in the session that has this id.
pub fn kill_session(id: u32) {
    let session = nix::unistd::Pid::from_raw(id.cast_signed());
    let mut killed = HashSet::new();
    // One of them may start another before it dies.
    loop {
        let count = killed.len();
        for process in measure::all_processes() {
            let same = nix::unistd::Pid::from_raw(process.as_raw_nonzero().get());
            if nix::unistd::getsid(Some(same)) == Ok(session) && killed.insert(process) {
                // This fails if it has ended already.
                let _ = kill_process(process, Signal::KILL);
            }
        }
        if killed.len() == count {
            return;
        }
    }
}

/// Whether a program could not be started because a linker or `cp` still has it open.
pub fn is_being_written(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ExecutableFileBusy
}

pub fn has_passed_file_limit(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::XFSZ.as_raw())
}

/// The two ends of a channel for a program's output.
pub fn output_channel() -> io::Result<(PipeReader, PipeWriter)> {
    io::pipe()
}

/// Whether more output can still come after a read has given nothing. A pipe gives nothing only
/// when it is closed.
pub const OUTPUT_MAY_GROW: bool = false;

/// A running program, with all that it starts. A process can have only one in its life, because
/// the system measures all the children of a process together.
pub struct Supervised {
    child: Child,
    /// The program's id, which is also the id of its process group.
    id: Pid,
    family: Vec<Pid>,
    searched: Instant,
    /// What the last search has found out about the family.
    shared_bytes: u64,
    has_work: bool,
    /// What our own calls of `ps` have used.
    overhead: Duration,
}

impl Supervised {
    /// Prepares `command`, and gives it to `start`. The system ends the program after
    /// `most_cpu_time` even if this process is killed, and also when it writes a file of more than
    /// `largest_file` bytes.
    pub fn spawn(
        mut command: Command,
        start: impl FnOnce(&mut Command) -> io::Result<Child>,
        most_cpu_time: Duration,
        largest_file: u64,
    ) -> io::Result<Self> {
        // The program inherits these limits from us.
        set_limit(Resource::Stack, STACK_BYTES);
        set_limit(Resource::Core, 0);
        set_limit(Resource::Fsize, largest_file);
        set_limit(Resource::Cpu, most_cpu_time.as_secs() + 1);
        // A process whose parent ends then becomes our child, so none can slip away.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        // A child's peak memory counts from what it had before it became the program. Normally that
        // is all of ours, about 4 MiB. Naming a group makes the standard library fork instead,
        // which leaves most of it out. But after a fork, a file that is no program is given to a
        // shell.
        let group = rustix::process::getgid().as_raw();
        if group != UNMAPPED_GROUP && is_native_program(command.get_program().as_ref()) {
            command.gid(group);
        }
        let child = start(command.process_group(0))?;
        let id = Pid::from_child(&child);
        Ok(Self {
            child,
            id,
            family: vec![id],
            searched: Instant::now(),
            shared_bytes: 0,
            has_work: false,
            overhead: Duration::ZERO,
        })
    }

    /// Whether it was running or waiting for a core at the last sample. Only Linux tells.
    pub fn has_work(&self) -> bool {
        self.has_work
    }

    pub fn has_ended(&mut self) -> bool {
        // We do not collect it yet. Until we do, no other process can be given its id.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(self.id), options), Ok(Some(_)))
    }

    /// What it has used so far, near enough to stop a runaway.
    pub fn sample(&mut self) -> Usage {
        let is_search_due = self.searched.elapsed() >= SEARCH_INTERVAL;
        if is_search_due {
            self.searched = Instant::now();
            self.family = measure::descendants(MOST_SEARCHED);
            if self.family.is_empty() {
                self.family.push(self.id);
            }
            self.shared_bytes = measure::shared_bytes(&self.family);
            self.has_work = measure::has_work(&self.family);
        }
        if cfg!(target_os = "linux") {
            return measure::of_running(&self.family, self.shared_bytes);
        }
        let mut sample = Usage::default();
        if is_search_due {
            sample = measure::of_group(self.id);
            self.overhead = measure::of_ended_children().cpu_time;
        }
        sample
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        // This fails only if the whole group has ended.
        let _ = kill_process_group(self.id, if is_paused { Signal::STOP } else { Signal::CONT });
    }

    /// Kills whatever is left of it, and gives its exit status and its exact use.
    pub fn finish(mut self) -> io::Result<(ExitStatus, Usage)> {
        // The system's own figures say nothing of what its children hold together.
        let family = measure::descendants(MOST_SEARCHED);
        let last_look = measure::of_running(&family, measure::shared_bytes(&family));
        // These fail only for what is dead already. The program may have left its group.
        let _ = kill_process_group(self.id, Signal::KILL);
        let _ = kill_process(self.id, Signal::KILL);
        let status = self.child.wait()?;
        loop {
            let mut has_killed = false;
            for process in measure::descendants(MOST_SEARCHED) {
                has_killed |= kill_process(process, Signal::KILL).is_ok();
            }
            if !has_killed {
                break;
            }
            std::thread::yield_now();
            while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
        }
        let mut sample = measure::of_ended_children();
        sample.cpu_time = sample.cpu_time.saturating_sub(self.overhead);
        Ok((status, Usage { cpu_time: sample.cpu_time, ..sample.max(last_look) }))
    }
}

/// Whether `path` leads to a Linux executable for the same processor as ours.
fn is_native_program(path: &Path) -> bool {
    // An ELF file begins with its signature and word size, and names its processor at byte 18.
    let kind_of = |path: &Path| {
        let mut header = [0; 20];
        File::open(path).ok()?.read_exact(&mut header).ok()?;
        Some([&header[..6], &header[18..]].concat())
    };
    let has_folder = path.components().count() > 1;
    let our_kind = kind_of(Path::new("/proc/self/exe"));
    has_folder && path.is_file() && our_kind.is_some() && kind_of(path) == our_kind
}

/// Sets a limit to `wanted`, or as near to it as we may.
fn set_limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    let raised = maximum.map(|maximum| maximum.max(wanted));
    // Only root may raise the maximum.
    if setrlimit(resource, Rlimit { current: Some(wanted), maximum: raised }).is_err() {
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
}

/// How a program that failed has ended, in words.
pub fn describe_failure(status: ExitStatus) -> String {
    let Some(signal) = status.signal() else {
        return format!("exited with code {}", status.code().unwrap_or_default());
    };
    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
    let meaning = match name {
        "SIGSEGV" | "SIGBUS" => ": it used memory that is not its own",
        "SIGFPE" => ": it divided by zero",
        "SIGABRT" => ": it aborted",
        _ => "",
    };
    format!("killed by signal {signal} ({name}){meaning}")
}
