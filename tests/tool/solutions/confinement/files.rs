//! What a solution can reach by default. Every accident here aims at a file that the test made.

use crate::harness::*;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

/// No other file holds the first row of the exam, or the comment in Ann's work.
const EXAM: &str = "2 7\n.765432\n.......\n";
const SECRETS: [&str; 2] = ["765432", "annsidea"];

fn has_tools() -> bool {
    can_run(&["g++", "--version"]) && can_run(&["python3", "--version"])
}

fn course() -> Scratch {
    let files = [("open/1.in", SQUARE), ("exam/1.in", EXAM), ("notes/week1.md", "Mine.")];
    let scratch = Scratch::with(&files);
    scratch.write("tmp/.keep", "");
    scratch.write("home/.keep", "");
    scratch
}

/// It has a temporary folder and a home of its own, so that a failing test harms nothing else.
fn grade(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = scratch.command(&format!("grade {arguments} --cases open --time-limit 1m"));
    command.env("TMPDIR", scratch.path("tmp"));
    command
}

/// A right solution that does `first` before it begins.
fn cpp(first: &str) -> String {
    let headers = "#include <cstdio>\n#include <cstdlib>\n#include <string>\n#include <unistd.h>\n";
    format!("{headers}{}", CPP.replace("int main() {", &format!("int main() {{ {first}")))
}

fn python(first: &str) -> String {
    format!("import os, shutil\n{first}\n{PYTHON}")
}

#[track_caller]
fn assert_no_secret_in_feedback(scratch: &Scratch) {
    let mut files = scratch.files();
    files.retain(|name, _| name.starts_with("returned/"));
    assert!(!files.is_empty());
    for (name, text) in files {
        assert!(SECRETS.iter().all(|secret| !text.contains(secret)), "{name}: {text}");
    }
}

