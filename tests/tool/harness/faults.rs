//! Ways to run the program on a system that misbehaves. They need Linux.

use super::{IGNATIUS, Scratch, build_fixture, can_run, finish, say_skipped};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

static FAULTS: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "tests/fixtures/faults.c", "-ldl"]);
    build_fixture(compiler, "faults.so")
});

fn preload_faults(command: &mut Command) {
    let mut libraries = FAULTS.clone().into_os_string();
    libraries.push(" ");
    libraries.push(std::env::var_os("LD_PRELOAD").unwrap_or_default());
    command.env("LD_PRELOAD", libraries);
}

/// Makes the kernel seem to have no newer Landlock than `version`, and none for 0.
pub fn imitate_landlock(command: &mut Command, version: impl AsRef<std::ffi::OsStr>) {
    preload_faults(command);
    command.env("LANDLOCK", version);
}

/// Whether a test may have its own mounts and limits.
pub fn has_namespaces() -> bool {
    can_run(&["unshare", "--map-root-user", "--mount", "true"])
}

/// The numbers of two users who need not exist, and of the group that they share.
pub const USERS: [u32; 2] = [60_001, 60_002];
pub const GROUP: u32 = 60_000;

impl Scratch {
    /// Gives all the files to the first of [`USERS`] with these rights, such as `g+w`, and gives
    /// each user a cache. Only root can, and for others the test is skipped.
    pub fn hand_over(&self, rights: &str) -> bool {
        if !rustix::process::geteuid().is_root() {
            say_skipped("root, to act as other users");
            return false;
        }
        let [first, second] = USERS;
        // The program's own folder may be closed to them.
        let script = format!(
            r#"set -e; chown -R {first}:{GROUP} .; chmod -R a+rX,{rights} .
            cd "$XDG_CACHE_HOME"; cp "$0" program; chmod 755 . program
            mkdir -m 700 {first} {second}; chown {first} {first}; chown {second} {second}"#
        );
        finish(&mut self.shell(&script), 0);
        true
    }

    /// Our program as one of [`USERS`], with the usual umask.
    pub fn command_as(&self, user: u32, arguments: &str) -> Command {
        let home = self.cache.path().join(user.to_string());
        let mut command = self.program("sh");
        command.args(["-c", r#"umask 022; exec "$0" "$@""#]).arg(self.cache.path().join("program"));
        command.args(arguments.split_whitespace()).uid(user).gid(GROUP);
        command.env("XDG_CACHE_HOME", &home).env("TMPDIR", &home).env("HOME", &home);
        command
    }

    /// Our program, on a file system with one of the faults of `tests/fixtures/faults.c`.
    pub fn command_with_fault(&self, fault: &str, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        preload_faults(&mut command);
        command.env("FAULT", fault);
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
