//! Old copies in a student's project. Where two files could serve, the row is an `error`.

use super::layouts::python_module;
use crate::harness::*;
use serde_json::Value;

const MAIN: (&str, &str) = ("main.cpp", "#include \"maze.h\"\nint main() { solve(); }\n");
const HEADER: (&str, &str) = ("maze.h", "#pragma once\nint solve();\n");
const WRONG: &str = "int solve() { return 0; }\n";

fn right() -> String {
    format!("#include <stdio.h>\nint solve() {{ return !printf({SAMPLE_ANSWER:?}); }}\n")
}

/// The row of Ann's program in a class, which is the first of her `files`, and the notes on it.
struct Row {
    scratch: Scratch,
    program: String,
    line: Value,
    notes: String,
}

fn grade(files: &[(&str, &str)]) -> Row {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    files.iter().for_each(|(name, text)| scratch.write(format!("subs/ann/{name}"), text));
    grade_in(scratch, format!("subs/ann/{}", files[0].0))
}

fn grade_in(scratch: Scratch, program: String) -> Row {
    let output =
        output_of(&mut scratch.command("grade subs --cases x.in --time-limit 1m --format json"));
    let report = String::from_utf8(output.stdout).unwrap();
    let lines = report.lines().map(|line| serde_json::from_str(&with_slashes(line)).unwrap());
    let own: Vec<Value> = lines.filter(|line: &Value| line["path"] == program).collect();
    let notes = own[1..].iter().map(|note| note["message"].to_string()).collect();
    Row { scratch, program, line: own[0].clone(), notes }
}

impl Row {
    #[track_caller]
    fn is(self, status: &str) -> Self {
        assert_eq!(self.line["status"], status, "{}", self.line);
        self
    }

    #[track_caller]
    fn errs_and_names(self, files: &[&str]) -> Self {
        let message = self.line["message"].as_str().unwrap_or_default();
        let words = Vec::from_iter(message.split([' ', ',']));
        assert!(files.iter().all(|file| words.contains(file)), "{}", self.line);
        assert!(self.line["hint"].as_str().unwrap().contains(".ignatiusignore"));
        self.is("error")
    }

    #[track_caller]
    fn quotes(self, text: &str) -> Self {
        assert!(self.line["detail"].to_string().contains(text), "{}", self.line);
        self
    }

    #[track_caller]
    fn needs(self, files: &str) -> Self {
        assert!(self.notes.contains(&format!("it needs {files}, but")), "{}", self.notes);
        self
    }

    /// Grades again, after the teacher has followed the hint.
    fn ignoring(self, pattern: &str) -> Self {
        self.scratch.write("subs/.ignatiusignore", pattern);
        grade_in(self.scratch, self.program)
    }
}

#[test]
fn c_and_cpp_sources_that_define_one_name_are_both_named() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let right = &right();
    grade(&[MAIN, HEADER, ("dijkstra.cpp", right), ("bfs_old.cpp", WRONG)])
        .errs_and_names(&["dijkstra.cpp", "bfs_old.cpp"])
        .quotes("solve()")
        .ignoring("/ann/bfs_old.cpp")
        .is("accepted")
        .needs("dijkstra.cpp, maze.h");
    grade(&[MAIN, HEADER, ("src/maze.cpp", right), ("old/maze.cpp", WRONG)])
        .errs_and_names(&["src/maze.cpp", "old/maze.cpp"]);
    // The old copy comes first in the archive, and calls a function that is gone.
    let lacking = "int gone(); int solve() { return gone(); }";
    let scrap = ("scrap.cpp", "int lost(); int scrap() { return lost(); }");
    let row = grade(&[MAIN, HEADER, ("maze.cpp", right), ("bfs.cpp", lacking), scrap]);
    assert!(!row.line["message"].to_string().contains("scrap"), "{}", row.line);
    row.errs_and_names(&["maze.cpp", "bfs.cpp"]);
}

#[test]
fn a_source_beside_the_program_comes_first_and_one_that_is_not_needed_is_not_run() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let right = &right();
    let noisy = "#include <stdio.h>\nint noise = puts(\"debug\");\nint lost(); int f() { lost(); }";
    let other = "#ifndef TEST\nint main() {}\n#endif\n";
    let leftovers = [("old/maze.cpp", WRONG), ("noisy.cpp", noisy), ("other.cpp", other)];
    let row = grade(&[&[MAIN, HEADER, ("solver.cpp", right)], &leftovers[..]].concat());
    assert!(!row.notes.contains("built as"), "{}", row.notes);
    row.is("accepted").needs("maze.h, solver.cpp");
    grade(&[MAIN, HEADER, ("solver.cpp", WRONG), ("old/maze.cpp", right)]).is("wrong_answer");
    grade(&[MAIN, HEADER, ("maze.cpp", right), ("tempCodeRunnerFile.cpp", WRONG)]).is("accepted");
}

#[test]
fn no_old_copy_stands_in_for_a_source_that_does_not_compile() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    grade(&[MAIN, HEADER, ("maze.cpp", "int solve() { oops; }"), ("backup/maze.cpp", &right())])
        .errs_and_names(&["maze.cpp", "backup/maze.cpp"])
        .quotes("| maze.cpp:1:")
        .ignoring("backup/")
        .is("compile_error");
}