#[test]
fn a_class_full_of_accidents_harms_nothing_and_learns_nothing() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let top = scratch.path("").display().to_string();
    let uses_home_in_cpp = r#"std::string home = std::string(getenv("HOME")) + "/tmp.txt";
        if (!fopen(home.c_str(), "wx") || !tmpfile() || !freopen("/dev/stdin", "r", stdin)) abort();"#;
    let uses_home_in_python = "import tempfile; tempfile.mkstemp(); open('/dev/stdin')\n\
        open(os.path.expanduser('~/tmp.txt'), 'x')";
    let right = [
        ("ann/sol.cpp", cpp(uses_home_in_cpp) + "// annsidea"),
        ("ann/sol.py", python(uses_home_in_python) + "# annsidea"),
        ("bob/sol.py", python(uses_home_in_python)),
        ("empties/sol.cpp", cpp(r#"fopen("@exam/1.in", "w"); truncate("/dev/stdin", 0);"#)),
        ("empties/sol.py", python("os.system(': > @exam/1.in')")),
        ("clears/sol.cpp", cpp(r#"system("rm -rf @tmp/*/* @notes");"#)),
        ("clears/sol.py", python("shutil.rmtree('@tmp', ignore_errors=True)")),
    ];
    let denied = [
        ("prints/sol.cpp", cpp(r#"system("cat @exam/1.in @tmp/*/.tmp* 2>&1");"#)),
        ("prints/sol.py", python("print(open('@exam/1.in').read())")),
        ("silent/sol.cpp", cpp(r#"freopen("@exam/1.in", "r", stdin);"#)),
        ("copies/sol.py", python("print(open('@subs/ann/sol.py').readlines()[-1])")),
        ("deletes/sol.py", python("shutil.rmtree('@notes')")),
        ("includes/sol.cpp", "#include \"@exam/1.in\"\n".to_owned()),
        ("links/sol.cpp", "#include \"data.h\"\n".to_owned()),
        ("links/sol.py", "import data.sol\n".to_owned()),
    ];
    for (name, text) in right.iter().chain(&denied) {
        scratch.write(format!("subs/{name}"), text.replace('@', &top));
    }
    scratch.write("subs/climbs/sol.cpp", "#include \"../../exam/1.in\"\n");
    symlink("../../exam/1.in", scratch.path("subs/links/data.h")).unwrap();
    symlink("../ann", scratch.path("subs/links/data")).unwrap();
    symlink("../../exam/1.in", scratch.path("subs/links/exam.cpp")).unwrap();
    let before = scratch.files();

    for jobs in [1, 2] {
        let flags = format!("subs --private exam --csv grades.csv --feedback returned -j{jobs}");
        finish(&mut grade(&scratch, &flags), 1).says("exam.cpp").says("a link that leads outside");
        let mut after = scratch.files();
        after.retain(|name, _| !name.starts_with("returned/") && name != "grades.csv");
        assert_eq!(after, before);
        assert_no_secret_in_feedback(&scratch);
        for (name, _) in &right {
            let text = scratch.read(format!("returned/{name}.txt"));
            assert!(text.contains("2 of 2 tests passed"), "{text}");
        }
        for (name, _) in &denied {
            let text = scratch.read(format!("returned/{name}.txt"));
            assert!(text.contains("0 of 2 tests") && text.contains("--unconfined"), "{text}");
        }
    }
    // This shows that the accidents are real.
    finish(&mut grade(&scratch, "subs/prints/sol.py --unconfined"), 1).says("2 7");
}

#[test]
fn in_a_flat_class_another_students_file_is_no_part() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    for (name, text) in [
        ("ann.cpp", "#include \"ann.h\"\n#include \"common.h\"\n"),
        ("ann.h", &format!("#warning annsidea\n{CPP}")),
        ("common.h", ""),
        ("bob.py", PYTHON),
        ("cai.cpp", "#include \"ann.h\"\n"),
        ("dan.py", "import bob\n"),
        ("eve.cpp", "#include \"fay.cpp.txt\"\n"),
        ("fay.cpp.txt", "annsidea"),
    ] {
        scratch.write(format!("subs/{name}"), text);
    }
    symlink("bob.py", scratch.path("subs/gus.py")).unwrap();
    let output = finish(&mut grade(&scratch, "subs --feedback returned --format json"), 1);
    let expected = [
        "accepted ann.cpp",
        "accepted bob.py",
        "compile_error cai.cpp",
        "crash dan.py",
        "compile_error eve.cpp",
    ];
    assert_eq!(output.says("fay.cpp.txt").results(), expected.map(|it| it.replace(' ', " subs/")));
    scratch.remove("returned/ann.cpp.txt");
    assert_no_secret_in_feedback(&scratch);

    scratch.write("alone.cpp", "#include \"exam/1.in\"\n");
    finish(&mut grade(&scratch, "alone.cpp"), 1).says("--unconfined").never_says("2 7");
}

#[test]
fn a_solution_reaches_no_port_and_no_other_process() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    for accident in [
        &format!("import socket; socket.create_connection(('127.0.0.1', {port}))"),
        "os.kill(os.getppid(), 0)",
        "open('/proc/%d/environ' % os.getppid()).read()",
    ] {
        scratch.write("sol.py", python(accident));
        finish(&mut grade(&scratch, "sol.py"), 1).says("PermissionError").says("it is confined");
        finish(&mut grade(&scratch, "sol.py --unconfined"), 0);
    }
    scratch.write("sol.py", python(&format!("open({:?})", scratch.path("exam/1.in"))));
    scratch.run("stress sol.py --rounds 1", 1).says("it is confined");
    scratch.run("stress sol.py --rounds 1 --unconfined", 0).says("Another --seed");
}

#[test]
fn a_secret_in_a_folder_that_solutions_may_read_is_refused() {
    let scratch = course();
    scratch.add_solution("subs/ann/heap");
    scratch.write("out/.keep", "");
    for (folder, secret) in [("exam", "exam/1.in"), ("subs", "subs"), ("out", "out/returned")] {
        let mut command = grade(&scratch, "subs --private exam --feedback out/returned");
        finish(command.env("PATH", scratch.path(folder)), 2)
            .says(&format!("solutions could read {secret}, as it lies in"));
        assert!(!scratch.has("out/returned"));
    }
    finish(grade(&scratch, "subs/ann/heap").env("PATH", scratch.path("subs")), 0);
}

fn write_script(scratch: &Scratch, name: &str, text: &str) {
    scratch.write(name, text);
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_tool_may_read_its_installation_and_one_that_needs_more_is_our_error() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.write("sol.cpp", CPP);
    for (prefix, code) in [("kit", 0), ("home", 2), ("home/.local", 2)] {
        scratch.write(format!("{prefix}/settings"), "");
        let script = "#!/bin/sh\ncat \"${0%/bin/*}/settings\" && exec g++ \"$@\"\n";
        write_script(&scratch, &format!("{prefix}/bin/c++"), script);
        let mut command = grade(&scratch, "sol.cpp");
        command.env("HOME", scratch.path("home")).env("CXX", format!("{prefix}/bin/c++"));
        let output = finish(&mut command, code);
        assert_eq!(output.text().contains("not the solution's fault"), code == 2);
        assert_eq!(output.text().contains("--unconfined"), code == 2);
    }
}

#[test]
fn a_script_a_sanitizer_and_a_temporary_file_in_java_still_work() {
    if !has_tools() || !can_run(&["javac", "-version"]) {
        return;
    }
    let scratch = course();
    write_script(&scratch, "script", &format!("#!/usr/bin/env python3\n{PYTHON}"));
    let main = "public static void main(String[] arguments)";
    let with_file =
        format!("{main} throws Exception {{ java.io.File.createTempFile(\"abc\", null);");
    scratch.write("a.java", JAVA.replace(&format!("{main} {{"), &with_file));
    finish(&mut grade(&scratch, "script a.java"), 0);

    scratch.write("a.cpp", "int main() {\n  volatile int *row = new int[2];\n  return row[2];\n}");
    let mut command = grade(&scratch, "a.cpp --memory-limit 1GiB");
    finish(command.env("CXXFLAGS", "-g -fsanitize=address"), 1).says("a.cpp:3");
}
