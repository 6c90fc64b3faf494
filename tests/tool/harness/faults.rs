//! Ways to run the program on a system that misbehaves. They need Linux.

use super::{IGNATIUS, Scratch, build_fixture, can_run};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

static FAULTS: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "tests/fixtures/faults.c", "-ldl"]);
    build_fixture(compiler, "faults.so")
});

/// Whether a test may have its own mounts and limits.
pub fn has_namespaces() -> bool {
    can_run(&["unshare", "--map-root-user", "--mount", "true"])
}

impl Scratch {
    /// Our program, on a file system with one of the faults of `tests/fixtures/faults.c`.
    pub fn command_with_fault(&self, fault: &str, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("LD_PRELOAD", &*FAULTS).env("FAULT", fault);
        command
    }

    /// A line for a shell that has its own mounts and limits. `"$0"` is our program.
    pub fn shell_in_namespace(&self, script: &str) -> Command {
        let mut command = self.program("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-ec", script, IGNATIUS]);
        command
    }

    /// Our program, bound by permissions even if the test runs as root.
    pub fn command_without_root(&self, arguments: &str) -> Command {
        let mut command = self.program("unshare");
        command.args(["--user", IGNATIUS]).args(arguments.split_whitespace());
        command
    }
}
