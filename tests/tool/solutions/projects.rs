//! What students really hand in: the folder that their editor or their build tool made. Each project
//! is first built with its language's own tool, which shows that it is right.

use super::layouts::{self, Project, python_module};
use crate::harness::*;

#[track_caller]
pub fn grade(scratch: &Scratch, arguments: &str, code: i32) -> Output {
    scratch.run(&format!("grade {arguments} --cases x.in --time-limit 1m --format json"), code)
}

/// Runs the project's own commands in a copy of it. The last must print the answer to the sample.
fn assert_right(project: &Project) {
    let scratch = Scratch::with(&[]);
    project.write(&scratch, "");
    scratch.write(".input", SAMPLE);
    let mut output = String::new();
    for line in project.commands.split("; ") {
        let mut words = line.split(' ');
        let mut command = match words.next().unwrap() {
            "./a" => scratch.program(scratch.path("a").to_str().unwrap()),
            "python" => scratch.program(PYTHON_NAME),
            name => scratch.program(name),
        };
        command.args(words).stdin(std::fs::File::open(scratch.path(".input")).unwrap());
        output = finish(command.env_remove("CARGO_TARGET_DIR"), 0).stdout;
    }
    scratch.write(".output", output);
    scratch.run("check .input .output", 0);
}

/// Each program is accepted in a class, as the folder that is graded, and when it is named alone.
#[track_caller]
fn assert_accepted(projects: Vec<Project>) {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let mut expected = Vec::new();
    for (number, project) in projects.iter().enumerate() {
        if !project.commands.is_empty() {
            assert_right(project);
        }
        project.write(&scratch, &format!("subs/{number}/"));
        expected.push(format!("accepted subs/{number}/{}", project.files[0].0));
    }
    assert_eq!(grade(&scratch, "subs", 0).results(), expected);
    for (number, project) in projects.iter().enumerate() {
        let row = expected[number].as_str();
        if project.is_graded_as_a_folder {
            assert_eq!(grade(&scratch, &format!("subs/{number}"), 0).results(), [row]);
        }
        if project.is_graded_alone {
            assert_eq!(grade(&scratch, row.trim_start_matches("accepted"), 0).results(), [row]);
        }
    }
}

#[test]
fn python() {
    if can_run(&[PYTHON_NAME, "--version"]) {
        assert_accepted(layouts::python());
    }
}

#[test]
fn c_and_cpp() {
    if can_run(&["g++", "--version"]) {
        assert_accepted(layouts::c_and_cpp());
    }
}

#[test]
fn java() {
    if can_run(&["javac", "-version"]) {
        assert_accepted(layouts::java());
    }
}

#[test]
fn rust() {
    if can_run(&["rustc", "--version"]) {
        assert_accepted(layouts::rust());
    }
}

#[test]
fn a_loose_program_is_linked_with_no_other_source_and_is_told_so() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("subs/bob.c", C)]);
    layouts::c_and_cpp()[0].write(&scratch, "subs/");
    let output = grade(&scratch, "subs", 1).says("move both into a folder of their own");
    assert_eq!(output.results(), ["accepted subs/bob.c", "compile_error subs/main.cpp"]);
    output.says(r#""subs/maze.cpp","message":"not graded, as it is no program"#);
    // Nor does a source with no `main` get that of the program beside it.
    scratch.write("subs/lazy.c", "#ifdef LATER\nint main() {}\n#endif\n");
    scratch.write("subs/bob.c", format!("#ifndef TEST\n{C}#endif\n"));
    grade(&scratch, "subs/lazy.c", 1).says("has no `main`");
}

#[test]
fn a_mistake_in_a_part_is_told_in_that_part() {
    if can_run(&["gcc", "--version"]) {
        let main = "int solve(void); int main(void) { return solve(); }";
        let part = "int solve(void) { return oops; }";
        let scratch = Scratch::with(&[("x.in", SAMPLE), ("main.c", main), ("lib/bfs.c", part)]);
        grade(&scratch, "main.c", 1).says("does not compile: lib/bfs.c:1:");
    }
}

