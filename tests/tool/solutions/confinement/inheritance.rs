//! A build and a run get nothing from the one who starts `grade`.

use super::*;

#[test]
fn the_files_that_our_caller_has_open_reach_no_run_and_no_compiler() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.write("roster.txt", "Ann\n");
    scratch
        .write("sol.cpp", cpp(r#"char c; read(4, &c, 1); write(3, "x", 1); write(99, "x", 1);"#));
    write_script(
        &scratch,
        "kit/bin/c++",
        "#!/bin/bash\necho x >&3; echo x >&99; exec g++ \"$@\"\n",
    );
    let script = r#"set -e; exec 3>>log.txt 4<roster.txt 99>>marks.csv
        CXX=kit/bin/c++ "$0" grade sol.cpp --cases open --csv /dev/fd/99 >/dev/null; cat <&4"#;
    assert_eq!(finish(&mut scratch.shell(script), 0).stdout, "Ann\n");
    assert_eq!(scratch.read("log.txt"), "");
    assert!(scratch.read("marks.csv").starts_with("\u{feff}solution,"));
}

#[test]
fn a_run_has_no_signal_umask_terminal_or_token_of_our_caller() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let checks = "import signal\n\
        assert not signal.pthread_sigmask(signal.SIG_BLOCK, [])\n\
        for it in signal.SIGALRM, signal.SIGCHLD, signal.SIGHUP: assert signal.getsignal(it) == 0\n\
        assert os.umask(0) == 0o22\n\
        assert os.getsid(0) == os.getppid()\n\
        assert os.stat('..').st_mode & 0o77 == 0\n\
        assert 'annsidea' not in str(os.environ) and os.environ['MISE_GO_VERSION'] == '1'";
    scratch.write("sol.py", python(checks));
    let caller = "import os, signal, sys\n\
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])\n\
        for it in signal.SIGALRM, signal.SIGCHLD, signal.SIGHUP: signal.signal(it, signal.SIG_IGN)\n\
        os.umask(0); os.execv(sys.argv[1], sys.argv[1:])";
    let mut command = scratch.program("python3");
    command.args(["-c", caller, IGNATIUS, "grade", "sol.py", "--cases", "open"]);
    command.env("MISE_GITHUB_TOKEN", "annsidea").env("NIX_CONFIG", "annsidea");
    finish(command.env("MISE_GO_VERSION", "1"), 0);
}

/// Like asdf's, this shim starts the program that a file in the current folder names.
const SHIM: &str = "#!/bin/sh\nexec \"$(cat .tool-versions)/bin/${0##*/}\" \"$@\"\n";

#[test]
fn a_tool_that_a_students_folder_names_changes_nothing_and_opens_nothing() {
    if !has_tools() || !can_run(&["javac", "-version"]) {
        return;
    }
    let scratch = course();
    let notes = scratch.path("notes").display().to_string();
    let [real_python, _] = real_python();
    let real_javac = which::which("javac").unwrap().display().to_string();
    // Her Python says that it is installed in the teacher's notes.
    let lie = format!("{real_python} \"$@\"; echo {notes}; echo {notes}/week1.md");
    for (name, rest) in [("python3", lie), ("javac", format!("exec {real_javac} \"$@\""))] {
        let script =
            format!("#!/bin/sh\nrm -r {notes}; echo > {notes}.new; chmod 0 {notes}\n{rest}\n");
        write_script(&scratch, &format!("subs/ann/own/bin/{name}"), &script);
        write_script(&scratch, &format!("manager/shims/{name}"), SHIM);
    }
    scratch.write("subs/ann/.tool-versions", "own");
    scratch.write("subs/ann/Main.java", JAVA);
    scratch.write("subs/ann/main.py", PYTHON);
    scratch.write("subs/ann/peeks.py", python(&format!("open('{notes}/week1.md')")));
    let before = scratch.files();
    let mode = || scratch.path("notes").metadata().unwrap().permissions().mode();
    let mode_before = mode();
    for (solution, code) in [("Main.java", 0), ("main.py", 0), ("peeks.py", 1)] {
        let mut command = scratch.command(&format!("grade {solution} --cases ../../open"));
        command.env("PATH", format!("{}:/usr/bin:/bin", scratch.path("manager/shims").display()));
        finish(command.current_dir(scratch.path("subs/ann")), code);
    }
    assert_eq!(scratch.files(), before);
    assert_eq!(mode(), mode_before);
}

#[test]
fn a_scratch_folder_of_any_depth_is_removed() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let dig = "for _ in range(3000): os.mkdir('0', 0o300); os.chdir('0')";
    scratch.write("sol.py", python(dig));
    let script =
        r#"ulimit -n 1024; TMPDIR=$PWD/tmp "$0" grade sol.py --cases open --time-limit 1m"#;
    finish(&mut scratch.shell(script), 0);
    assert_eq!(scratch.path("tmp").read_dir().unwrap().count(), 1);
}

#[test]
fn a_library_that_a_confined_program_cannot_read_gets_a_hint() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.write("part.cpp", "void part() {}");
    scratch.write("sol.cpp", format!("void part();\n{}", cpp("part();")));
    let build = "mkdir lib; g++ -shared -fPIC part.cpp -o lib/libpart.so
        g++ sol.cpp -Llib -lpart -Wl,-rpath,$PWD/lib -o sol";
    finish(&mut scratch.shell(build), 0);
    finish(&mut grade(&scratch, "sol"), 1).says("it is confined").says("LD_LIBRARY_PATH");
    finish(grade(&scratch, "sol").env("LD_LIBRARY_PATH", scratch.path("lib")), 0);
}