#[test]
fn different_headers_that_fit_one_include_are_both_named() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let right = &format!("#pragma once\n{}", right());
    let main = ("src/main.cpp", MAIN.1);
    grade(&[main, ("include/maze.h", right), ("backup/maze.h", WRONG)])
        .errs_and_names(&["include/maze.h", "backup/maze.h"])
        .ignoring("backup/")
        .is("accepted");
    grade(&[MAIN, ("maze.h", right), ("backup/maze.h", WRONG)]).is("accepted").needs("maze.h");
    let twice = ("src/main.cpp", &*format!("#include \"../include/maze.h\"\n{}", MAIN.1));
    grade(&[twice, ("include/maze.h", right), ("backup/maze.h", right)]).is("accepted");
    // These are equal, but what lies beside them is not.
    let outer = "#include \"inner.h\"\n";
    let backup = [("backup/maze.h", outer), ("backup/inner.h", WRONG)];
    grade(&[&[main, ("include/maze.h", outer), ("include/inner.h", right)], &backup[..]].concat())
        .errs_and_names(&["include/maze.h", "backup/maze.h"]);
}

#[test]
fn a_file_that_the_program_does_not_need_changes_no_dialect_and_no_note() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let right = &right();
    let main = ("main.cpp", &*format!("int y1;\n{}", MAIN.1.replace("int main", "void main")));
    let unused = [("unused.h", "#include <cmath>\n"), ("unused.cpp", "#include \"unused.h\"\n")];
    grade(&[main, ("maze.h", right), unused[0]]).is("accepted").needs("maze.h");
    // Here `y1` would clash with the library's, as on HDU it does not.
    let main = ("main.c", "#include \"maze.h\"\nint y1 = 0;\nvoid main() { solve(); y1++; }");
    let unused = ("unused.c", "#include <math.h>\nint unused;\n");
    grade(&[main, HEADER, ("maze.c", right), unused]).is("accepted").needs("maze.c, maze.h");

    let queue = format!("#include <queue>\n{right}int main() {{ solve(); }}");
    let row = grade(&[("queue.cpp", &queue), ("queue", "\x7fELF"), ("old/stdio.h", "oops")]);
    assert_eq!(row.is("accepted").notes, "");
}

#[test]
fn among_too_many_sources_the_error_is_quick_and_a_whole_program_still_builds() {
    if !can_run(&["gcc", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("a.c", "int f(); int main() { f(); }")]);
    (0..101).for_each(|number| scratch.write(format!("{number}.c"), "oops"));
    scratch.run("grade a.c --cases x.in", 2).says("more than 100 other sources");
    scratch
        .write("a.c", format!("{}int main() {{ char s[9]; itoa(1, s, 10); solve(); }}", right()));
    scratch.run("grade a.c --cases x.in --time-limit 1m", 0);
}

#[test]
fn java_follows_the_same_rules() {
    if !can_run(&["javac", "-version"]) {
        return;
    }
    let main = "public class Main { public static void main(String[] a) { Solver.solve(); } }";
    let main = ("Main.java", main);
    let solver = |body: &str| format!("class Solver {{ static void solve() {{ {body} }} }}");
    let right = &solver(&format!("System.out.print({SAMPLE_ANSWER:?});"));
    let wrong = &solver("");
    grade(&[main, ("Helpers.java", right), ("Old.java", wrong)])
        .errs_and_names(&["Helpers.java", "Old.java"]);
    grade(&[main, ("Solver.java", &solver("oops")), ("backup/Solver.java", right)])
        .errs_and_names(&["Solver.java", "backup/Solver.java"])
        .quotes("| Solver.java:1:")
        .ignoring("backup/")
        .is("compile_error");
    grade(&[main, ("Helpers.java", "oops"), ("backup/Helpers.java", right)])
        .errs_and_names(&["Helpers.java", "backup/Helpers.java"]);
    grade(&[main, ("Solver.java", right), ("backup/Solver.java", wrong)])
        .is("accepted")
        .needs("Solver.java");
}

#[test]
fn a_module_of_python_in_two_places_is_an_error_unless_one_is_beside_the_program() {
    if !can_run(&[PYTHON_NAME, "--version"]) {
        return;
    }
    let main = ("app/main.py", "from solver import solve\nsolve()");
    let right = &python_module();
    let wrong = "def solve(): pass";
    grade(&[main, ("src/solver.py", right), ("solver.py", wrong)])
        .errs_and_names(&["ann/src/solver.py", "ann/solver.py"])
        .ignoring("/ann/solver.py")
        .is("accepted");
    let elsewhere =
        [("src/solver.py", wrong), ("solver.py", wrong), ("a.py", ""), ("src/a.py", "")];
    grade(&[&[main, ("app/solver.py", right)], &elsewhere[..]].concat()).is("accepted");
}

#[test]
fn a_module_of_rust_in_two_files_is_an_error() {
    if can_run(&["rustc", "--version"]) {
        grade(&[("main.rs", "mod maze; fn main() {}"), ("maze.rs", ""), ("maze/mod.rs", "")])
            .is("error")
            .quotes("maze.rs")
            .quotes("mod.rs");
    }
}

#[test]
fn no_wrong_old_program_gives_the_mark_while_another_is_an_error() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let old = ("first/try.cpp", "int main() {}");
    let row = grade(&[MAIN, HEADER, ("a.cpp", &right()), ("b.cpp", WRONG), old]).is("error");
    assert_eq!(row.line["best"], true);
}
