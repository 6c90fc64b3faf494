//! Loose files in a class. Each may be another student's.

use super::layouts::{self, python_module};
use super::projects::grade;
use crate::harness::*;

#[test]
fn a_loose_module_or_class_breaks_no_classmate() {
    let mut classes = Vec::new();
    if can_run(&[PYTHON_NAME, "--version"]) {
        let right = format!("from queue import PriorityQueue\n{PYTHON}");
        classes.push(("py", right, "queue.py", "SIZE = 9"));
    }
    if can_run(&["javac", "-version"]) {
        let right = format!(
            "import java.util.*; class Main {{ public static void main(String[] a) {{
                Queue<Integer> q = new ArrayDeque<>(); System.out.print({SAMPLE_ANSWER:?}); }} }}"
        );
        classes.push(("java", right, "Queue.java", "class Queue {}"));
    }
    for (ending, right, loose, text) in classes {
        let scratch = Scratch::with(&[("x.in", SAMPLE), (&format!("subs/{loose}"), text)]);
        for student in ["ann", "bob"] {
            scratch.write(format!("subs/{student}.{ending}"), &right);
        }
        grade(&scratch, "subs", 0).says("it is no program").never_says("lies loose");
    }
}

#[test]
fn a_loose_header_is_quoted_in_no_feedback_and_only_the_teacher_gets_the_hint() {
    if !can_run(&["gcc", "--version"]) {
        return;
    }
    for flags in ["", "--unconfined"] {
        let ann = format!("#include \"stdafx.h\"\n{C}");
        let scratch = Scratch::with(&[("x.in", SAMPLE), ("subs/ann.c", &ann), ("subs/bob.c", C)]);
        grade(&scratch, &format!("subs --feedback before {flags}"), 1).never_says("lies loose");
        scratch.write("subs/stdafx.h", "#error caisidea\n");
        grade(&scratch, &format!("subs --feedback after {flags}"), 1)
            .says("or name the program: ignatius grade subs/ann.c")
            .never_says("caisidea");
        assert_eq!(scratch.read("after/ann.c.txt"), scratch.read("before/ann.c.txt"));
    }
}

#[test]
fn a_teachers_header_serves_the_class_from_a_folder_in_the_flags() {
    if !can_run(&["gcc", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("given/common.h", C)]);
    for name in ["ann.c", "bob/main.c"] {
        scratch.write(
            format!("subs/{name}"),
            "#define main go\n#include \"common.h\"\n#undef main\nint main() { return go(); }",
        );
    }
    let mut command = scratch.command("grade subs --cases x.in --time-limit 1m");
    finish(command.env("CPPFLAGS", "-Igiven"), 0).says("2 accepted");
}

#[test]
fn a_project_with_two_programs_gets_the_hint_and_the_hint_is_true() {
    if !can_run(&[PYTHON_NAME, "--version"]) || !can_run(&["g++", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[
        ("x.in", SAMPLE),
        ("ann/main.py", "from solver import solve\nsolve()"),
        ("ann/solver.py", &format!("{}if __name__ == '__main__':\n    solve()", python_module())),
        ("bob/tests/test.cpp", "int main() {}"),
    ]);
    layouts::c_and_cpp()[2].write(&scratch, "bob/");
    for (folder, program) in [("ann", "ann/main.py"), ("bob", "bob/src/main.cpp")] {
        grade(&scratch, folder, 1).says(&format!("name the program: ignatius grade {program}"));
        grade(&scratch, program, 0);
    }
}

#[test]
fn a_program_that_is_hard_to_tell_gets_its_row_beside_another() {
    if !can_run(&[PYTHON_NAME, "--version"]) || !can_run(&["gcc", "--version"]) {
        return;
    }
    let main = python_module().replace("def solve()", "import sys\ndef main(file)");
    let scratch = Scratch::with(&[
        ("x.in", SAMPLE),
        ("subs/ann/a.py", &format!("{main}status = main(sys.stdin)\n")),
        ("subs/ann/b.py", &format!("STEPS = [1, 2\n{PYTHON}")),
        ("subs/ann/c.c", "/* By Ann\nint main() {}\n"),
        ("subs/ann/check.py", "print()"),
        ("subs/ann/constants.py", "FAR = float('inf')"),
    ]);
    let rows =
        ["accepted a.py", "compile_error b.py", "compile_error c.c", "wrong_answer check.py"];
    assert_eq!(grade(&scratch, "subs", 1).results(), rows.map(|it| it.replace(' ', " subs/ann/")));
}
