//! `grade` on sources, as people write and save them.

use crate::harness::*;

const RUST: &str = include_str!("../../fixtures/solution.rs");

/// `中文` and then a character whose second byte is a backslash, in GBK.
const GBK_WORDS: &[u8] = b"\xd6\xd0\xce\xc4\xd5\x5c";

fn grade(source: impl AsRef<[u8]>, name: &str, flags: &str, code: i32) -> Output {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    scratch.write(name, source);
    let output = finish(scratch.command(&format!("grade --time-limit 1m {flags}")).arg(name), code);
    assert_eq!(scratch.names().len(), 2, "something was written beside the solution");
    output
}

/// Puts a comment in GBK just before `line`, which must not be swallowed with it.
fn with_gbk_comment(source: &str, opening: &str, line: &str) -> Vec<u8> {
    let (before, after) = source.split_at(source.find(line).unwrap());
    [before.as_bytes(), opening.as_bytes(), GBK_WORDS, b"\r\n", after.as_bytes()].concat()
}

#[test]
fn c() {
    if can_run(&["gcc", "--version"]) {
        grade(C, "a b.C", "", 0).never_says("-O2");
        let scratch = Scratch::with(&[("x.in", SAMPLE), ("a.c", C)]);
        let mut command = scratch.command("grade a.c --cases x.in --time-limit 1m");
        finish(command.env("IGNATIUS_LOG", "debug"), 0).says(" -O2 -DONLINE_JUDGE ");
    }
}

#[test]
fn cpp() {
    if can_run(&["g++", "--version"]) {
        grade(with_gbk_comment(CPP, "// ", "int main"), "张三 的.cpp", "", 0).never_says("warn");
        let utf16: Vec<_> =
            format!("\u{feff}{CPP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        grade(utf16, "a.cpp", "--cases x.in", 0);
    }
}

#[test]
fn java() {
    if !can_run(&["javac", "-version"]) {
        return;
    }
    grade(with_gbk_comment(JAVA, "// ", "public class"), "1026 作业.java", "--cases x.in", 0)
        .says("HDU wants the class `Main`")
        .never_says("-Xss");
    let hog = "class Hog { public static void main(String[] a) { System.out.println(new byte[99 << 20]); } }";
    grade(hog, "a.java", "--cases x.in --quiet", 1).says("needed more than 64 MiB");
}

#[test]
fn python() {
    if !can_run(&[PYTHON_NAME, "--version"]) {
        return;
    }
    grade(
        with_gbk_comment(PYTHON, "# coding: gbk ", "import heapq"),
        "heapq.py",
        "--cases x.in",
        0,
    );
    grade("print 'a'", "a.py", "", 1)
        .says("compile error")
        .says("SyntaxError")
        .says("\"a.py\", line 1");
    grade("[][0]", "a.py", "--quiet", 1).says("crash").says("IndexError").says("\"a.py\", line 1");
}

#[test]
fn rust() {
    if can_run(&["rustc", "--version"]) {
        grade(format!("\u{feff}{RUST}"), "my solution.rs", "--cases x.in", 0);
    }
}

#[test]
fn a_compiler_is_quoted_with_the_users_own_file_name() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    grade("int main() { oops; }", "a.cpp", "", 1).says("compile error").says("| a.cpp:1:");
    let source = "int main() {\n  int n = 1 / 0;\n}";
    grade(source, "a.cpp", "--cases x.in", 1).says("the compiler warns:\n    | a.cpp:2:");
}

#[test]
fn the_users_compiler_and_flags_are_heeded() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let source = format!("#if !defined(ONLINE_JUDGE) || ONE + TWO != 3\n#error\n#endif\n{CPP}");
    let scratch = Scratch::with(&[("a.cpp", &source), ("x.in", SAMPLE)]);
    let command = || scratch.command("grade a.cpp --cases x.in --time-limit 1m");
    finish(command().env("CXX", "g++ -DONE=1").env("CXXFLAGS", "-g -DTWO=2"), 0);
    scratch.write("mine/two.h", "#define TWO 2\n");
    finish(command().env("CXXFLAGS", "-DONE=1 -Imine -include two.h"), 0);
    finish(command().env("CXX", "no-such-compiler"), 2)
        .says("no-such-compiler")
        .says("install g++");
    finish(command().env_remove("CXX").env("PATH", ""), 2)
        .says("C++ needs g++")
        .says("install g++");
}

#[test]
fn stress_takes_a_source_and_exec_points_to_grade() {
    let scratch =
        Scratch::with(&[("a.cpp", &CPP.replace("side < 4", "side < 3")), ("cases/x.in", SAMPLE)]);
    scratch.run("grade --exec a.cpp", 2).says("ignatius grade a.cpp");
    scratch.run("a.cpp", 2).says("ignatius grade a.cpp");
    if can_run(&["g++", "--version"]) {
        scratch
            .run("stress a.cpp --time-limit 1m", 1)
            .says("Saved as cases/found/wrong-answer-1.in");
    }
}

