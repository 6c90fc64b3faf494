//! A run changes nothing outside its folder, opens no socket, and leaves nothing for a later run.

use super::*;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;

const ATTEMPTS: &str = include_str!("../../../fixtures/attempts.c");

#[test]
fn no_call_reaches_a_file_a_socket_a_process_or_a_store_of_the_kernel() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    // A solution may read this, as it lies on its PATH.
    scratch.write("bin/victim", "Mine.");
    let victim = scratch.path("bin/victim");
    let socket = scratch.path("socket");
    let _listener = UnixDatagram::bind(&socket).unwrap();
    let mut sleep = scratch.program("sleep");
    let other = Running::start(sleep.arg("600"));
    let id = other.child.id();
    let names =
        format!("#define VICTIM {victim:?}\n#define SOCKET {socket:?}\n#define OTHER {id}\n");
    scratch.write("sol.c", names + ATTEMPTS);
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let attempt = |flags: &str| {
        finish(grade(&scratch, &format!("sol.c --quiet {flags}")).env("PATH", &path), 1)
    };
    let change_time = || victim.metadata().map(|it| (it.ctime(), it.ctime_nsec())).unwrap();
    let before = change_time();
    attempt("").says("Worked: and no more.");
    assert_eq!(change_time(), before);
    // This shows that the attempts are real.
    attempt("--unconfined").says("Worked: chmod, fchmod, fchmodat");
    assert_eq!(scratch.read("bin/victim"), "");
}

#[test]
fn a_denied_call_fails_with_a_hint_and_the_class_goes_on() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let accidents = [
        "os.truncate('/dev/stdin', 0)",
        "os.chmod('..', 0)",
        "os.kill(os.getppid(), 0)",
        "import socket; socket.socket(socket.AF_INET, socket.SOCK_DGRAM)",
        "open('/proc/%d/environ' % os.getppid()).read()",
    ];
    for (number, accident) in accidents.iter().enumerate() {
        scratch.write(format!("subs/{number}.py"), python(accident));
    }
    scratch.write("subs/lazy.py", "pass");
    scratch.write("subs/right.py", PYTHON);
    let output = finish(&mut grade(&scratch, "subs --format json --jobs 1"), 1);
    for line in &output.json()[..accidents.len()] {
        assert!(line["hint"].as_str().unwrap().contains("it is confined"), "{line}");
    }
    let last = &output.results()[accidents.len()..];
    assert_eq!(last, ["wrong_answer subs/lazy.py", "accepted subs/right.py"]);
}

#[test]
fn what_a_right_solution_may_do_still_works_and_an_abort_is_told_as_one() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let usual = "import asyncio, mmap, resource, subprocess, tempfile, threading\n\
        asyncio.run(asyncio.sleep(0)); subprocess.run(['true']); mmap.mmap(-1, 1 << 20)\n\
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.nice(1); threading.Thread().start()\n\
        open('a', 'w').truncate(9); tempfile.TemporaryDirectory().cleanup()";
    scratch.write("sol.py", python(usual));
    finish(&mut grade(&scratch, "sol.py"), 0);
    scratch.write("sol.cpp", cpp("abort();"));
    finish(&mut grade(&scratch, "sol.cpp --quiet"), 1).says("(SIGABRT): it aborted");
}

#[test]
fn a_run_finds_nothing_of_an_earlier_one() {
    if !has_tools() || !has_namespaces() {
        return;
    }
    let scratch = course();
    scratch.write("open/2.in", SAMPLE);
    // A folder that cannot be listed is hard to remove.
    let keeps = "import glob, sys\n\
        above = os.path.dirname(sys.argv[0])\n\
        assert not os.listdir('.') and not glob.glob(above + '/*/kept') + glob.glob('../*/kept')\n\
        os.mkdir('kept', 0o300); open('kept/secret', 'w')";
    scratch.write("sol.py", python(keeps));
    finish(&mut scratch.command_without_root("grade sol.py --cases open --time-limit 1m"), 0);
}

#[test]
fn feedback_quotes_no_run_that_came_after_a_private_test() {
    if !can_run(&["python3", "--version"]) {
        return;
    }
    let scratch = course();
    // Unconfined, it can keep what it has seen.
    let seen = scratch.path("seen");
    let source = format!(
        "import sys\nopen({seen:?}, 'a').write(sys.stdin.read().replace('\\n', ' '))\n\
         print('It takes 9 seconds to reach the target position, let me show you the way.')\n\
         print('1s:(0,0)->(5,5)'); print(open({seen:?}).read()[-100:])"
    );
    scratch.write("subs/sol.py", source);
    let flags = "subs --private exam --feedback returned --unconfined";
    finish(&mut grade(&scratch, flags), 1);
    assert!(scratch.read("returned/sol.py.txt").contains("2 2 .. .."));
    assert!(scratch.read("seen").contains("765432"));
    assert_no_secret_in_feedback(&scratch);
}

#[test]
fn a_solution_may_have_64_children_and_their_shared_memory_counts() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let with_children = |count: usize, each: &str| {
        let first = format!(
            "int ready[2]; char byte; pipe(ready); for (int child = 0; child < {count}; child++) {{ \
             if (!fork()) {{ {each}; write(ready[1], \"\", 1); pause(); }} read(ready[0], &byte, 1); }}"
        );
        format!("#include <cstring>\n#include <sys/mman.h>\n{}", cpp(&first))
    };
    scratch.write("few.cpp", with_children(64, ""));
    finish(&mut grade(&scratch, "few.cpp --memory-limit 1GiB"), 0);
    scratch.write("many.cpp", with_children(200, ""));
    finish(&mut grade(&scratch, "many.cpp --memory-limit 1GiB --quiet"), 1)
        .says("more than 64 child processes");

    let share = "int size = 20 << 20; \
        void *pages = mmap(0, size, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0); \
        memset(pages, 1, size)";
    // The pages of the second stay in memory, and yet no process is charged for them.
    for each in [share, &format!("{share}; madvise(pages, size, MADV_DONTNEED)")] {
        scratch.write("shares.cpp", with_children(10, each));
        finish(&mut grade(&scratch, "shares.cpp --quiet"), 1).says("more than 32 MiB");
    }
}
