//! What students really hand in: the folder that their editor or their build tool made.

use crate::harness::*;

const PYTHON_NAME: &str = if cfg!(windows) { "python" } else { "python3" };

/// A file of a project, and its text.
type File = (&'static str, String);

/// The right solution in Python, as a module with a function `solve`.
fn python_module() -> String {
    let body: String = PYTHON.lines().map(|line| format!("    {line}\n")).collect();
    format!("\"\"\"A solver.\"\"\"\nLIMIT = 100\n\ndef solve():\n{body}")
}

fn python_projects() -> Vec<Vec<File>> {
    let main = |import: &str| format!("{import}\n\nif __name__ == '__main__':\n    solve()\n");
    let script = || "print('made by a tool')".to_owned();
    vec![
        vec![("main.py", main("from solver import solve")), ("solver.py", python_module())],
        vec![
            ("main.py", PYTHON.into()),
            ("venv/pyvenv.cfg", String::new()),
            ("venv/lib/site-packages/pip/__main__.py", script()),
            ("__pycache__/a.py", script()),
            ("node_modules/gyp/a.py", script()),
        ],
        // The virtual environment was made in the project's own folder.
        vec![("main.py", PYTHON.into()), ("pyvenv.cfg", String::new()), ("Lib/a.py", script())],
        vec![("src/main.py", PYTHON.into()), ("pyvenv.cfg", String::new()), ("bin/a.py", script())],
        vec![
            ("src/main.py", main("from src.maze import (\n    solve,\n)")),
            ("src/maze/__init__.py", "from .search import solve".into()),
            ("src/maze/search.py", python_module()),
        ],
    ]
}

fn c_projects() -> Vec<Vec<File>> {
    let main = |header: &str| format!("#include \"{header}\"\nint main() {{ solve(); }}\n");
    let header = || "#pragma once\nint solve();\n".to_owned();
    let unit = |header: &str| {
        format!("#include \"{header}\"\n{}", CPP.replace("int main() {", "int solve() {"))
            .trim_end()
            .strip_suffix('}')
            .map(|start| format!("{start} return 0; }}\n"))
            .unwrap()
    };
    let made = || "int main() {}".to_owned();
    vec![
        vec![("main.cpp", main("maze.h")), ("maze.h", header()), ("maze.cpp", unit("maze.h"))],
        vec![
            ("main.cpp", CPP.into()),
            ("cmake-build-debug/CMakeCache.txt", String::new()),
            ("cmake-build-debug/_deps/a.cpp", made()),
        ],
        // CMake was run in the project's own folder.
        vec![
            ("main.cpp", CPP.into()),
            ("CMakeCache.txt", String::new()),
            ("CMakeFiles/3.25/CompilerIdCXX/CMakeCXXCompilerId.cpp", made()),
        ],
        vec![
            ("src/main.cpp", main("hw/maze.h")),
            ("include/hw/maze.h", header()),
            ("src/maze.cc", unit("../include/hw/maze.h")),
        ],
        vec![
            ("main.cpp", "#include \"maze.cpp\"\n".to_owned() + &main("maze.h")),
            ("maze.h", header()),
            ("maze.cpp", unit("maze.h")),
        ],
        // Only HDU's compilers take this, and both files must then agree on the name `index`.
        vec![
            (
                "main.c",
                "#include <string.h>\n#include \"-m.h\"\nvoid main() { solve(); index = 1; }"
                    .into(),
            ),
            ("-m.h", "extern int index; int solve(void);".into()),
            ("-m.c", C.replace("int main(void)", "int index; int solve(void)")),
        ],
    ]
}

fn java_projects() -> Vec<Vec<File>> {
    let main = |opening: &str| {
        format!(
            "{opening} public class Main {{ public static void main(String[] a) {{ Solver.solve(a); }} }}"
        )
    };
    let solver = |package| {
        JAVA.replace("hdu.search", package)
            .replace("Princess", "Solver")
            .replace("void main", "void solve")
    };
    let anonymous = "class Solution { static Runnable main = new Runnable() { \
        public void run() { main = null; } };";
    vec![
        vec![("hw/Main.java", main("package hw;")), ("hw/Solver.java", solver("hw"))],
        vec![("Main.java", main("package hw;")), ("Solver.java", solver("hw"))],
        vec![
            ("src/main/java/hw/Main.java", main("package hw; import hw.maze.*;")),
            ("src/main/java/hw/maze/Solver.java", solver("hw.maze")),
        ],
        vec![("Solution.java", JAVA.replace("public class Princess {", anonymous))],
    ]
}

fn rust_projects() -> Vec<Vec<File>> {
    let answer = || format!("pub const TEXT: &str = {SAMPLE_ANSWER:?};");
    let main = |opening: &str| format!("{opening} fn main() {{ print!(\"{{}}\", answer::TEXT) }}");
    vec![
        vec![
            ("src/main.rs", main("mod answer;")),
            ("src/answer/mod.rs", answer()),
            ("target/CACHEDIR.TAG", String::new()),
            ("target/debug/build/a.rs", "fn main() {}".into()),
        ],
        vec![
            ("Cargo.toml", "[package]\nname = \"my-maze\"\n".into()),
            ("src/main.rs", main("use my_maze::answer;")),
            ("src/lib.rs", "pub mod answer;".into()),
            ("src/answer.rs", answer()),
        ],
    ]
}

#[track_caller]
fn grade(scratch: &Scratch, arguments: &str, code: i32) -> Output {
    scratch.run(&format!("grade {arguments} --cases x.in --time-limit 1m --format json"), code)
}

/// Each project has one accepted row, in a class and when it is named alone.
#[track_caller]
fn assert_accepted(projects: Vec<Vec<File>>) {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let mut expected = Vec::new();
    for (number, project) in projects.iter().enumerate() {
        for (name, text) in project {
            scratch.write(format!("subs/{number}/{name}"), text);
        }
        let (program, _) = project.iter().find(|(name, _)| !name.ends_with(".toml")).unwrap();
        expected.push(format!("accepted subs/{number}/{program}"));
    }
    assert_eq!(grade(&scratch, "subs", 0).results(), expected);
    for (number, row) in expected.iter().enumerate() {
        assert_eq!(grade(&scratch, &format!("subs/{number}"), 0).results(), [row.as_str()]);
    }
    let last = expected.last().unwrap();
    assert_eq!(grade(&scratch, last.trim_start_matches("accepted"), 0).results(), [last.as_str()]);
}

#[test]
fn python() {
    if can_run(&[PYTHON_NAME, "--version"]) {
        assert_accepted(python_projects());
    }
}

#[test]
fn c_and_cpp() {
    if can_run(&["g++", "--version"]) {
        assert_accepted(c_projects());
    }
}

#[test]
fn java() {
    if can_run(&["javac", "-version"]) {
        assert_accepted(java_projects());
    }
}

#[test]
fn rust() {
    if can_run(&["rustc", "--version"]) {
        assert_accepted(rust_projects());
    }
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
        ("subs/loose.py", "import shared\nshared.solve()"),
        ("subs/shared.py", &python_module()),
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
    for (number, project) in python_projects().into_iter().enumerate() {
        project
            .iter()
            .for_each(|(name, text)| scratch.write(format!("subs/s{number}/{name}"), text));
    }
    let entries = scratch.path("subs").read_dir().unwrap().flatten();
    let names = entries.map(|entry| format!("subs/{}", entry.file_name().display()));
    let glob = Vec::from_iter(names.filter(|name| !name.contains("/."))).join(" ");
    let tables = ["subs", &glob].map(|arguments| {
        let output = grade(&scratch, &format!("{arguments} --csv g.csv --feedback back"), 1);
        let names = format!("{}, unused.py", built.trim_start_matches("subs/two/"));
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
        "forgot.py subs/forgot.py wrong_answer",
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
        ("subs/src/main.cpp", "#include \"../ann/maze.h\"\nint main() { solve(); }"),
    ]);
    for (name, text) in python_projects()[0].iter().chain(&c_projects()[0]) {
        scratch.write(format!("subs/ann/{name}"), text);
    }
    // Ann's files are hers even if she is not named.
    for arguments in ["subs", "subs/bob subs/cai.py subs/dan subs/eve.cpp subs/src"] {
        let mut results = grade(&scratch, arguments, 1).results();
        results.retain(|result| !result.starts_with("accepted subs/ann/"));
        assert_eq!(results.len(), 5);
        assert!(
            results.iter().all(|it| it.starts_with("crash") || it.starts_with("compile_error"))
        );
    }
}