#[test]
fn a_header_beside_the_source_is_found_with_a_note() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("li/a.cpp", "#include \"parts/one.h\"\n")]);
    scratch.write("li/parts/one.h", "#include \"two.h\"\n");
    scratch.write("li/parts/two.h", with_gbk_comment(CPP, "// ", "int main"));
    scratch.run("grade li/a.cpp --cases x.in --time-limit 1m", 0).says("HDU takes only one file");
}

#[test]
fn java_that_needs_our_large_stack_passes_with_a_warning() {
    if !can_run(&["javac", "-version"]) {
        return;
    }
    let deep = "static int dive(int n) { return n == 0 ? 0 : 1 + dive(n - 1); }\n\
        public static void main(String[] arguments) { dive(200000);";
    let source = JAVA.replace("public static void main(String[] arguments) {", deep);
    grade(source, "a.java", "--cases x.in", 0).says("-Xss64m");
}

#[test]
fn a_crash_gets_the_hint_that_fits_it() {
    if cfg!(unix) && can_run(&["g++", "--version"]) {
        grade("int main() { return *(volatile int *)0; }", "a.cpp", "--cases x.in --quiet", 1)
            .says("CXXFLAGS='-g -fsanitize=address' ignatius grade a.cpp");
    }
    if can_run(&[PYTHON_NAME, "--version"]) {
        grade("while True: input()", "a.py", "--cases x.in --quiet", 1).says("test for the end");
    }
    if can_run(&["javac", "-version"]) {
        grade(JAVA.replace("in.hasNextInt()", "true"), "a.java", "--cases x.in --quiet", 1)
            .says("test for the end");
    }
}

// This is about how Windows builds and starts a program.
#[cfg(windows)]
#[test]
fn a_program_needs_no_dll_and_no_ascii_folder_and_a_crash_waits_for_nobody() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let mut checks = "int main() { if (GetModuleHandleA(\"libstdc++-6.dll\")) return 1;".to_owned();
    if is_wine() {
        say_skipped("a child to inherit the error mode, which it does not under Wine");
    } else {
        checks += "if (!(SetErrorMode(0) & SEM_NOGPFAULTERRORBOX)) return 2;";
    }
    let source = format!("#include <windows.h>\n{}", CPP.replace("int main() {", &checks));
    let scratch =
        Scratch::with(&[("张三/a.cpp", &source), ("张三/a.py", PYTHON), ("x.in", SAMPLE)]);
    let solutions = if can_run(&[PYTHON_NAME, "--version"]) { "张三" } else { "张三/a.cpp" };
    let mut command = scratch.command(&format!("grade {solutions} --cases x.in --time-limit 1m"));
    finish(command.env("TMP", scratch.path("张三")), 0);
}

#[test]
fn a_module_or_a_class_beside_the_source_is_found_and_only_java_gets_a_note() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let grade = |name| scratch.run(&format!("grade {name} --cases x.in --time-limit 1m"), 0);
    if can_run(&[PYTHON_NAME, "--version"]) {
        scratch.write("li/main.py", "import os, solution as it  # import unused\n");
        scratch.write("li/solution.py", "from lib.deep import first\n");
        scratch.write("li/lib/deep/first.py", "from .maze import grid\n");
        scratch.write("li/lib/deep/maze.py", PYTHON);
        scratch.write("li/unused.py", "");
        grade("li/main.py").never_says("HDU");
        assert!(!scratch.has("li/__pycache__"));
    }
    if can_run(&["javac", "-version"]) {
        let main = "class Main { public static void main(String[] a) { Princess.main(a); } }";
        scratch.write("li/Main.java", main);
        scratch.write("li/Princess.java", JAVA.replace("\npackage", "\n//"));
        grade("li/Main.java").says("it needs Princess.java");
    }
    if can_run(&["rustc", "--version"]) {
        scratch.write("li/main.rs", "mod answer;\nfn main() { print!(\"{}\", answer::TEXT) }");
        scratch.write("li/answer.rs", format!("pub const TEXT: &str = {SAMPLE_ANSWER:?};"));
        grade("li/main.rs").never_says("HDU");
    }
}

#[test]
fn watch_grades_again_when_a_header_is_saved() {
    if !can_run(&["gcc", "--version"]) {
        return;
    }
    let source =
        format!("#include \"cfg.h\"\n{}", C.replace("= {1, 0, 0, -1}", "= {STEP, 0, 0, -1}"));
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("a.c", &source), ("cfg.h", "#define STEP 1")]);
    let flags = "--cases x.in --watch --time-limit 1m --format json";
    let watch = Running::start(&mut scratch.command(&format!("grade a.c {flags}")));
    assert_eq!(watch.until("ready")[0], "accepted a.c");
    scratch.save("cfg.h", "#define STEP oops");
    watch.next_is("compile_error a.c");
}

#[test]
fn the_headline_is_the_first_error_whatever_the_path_and_the_source_say() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let source = "void error_log() {\n  int error = 1 / 0; // error: none\n  oops;\n}\n";
    let scratch =
        Scratch::with(&[("error-log/a.cpp", source), ("b.c", CPP), ("c.c", "#include <no.h>")]);
    scratch.run("grade error-log/a.cpp", 1).says("does not compile: error-log/a.cpp:3:3: error");
    scratch.run("grade b.c", 1).says("name it .cpp");
    scratch.run("grade c.c", 1).never_says(".cpp");
}
