//! Right solutions pass under confinement, with tools as people install them.

use super::*;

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

#[test]
fn every_language_passes_as_root_and_not() {
    if !has_tools() || !can_run(&["javac", "-version"]) || !can_run(&["rustc", "--version"]) {
        return;
    }
    let scratch = course();
    let rust = include_str!("../../../fixtures/solution.rs");
    for (name, text) in
        [("a.c", C), ("b.cpp", CPP), ("c.java", JAVA), ("d.py", PYTHON), ("e.rs", rust)]
    {
        scratch.write(format!("subs/{name}"), text);
    }
    if !has_namespaces() {
        return;
    }
    for identity in ["--map-root-user", "--user"] {
        let mut command = scratch.program("unshare");
        command.args([identity, IGNATIUS]).env("CXXFLAGS", "-fsanitize=address");
        command.args("grade subs --cases open --time-limit 1m --memory-limit 1GiB".split(' '));
        finish(&mut command, 0).says("5 solutions: 5 accepted");
    }
}

#[test]
fn a_version_manager_chooses_as_it_does_in_the_users_shell() {
    if !has_tools() || !can_run(&["javac", "-version"]) {
        return;
    }
    let scratch = course();
    scratch.write("a.py", PYTHON);
    scratch.write("b.java", JAVA);
    scratch.write("home/.config/manager", "");
    let [python, _] = real_python();
    let jdk = which::which("javac").unwrap().canonicalize().unwrap().with_file_name("");
    scratch.write(".chosen-python3", python);
    // Like a real shim, it needs the user's folder, home and variables.
    let shim = "#!/bin/sh\ntest -f ~/.config/manager && test \"$MANAGER\" && \
        exec \"$(cat .chosen-${0##*/})\" \"$@\"\n";
    for name in ["javac", "java"] {
        scratch.write(format!(".chosen-{name}"), jdk.join(name).display().to_string());
    }
    for name in ["python3", "javac", "java"] {
        write_script(&scratch, &format!("manager/shims/{name}"), shim);
    }
    let path = format!("{}:/usr/bin:/bin", scratch.path("manager/shims").display());
    let mut command = grade(&scratch, "a.py b.java");
    command.env("PATH", path).env("HOME", scratch.path("home")).env("MANAGER", "on");
    finish(&mut command, 0).says("2 accepted");
}

#[test]
fn of_a_python_in_a_personal_folder_only_the_libraries_can_be_read() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.write("home/.local/lib/library", "");
    scratch.write("home/.local/share/keyring", "annsidea");
    let local = scratch.path("home/.local").display().to_string();
    let [real, prefix] = real_python();
    // It answers our question as a Python built with that prefix does.
    let script = format!("#!/bin/sh\nprintf '%s\\n' '{real}' '{local}' '{prefix}'\n");
    write_script(&scratch, "home/.local/bin/python3", &script);
    for (file, code) in [("lib/library", 0), ("share/keyring", 1)] {
        scratch.write("sol.py", python(&format!("open('{local}/{file}')")));
        let mut command = grade(&scratch, "sol.py");
        command.env("HOME", scratch.path("home")).env("PYTHON", format!("{local}/bin/python3"));
        assert_eq!(finish(&mut command, code).text().contains("PermissionError"), code == 1);
    }
}

#[test]
fn a_hint_about_confinement_comes_from_how_the_run_failed() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let mut site = scratch.program("python3");
    site.args(["-c", "import site; print(site.getusersitepackages(), end='')"]);
    let site = finish(site.env("PYTHONUSERBASE", scratch.path("home/.local")), 0).stdout;
    scratch.write(format!("{site}/installed.py"), "");
    scratch.write("sol.py", python("import installed"));
    let mut command = grade(&scratch, "sol.py");
    finish(command.env("HOME", scratch.path("home")), 1).says("none from `pip install --user`");

    scratch.write("sol.cpp", cpp(r#"puts("/"); // fopen("../x", "r")"#));
    finish(&mut grade(&scratch, "sol.cpp"), 1).never_says("confined");
}

#[test]
fn a_program_for_32_bits_is_our_error() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    write_script(&scratch, "old", &format!("\x7fELF\x01\x01\x01{}", "\0".repeat(99)));
    finish(&mut grade(&scratch, "old"), 2).says("old is a 32-bit program").says("--unconfined");
}

#[test]
fn with_no_filter_a_warning_says_what_cannot_be_stopped() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.write("subs/sol.py", PYTHON);
    let mut command = scratch.command_with_fault("no-seccomp", "grade subs --cases open");
    finish(&mut command, 0).says("cannot filter").says("opening sockets");
    finish(&mut grade(&scratch, "subs"), 0).never_says("warning");
}