#[test]
fn a_header_is_found_among_thousands_of_sources_and_is_read_once() {
    if !can_run(&["gcc", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    (0..1500).for_each(|number| scratch.write(format!("crowd/{number}.c"), "int main() {}"));
    scratch.write("crowd/sol.c", "#include \"solver.h\"\n");
    scratch.write("crowd/solver.h", C);
    grade(&scratch, "crowd/sol.c", 0);

    let comment = "// Nothing.\n".repeat(100_000);
    scratch.write("subs/ann/long.h", format!("#pragma once\n{comment}"));
    scratch.write("subs/ann/part.c", "#include \"long.h\"\n".repeat(40_000));
    scratch.write("subs/ann/sol.c", C);
    assert_eq!(grade(&scratch, "subs", 0).results(), ["accepted subs/ann/sol.c"]);
}

#[test]
fn a_folder_and_its_entries_give_the_same_table() {
    if !can_run(&[PYTHON_NAME, "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[
        ("x.in", SAMPLE),
        ("subs/.ignatiusignore", "starter/\n/s2/old/\n"),
        ("subs/starter/main.py", "print()"),
        ("subs/s2/old/main.py", "print()"),
        ("subs/loose.py", PYTHON),
        ("subs/forgot.py", &python_module()),
        ("subs/two/first.py", PYTHON),
        ("subs/two/second.py", "import first\npass"),
        ("subs/two/unused.py", "LIMIT = 1"),
        ("subs/tests-only/1.in", SQUARE),
        ("subs/s10.zip", "PK"),
        ("subs/__MACOSX/a.py", "print()"),
    ]);
    let built = scratch.add_solution("subs/two/heap");
    scratch.add_solution("subs/binary/heap");
    for (number, project) in layouts::python()[..5].iter().enumerate() {
        project.write(&scratch, &format!("subs/s{number}/"));
    }
    let entries = scratch.path("subs").read_dir().unwrap().flatten();
    let names = entries.map(|entry| format!("subs/{}", entry.file_name().display()));
    let glob = Vec::from_iter(names.filter(|name| !name.contains("/."))).join(" ");
    let tables = ["subs", &glob].map(|arguments| {
        let output = grade(&scratch, &format!("{arguments} --csv g.csv --feedback back"), 0);
        let names = built.trim_start_matches("subs/two/");
        output
            .says(&format!("neither a program nor a part of one: {names}\""))
            .never_says(".txt.bak");
        let mut table = csv::Reader::from_path(scratch.path("g.csv")).unwrap();
        let gist =
            |row: csv::StringRecord| with_slashes(&format!("{} {} {}", &row[8], &row[0], &row[1]));
        Vec::from_iter(table.records().flatten().map(gist).map(|it| it.replace(".exe", "")))
    });
    assert_eq!(tables[0], tables[1]);
    let expected = [
        "binary subs/binary/heap accepted",
        "forgot.py subs/forgot.py skipped",
        "loose.py subs/loose.py accepted",
        "s0 subs/s0/main.py accepted",
        "s1 subs/s1/main.py accepted",
        "s2 subs/s2/main.py accepted",
        "s3 subs/s3/src/main.py accepted",
        "s4 subs/s4/src/main.py accepted",
        "s10.zip subs/s10.zip skipped",
        "tests-only subs/tests-only/1.in skipped",
        "two subs/two/first.py accepted",
        "two subs/two/second.py accepted",
    ];
    assert_eq!(tables[0], expected);
}

#[test]
fn no_build_and_no_run_gets_a_classmates_part() {
    if !can_run(&[PYTHON_NAME, "--version"]) || !can_run(&["g++", "--version"]) {
        return;
    }
    if !*CAN_CONFINE {
        return say_skipped("Landlock, so it has only checked that a class is refused");
    }
    let scratch = Scratch::with(&[
        ("x.in", SAMPLE),
        ("subs/bob/main.py", "from ann.solver import solve\nsolve()"),
        ("subs/cai.py", "from ann.solver import solve\nsolve()"),
        ("subs/dan/main.cpp", "#include \"../ann/maze.h\"\nint main() { solve(); }"),
        ("subs/eve.cpp", "#include \"ann/maze.h\"\nint main() { solve(); }"),
        ("subs/fay.cpp", "int solve(); int main() { solve(); }"),
        ("subs/src/main.cpp", "#include \"../ann/maze.h\"\nint main() { solve(); }"),
    ]);
    layouts::python()[0].write(&scratch, "subs/ann/");
    layouts::c_and_cpp()[0].write(&scratch, "subs/ann/");
    // Ann's files are hers even if she is not named.
    for arguments in ["subs", "subs/bob subs/cai.py subs/dan subs/eve.cpp subs/fay.cpp subs/src"] {
        let mut results = grade(&scratch, arguments, 1).results();
        results.retain(|result| !result.starts_with("accepted subs/ann/"));
        assert_eq!(results.len(), 6);
        assert!(
            results.iter().all(|it| it.starts_with("crash") || it.starts_with("compile_error"))
        );
    }
}
